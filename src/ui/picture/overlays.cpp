#include "ui/picture/overlays.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "ui/picture/overlay_pen.h"

namespace glassbox::ui {
namespace {

/// Beyond this many primitives in the picture, only a regular sample of them is marked.
constexpr std::size_t kMostMarked = 600;
/// Beyond this many, words on the primitives would hide them.
constexpr std::size_t kMostWorded = 10;
/// More ghosts than this are the back of a solid, where a word would seem to mean its front.
constexpr std::size_t kMostWordedGhosts = 2;

/// The middle of a polygon, and about the radius of a circle that fits there.
struct Middle {
    glm::vec2 centre{0};
    float radius = 0;
};

Middle middleOf(const ScreenPolygon& polygon) {
    float area = 0, perimeter = 0;
    glm::vec2 sum(0);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::vec2 from = toVec(polygon[i]), to = toVec(polygon[(i + 1) % polygon.size()]);
        area += from.x * to.y - from.y * to.x;
        perimeter += glm::distance(from, to);
        sum += from;
    }
    if (perimeter == 0) return {};
    return {sum / static_cast<float>(polygon.size()), std::abs(area) / perimeter};
}

void paintPrimitive(const Context& context, OverlayPen& pen, const ScreenPrimitive& shape,
                    const Judgement& judgement, bool worded) {
    const Overlays& overlays = context.viewing.overlays;
    const Theme& theme = context.theme;
    const Palette& colours = theme.colours();
    const bool culled = judgement.verdict == Verdict::Culled;
    if (culled && !overlays.ghosts) return;

    if (culled) {
        pen.outline(shape.whole, colours.stageText, 1.3F, true);
    } else if (overlays.edges) {
        pen.outline(shape.whole, colours.handle, 1.2F, false);
    }
    if (overlays.frame && !culled) {
        Middle largest;
        for (const ScreenPolygon& piece : shape.cutAway) {
            pen.shade(piece, faded(colours.spotlight, 0.22F));
            pen.outline(piece, colours.spotlight, 1.2F, true);
            if (const Middle middle = middleOf(piece); middle.radius > largest.radius)
                largest = middle;
        }
        // Not moved aside, where it could land on what is drawn.
        if (worded && largest.radius > theme.px(13)) pen.words("clipped", largest.centre);
    }

    const Middle middle = middleOf(shape.whole);
    const bool arrow = overlays.winding && judgement.winding && middle.radius > theme.px(8);
    const float size = std::min(middle.radius, theme.px(22));
    if (arrow) {
        pen.turn(*judgement.winding, middle.centre, size,
                 culled ? colours.stageText : colours.handle);
    }
    if (culled && worded && middle.radius > theme.px(3)) pen.wordsNear("culled", middle.centre);
}

void paintPrimitives(const Context& context, const Stage& stage, OverlayPen& pen) {
    const View& view = context.viewing.view;
    const Overlays& overlays = context.viewing.overlays;
    std::vector<const DrawAnalysis*> draws;
    if (!context.scene.crowd && !view.only) {
        for (const DrawAnalysis& draw : context.analysis().draws) draws.push_back(&draw);
    } else if (const DrawAnalysis* chosen = pointableDraw(context)) {
        draws.push_back(chosen);
    }
    std::size_t total = 0;
    for (const DrawAnalysis* draw : draws) total += draw->primitives.size();

    for (const DrawAnalysis* draw : draws) {
        const bool stopsHere = view.primitives && view.primitives->item == draw->item;
        const std::size_t shown = stopsHere ? view.primitives->count : draw->primitives.size();
        for (std::size_t i = 0; i < std::min(shown, draw->primitives.size());
             i += total / kMostMarked + 1) {
            const Primitive& primitive = draw->primitives[i];
            const Judgement& judgement = primitive.judgement;
            const bool plain = judgement.verdict == Verdict::Drawn && !judgement.clipped;
            if (plain && !overlays.edges && !overlays.winding) continue;
            paintPrimitive(
                context, pen, projectPrimitive(stage, *draw, primitive), judgement,
                total <= kMostWorded && (judgement.verdict != Verdict::Culled ||
                                         draw->counts[Verdict::Culled] <= kMostWordedGhosts));
        }
        if (stopsHere) break;
    }
}

void paintClipFrame(const Context& context, const Stage& stage, OverlayPen& pen, ImDrawList& list) {
    const Viewport viewport = viewportOf(context.scene, stage.pixels);
    const auto at = [&](double x, double y) { return stage.toScreen({x, y}, viewport); };
    const ImU32 axis = IM_COL32(128, 134, 146, 90);  // Halfway, to show on black and on white.
    if (!context.scene.crowd) {
        list.AddLine(at(-1, 0), at(1, 0), axis);
        list.AddLine(at(0, -1), at(0, 1), axis);
    }
    list.AddRect(at(-1, 1), at(1, -1), context.theme.colours().stageLine);
    const float letter = context.theme.fontSize(kSmallText);
    for (const auto& [words, way] : {std::pair("(−1, −1)", -1.0F), std::pair("(+1, +1)", 1.0F)}) {
        // Above or below its corner, else along the edge out of a handle's way, else beside it.
        for (const glm::vec2 aside : {glm::vec2(0, -0.7F), {-2.8F, -0.7F}, {2.2F, 0.6F}}) {
            if (pen.words(words, toVec(at(way, way)) + way * letter * aside)) break;
        }
    }
}

/// The pixels' borders and their centres, which are what a triangle has to cover.
void paintPixelGrid(const Context& context, const Stage& stage, ImDrawList& list) {
    const float cell = stage.rectOf({0, 0}).width();
    if (cell < context.theme.px(6)) return;
    const ImU32 line = IM_COL32(128, 134, 146, 110);
    for (int x = 1; x < stage.pixels.width; ++x) {
        const float left = std::floor(stage.rectOf({x, 0}).min.x);
        list.AddRectFilled({left, stage.image.min.y}, {left + 1, stage.image.max.y}, line);
    }
    for (int y = 1; y < stage.pixels.height; ++y) {
        const float bottom = std::floor(stage.rectOf({0, y}).max.y);
        list.AddRectFilled({stage.image.min.x, bottom}, {stage.image.max.x, bottom + 1}, line);
    }
    if (cell < context.theme.px(12)) return;
    const glm::vec2 dot(context.theme.px(1));
    for (int i = 0; i < stage.pixels.width * stage.pixels.height; ++i) {
        const glm::ivec2 pixel(i % stage.pixels.width, i / stage.pixels.width);
        const glm::vec2 centre = toVec(stage.rectOf(pixel).centre());
        list.AddRectFilled(toPoint(centre - dot), toPoint(centre + dot),
                           IM_COL32(90, 96, 108, 230));
    }
}

/// Corner brackets round the chosen one of several objects.
void paintChosenItem(const Context& context, const Stage& stage, OverlayPen& pen,
                     const DrawAnalysis& draw) {
    glm::vec2 min = toVec(stage.outer.max), max = toVec(stage.outer.min);
    for (const glm::vec4& clip : draw.shaded.clip) {
        if (!(clip.w > 0)) continue;
        const glm::vec2 point = toVec(stage.toScreen(toNdc(clip), draw.input.viewport));
        min = glm::min(min, point - context.theme.px(5));
        max = glm::max(max, point + context.theme.px(5));
    }
    min = glm::max(min, toVec(stage.outer.min));
    max = glm::min(max, toVec(stage.outer.max));
    if (!(min.x < max.x && min.y < max.y)) return;
    const float arm = std::min({context.theme.px(14), (max.x - min.x) / 3, (max.y - min.y) / 3});
    const ImU32 colour = context.theme.colours().handleSelected;
    for (const auto& [x, dx] : {std::pair(min.x, arm), std::pair(max.x, -arm)}) {
        for (const auto& [y, dy] : {std::pair(min.y, arm), std::pair(max.y, -arm)}) {
            pen.outline({{x, y}, {x + dx, y}}, colour, 2, false);
            pen.outline({{x, y}, {x, y + dy}}, colour, 2, false);
        }
    }
}

void paintPointedAt(const Context& context, const Stage& stage, OverlayPen& pen) {
    const ImU32 colour = context.theme.colours().handleSelected;
    if (const DrawAnalysis* draw = pointableDraw(context)) {
        if (context.viewing.item && itemCount(context.scene) > 1) {
            paintChosenItem(context, stage, pen, *draw);
        }
        const Highlight& lit = context.highlight();
        // A vertex has its handle; outlining all that use it as well would hide which it is.
        const bool outlined = !std::holds_alternative<VertexRef>(lit.selection()) &&
                              lit.primitives().size() <= kMostMarked;
        const bool reached = !context.viewing.view.calls || isReached(*context.frame(), draw->item);
        for (const std::size_t i : outlined ? lit.primitives() : std::span<const std::size_t>()) {
            if (i >= draw->primitives.size()) continue;
            const Primitive& primitive = draw->primitives[i];
            const ScreenPolygon whole = projectPrimitive(stage, *draw, primitive).whole;
            const bool dashed = !reached || primitive.judgement.verdict != Verdict::Drawn;
            // The dark band sets it off from a picture of the same colour.
            pen.outline(whole, context.theme.colours().stage, 4, dashed);
            pen.outline(whole, colour, 2, dashed);
        }
    }
    if (context.viewing.pixel) {
        const Rect cell = stage.rectOf(*context.viewing.pixel);
        const ImVec2 centre = cell.centre();
        const float half = std::max(cell.width() / 2, context.theme.px(3));
        pen.outline({{centre.x - half, centre.y - half},
                     {centre.x + half, centre.y - half},
                     {centre.x + half, centre.y + half},
                     {centre.x - half, centre.y + half}},
                    colour, 1.5F, false);
    }
}

}  // namespace

void paintOverlays(const Context& context, const Stage& stage, ImDrawList& list,
                   std::vector<Rect> taken) {
    OverlayPen pen(context.theme, list, stage.outer, std::move(taken));
    const Viewing& viewing = context.viewing;
    if (viewing.overlays.grid > 0) paintPixelGrid(context, stage, list);
    if (viewing.overlays.frame) paintClipFrame(context, stage, pen, list);
    // While the calls are being stepped through, the draw call may not have been made yet.
    if (!viewing.view.calls || *viewing.view.calls >= context.frame()->size()) {
        paintPrimitives(context, stage, pen);
    }
    paintPointedAt(context, stage, pen);
}

}  // namespace glassbox::ui
