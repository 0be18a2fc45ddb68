#include "ui/views/mode_gallery.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "frame/record.h"
#include "pipeline/coverage.h"
#include "ui/views/pen.h"
#include "ui/views/wording.h"
#include "ui/widgets/glossary.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

/// With more vertices than this, edges and dots would bury a small picture.
constexpr std::size_t kMostElementsOutlined = 60;
/// With more than this, seven more pictures wait until a drag is over.
constexpr std::size_t kMostElementsLive = 2000;

/// The vertex shader's results are the same in every mode; only the grouping differs.
DrawAnalysis underMode(DrawAnalysis draw, Mode mode) {
    draw.input.range.mode = mode;
    draw.assembly = assemble(draw.input);
    judgePrimitives(draw);
    return draw;
}

/// Dots and edges over a picture, in which a point or a seam would be too small to see.
void outlinePrimitives(const Pen& pen, const DrawAnalysis& draw, Size analysed, Rect picture) {
    const Palette& colours = pen.theme.colours();
    pen.list.PushClipRect(picture.min, picture.max, true);
    for (const Primitive& primitive : draw.primitives) {
        const auto corners = clipCorners(draw, primitive);
        if (!corners || primitive.judgement.verdict != Verdict::Drawn) continue;
        std::vector<ImVec2> points;
        for (const glm::dvec4& clip : clipToVolume(std::span(*corners).first(draw.corners()))) {
            const glm::vec3 window = toWindow(toNdc(clip), draw.input.viewport);
            points.emplace_back(
                picture.min.x + window.x / static_cast<float>(analysed.width) * picture.width(),
                picture.max.y - window.y / static_cast<float>(analysed.height) * picture.height());
        }
        if (points.size() == 1) {
            pen.list.AddCircleFilled(points[0], pen.theme.px(3), colours.onHandle);
            pen.list.AddCircleFilled(points[0], pen.theme.px(2), colours.handle);
        } else if (points.size() > 2) {
            pen.list.AddPolyline(points.data(), static_cast<int>(points.size()),
                                 faded(colours.handle, 0.75F), ImDrawFlags_Closed, 1.0F);
        }
    }
    pen.list.PopClipRect();
}

}  // namespace

void ModeGallery::drawCard(const Context& context, const Card& card, Rect rect, Size picture,
                           bool chosen) const {
    const Theme& theme = context.theme;
    const Palette& colours = theme.colours();
    const Pen code{theme, *ImGui::GetWindowDrawList(), Font::Code, kSmallText};
    const Pen prose{theme, code.list, Font::Text, kSmallText};
    const Mode mode = card.analysis.input.range.mode;
    const float line = code.height() + theme.px(4);
    code.box(rect, ImGui::IsItemHovered() ? colours.shaded : colours.surface,
             chosen ? colours.accent : colours.border, theme.px(chosen ? 2 : 1));
    const Rect title{rect.min, {rect.max.x, rect.min.y + line}};
    if (chosen) code.box(title, colours.accent, colours.accent);
    const std::string name(nameOf(mode));
    code.firstThatFits(title, {name, name.substr(name.find('_') + 1)},
                       chosen ? colours.onAccent : colours.text);

    const ImVec2 size{static_cast<float>(picture.width), static_cast<float>(picture.height)};
    const ImVec2 corner{std::floor(rect.centre().x - size.x / 2),
                        std::floor(rect.centre().y - size.y / 2)};
    const Rect image{corner, {corner.x + size.x, corner.y + size.y}};
    code.list.AddImage(card.canvas->texture(), image.min, image.max, {0, 1}, {1, 0});
    if (card.analysis.assembly.elements.size() <= kMostElementsOutlined) {
        outlinePrimitives(code, card.analysis, context.viewing.view.size, image);
    }

    const std::string made = counted(card.analysis.primitives.size(), primitiveNoun(mode));
    const std::size_t culled = card.analysis.counts[Verdict::Culled];
    const std::string ofThese =
        fmt::format("{} of {} culled", culled, card.analysis.primitives.size());
    prose.firstThatFits(
        {{rect.min.x, rect.max.y - line}, rect.max},
        {culled > 0 ? ofThese : made, made, withThousands(card.analysis.primitives.size())},
        colours.muted);
}

void ModeGallery::draw(const Context& context, const DrawAnalysis& draw) {
    const bool waits =
        analysed_ && context.inGesture && draw.assembly.elements.size() > kMostElementsLive;
    if (!waits &&
        std::exchange(analysed_, context.analysisRevision()) != context.analysisRevision()) {
        for (std::size_t i = 0; i < cards_.size(); ++i) {
            cards_[i].analysis = underMode(draw, static_cast<Mode>(i));
            if (!cards_[i].canvas) cards_[i].canvas = context.display.createCanvas();
        }
    }

    const Theme& theme = context.theme;
    const Pen code{theme, *ImGui::GetWindowDrawList(), Font::Code, kSmallText};
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float captions = 2 * (code.height() + theme.px(6));
    // As many in a row as gives the largest pictures.
    std::size_t perRow = 0;
    float width = 0, height = 0;
    for (const std::size_t count : {4U, 7U, 3U, 2U}) {
        const std::size_t rows = (cards_.size() + count - 1) / count;
        const float rowGap = ImGui::GetStyle().ItemSpacing.y;
        const float across = std::floor((room.x + gap) / static_cast<float>(count) - gap);
        const float down = std::min(
            std::floor((room.y + rowGap) / static_cast<float>(rows) - rowGap), across + captions);
        if (perRow > 0 && (down <= height || across < code.width("LINE_STRIP "))) continue;
        perRow = count;
        width = across;
        height = down;
    }
    height = std::max(height, captions + theme.px(56));

    const Size full = context.viewing.view.size;
    const Size picture =
        fitAspect(static_cast<double>(full.width) / full.height,
                  {static_cast<int>(width - theme.px(8)), static_cast<int>(height - captions)});
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    wantedSize_ = {static_cast<int>(std::ceil(static_cast<float>(picture.width) * density)),
                   static_cast<int>(std::ceil(static_cast<float>(picture.height) * density))};

    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const std::string mode(nameOf(static_cast<Mode>(i)));
        const std::string name = "primitives.mode." + mode;
        if (i % perRow != 0) ImGui::SameLine();
        if (ImGui::InvisibleButton(name.c_str(), {std::max(width, 1.0F), height},
                                   ImGuiButtonFlags_EnableNav)) {
            context.edits.set(drawField(draw.drawIndex, "mode"), mode);
        }
        context.fields.add(name);
        drawCard(context, cards_[i], lastItemRect(), picture,
                 static_cast<Mode>(i) == draw.draw.range.mode);
        termTooltip(context, mode);
    }
}

void ModeGallery::paint(const Context& context) {
    if (painted_ == analysed_ && paintedSize_ == wantedSize_) return;
    painted_ = analysed_;
    paintedSize_ = wantedSize_;
    // This frame's edits are in the scene by now, but not yet in the cards' counts.
    if (analysed_ != context.analysisRevision()) context.edits.requestFrame();

    Scene scene = context.drawnScene;
    for (const Card& card : cards_) {
        if (card.analysis.drawIndex >= scene.draws.size()) return;
        scene.draws[card.analysis.drawIndex].range.mode = card.analysis.input.range.mode;
        const View view{.size = wantedSize_,
                        .time = context.viewing.view.time,
                        .only = card.analysis.item,
                        .profile = context.profile};
        card.canvas->paint(std::make_shared<const Frame>(record(scene, view, context.display)));
    }
}

}  // namespace glassbox::ui
