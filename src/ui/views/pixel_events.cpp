#include "ui/views/pixel_events.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "ui/views/pointing.h"
#include "ui/views/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

void drawClearedPixel(const Context& context, const Pen& pen, const PixelHistory& history,
                      std::span<const Rect> cells) {
    const ImU32 muted = context.theme.colours().muted;
    const float y = cells[0].centre().y;
    const Pen prose{pen.theme, pen.list, Font::Text, kSmallText};
    prose.text({cells[0].min.x, y}, kLeft, "at first", muted);
    pen.text({cells[1].min.x, y}, kLeft,
             fmt::format("{:.4f}", std::clamp(context.scene.state.clearDepth, 0.0, 1.0)), muted);
    prose.text({cells[2].min.x, y}, kLeft,
               prose.shortened(colourWords(history.before), cells[2].width()), muted);
    drawSwatch(pen, cells[3], history.before);
}

void drawPixelEvent(const Context& context, const Pen& pen, const Analysis& analysis,
                    const PixelHistory& history, std::size_t index, Rect whole,
                    std::span<const Rect> cells) {
    const Palette& colours = context.theme.colours();
    const PixelEvent& event = history.events[index];
    const DrawAnalysis& draw = analysis.draws[event.draw];
    const bool wins = history.winner == index;
    const Pen prose{pen.theme, pen.list, wins ? Font::Bold : Font::Text, kSmallText};
    const float y = whole.centre().y;
    std::string name = fmt::format("{} {}", primitiveNoun(draw.input.range.mode), event.primitive);
    if (analysis.draws.size() > 1) {
        name = fmt::format("{} {}, {}", context.scene.crowd ? "object" : "draw", draw.item, name);
    }
    prose.text({cells[0].min.x, y}, kLeft, prose.shortened(name, cells[0].width()), colours.text);
    pen.text({cells[1].min.x, y}, kLeft,
             event.coverage.clippedBy ? pen.numberWithin(event.coverage.depth, cells[1].width())
                                      : fmt::format("{:.4f}", event.depth()),
             colours.text);
    const Pen plain{pen.theme, pen.list, Font::Text, kSmallText};
    const std::string words = outcomeWords(draw, event);
    plain.text({cells[2].min.x, y}, kLeft, plain.shortened(words, cells[2].width()),
               event.outcome <= Outcome::Unchanged ? colours.success.ink : colours.warning.ink);
    drawSwatch(pen, cells[3], event.colour);
    if (wins) context.fields.add("pixel.winner", whole);

    if (isExplained(context, draw)) pointAt(context, whole, PrimitiveRef{event.primitive});
    if (isPointerOver(whole) && plain.width(words) > cells[2].width())
        tooltipOver(context, cells[2], words);
}

}  // namespace

std::string outcomeWords(const DrawAnalysis& draw, const PixelEvent& event) {
    const RasterState& state = draw.input.state;
    const auto test = [&](std::string_view verb) {
        return fmt::format("{} {} against {:.4f}", verb, nameOf(state.depthFunc),
                           *event.storedDepth);
    };
    std::string done = state.blend ? "blended" : "written";
    switch (event.outcome) {
        case Outcome::Culled: return "culled: " + reasonFor(draw, draw.primitives[event.primitive]);
        case Outcome::Clipped:
            return fmt::format("clipped by the {} plane", nameOf(*event.coverage.clippedBy));
        case Outcome::NoEffect:
            return "changed nothing: the same colour, or a further setting stopped it";
        case Outcome::Discarded: return "discarded by the fragment shader";
        case Outcome::FailedDepth: return "hidden: " + test("fails");
        case Outcome::Unchanged: {
            // A driver rounds depths in its own way, and the colour cannot show which way it went.
            const double apart = std::abs(event.depth() - event.storedDepth.value_or(2));
            if (apart > 0 && apart < 1e-6) return "no change: too near the stored depth to tell";
            done += ", same colour";
            break;
        }
        case Outcome::Written:
        case Outcome::Blended: break;
    }
    if (!state.depthTest) return done + ": no depth test";
    return done + ": " + (event.storedDepth ? test("passes") : "passes the depth test");
}

std::string colourWords(Rgba colour) {
    return fmt::format("({:.2f}, {:.2f}, {:.2f})", colour[0] / 255.0, colour[1] / 255.0,
                       colour[2] / 255.0);
}

void drawSwatch(const Pen& pen, Rect cell, Rgba colour) {
    const float inset = pen.theme.px(3);
    pen.box({{cell.min.x, cell.min.y + inset}, {cell.max.x, cell.max.y - inset}},
            packedColour(colour), pen.theme.colours().muted);
}

std::optional<std::size_t> drawPixelEvents(const Context& context, LinkedTable& table,
                                           const Analysis& analysis, const PixelHistory& history,
                                           std::optional<std::size_t> chosen, float width) {
    const Pen measure{context.theme, *ImGui::GetWindowDrawList(), Font::Code, kSmallText};
    const char* widestName = analysis.draws.size() > 1 ? "draw 0, triangle 00" : "triangle 00";
    std::array<TableColumn, 4> columns{
        {{"in order", measure.width(context.scene.crowd ? "object 000, triangle 00" : widestName)},
         {"depth", measure.width("0.0000")},
         {"what happened"},
         {.title = "now", .width = measure.width("now"), .tip = "The pixel afterwards."}}};
    columns[2].width = std::max(width - columns[0].width - columns[1].width - columns[3].width -
                                    context.theme.px(48) - ImGui::GetStyle().ScrollbarSize,
                                measure.width("what happened"));
    std::optional<std::size_t> clicked;
    const TableRows rows{
        .count = history.events.size() + 1,
        .draw =
            [&](const Pen& pen, std::size_t row, Rect whole, std::span<const Rect> cells) {
                if (row == 0) return drawClearedPixel(context, pen, history, cells);
                if (chosen == row - 1) {
                    pen.list.AddRectFilled(whole.min, {whole.min.x + pen.theme.px(3), whole.max.y},
                                           context.theme.colours().accent);
                }
                drawPixelEvent(context, pen, analysis, history, row - 1, whole, cells);
                if (isPointerOver(whole) && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
                    clicked = row - 1;
            },
        .isLit =
            [&](std::size_t row) {
                if (row == 0) return false;
                const PixelEvent& event = history.events[row - 1];
                return isExplained(context, analysis.draws[event.draw]) &&
                       context.highlight().hasPrimitive(event.primitive);
            },
        .follow = chosen ? *chosen + 1 : 0};
    table.draw(context, "pixel.row", columns, rows, {width, 0});
    return clicked;
}

}  // namespace glassbox::ui
