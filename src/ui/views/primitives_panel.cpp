#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "pipeline/vertex_usage.h"
#include "ui/views/linked_table.h"
#include "ui/views/mode_gallery.h"
#include "ui/views/pointing.h"
#include "ui/views/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

/// How many of the draw's primitives the picture has.
std::size_t primitivesShown(const Context& context, const DrawAnalysis& draw) {
    const std::optional<PrimitiveLimit>& limit = context.viewing.view.primitives;
    const std::size_t all = draw.primitives.size();
    return limit && limit->item == draw.item ? std::min(limit->count, all) : all;
}

void drawScrubber(const Context& context, const DrawAnalysis& draw) {
    const std::size_t all = draw.primitives.size(), shown = primitivesShown(context, draw);
    const auto showFirst = [&](std::size_t count) {
        context.edits.setPrimitiveLimit(
            count < all ? std::optional(PrimitiveLimit{draw.item, count}) : std::nullopt);
        context.edits.select(count > 0 ? Selection(PrimitiveRef{count - 1}) : Selection());
    };
    if (iconButton(context, "primitives.rewind", Icon::Rewind, "Start from an empty picture",
                   shown > 0)) {
        showFirst(0);
    }
    ImGui::SameLine(0, 0);
    if (iconButton(context, "primitives.back", Icon::ChevronLeft, "One fewer", shown > 0)) {
        showFirst(shown - 1);
    }
    ImGui::SameLine(0, 0);
    const float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
    const NumberOptions options{.width = std::clamp(room, 1.0F, context.theme.px(360)),
                                .decimals = 0,
                                .lowest = 0,
                                .highest = static_cast<double>(all)};
    std::string text = fmt::format("{} of {}", withThousands(shown),
                                   counted(all, primitiveNoun(draw.input.range.mode)));
    {
        const FontScope font(context.theme, Font::Code, kSmallText);
        if (textWidth(text + "  ") > options.width) text.erase(text.rfind(' '));
    }
    if (const auto count = sliderField(context, "primitives.scrubber", static_cast<double>(shown),
                                       text, options)) {
        showFirst(static_cast<std::size_t>(*count));
    }
    ImGui::SameLine(0, 0);
    if (iconButton(context, "primitives.next", Icon::ChevronRight, "One more", shown < all)) {
        showFirst(shown + 1);
    }
}

/// Returns whether the pointer is over one of them.
bool drawCornerNumbers(const Context& context, const Pen& pen, const DrawAnalysis& draw,
                       const Primitive& primitive, Rect cell) {
    const Palette& colours = context.theme.colours();
    const float width = cell.width() / 3, inset = context.theme.px(2);
    bool pointed = false;
    for (int corner = 0; corner < draw.corners(); ++corner) {
        const Element& element = draw.assembly.elements[primitive.elements[corner]];
        const float left = cell.min.x + width * static_cast<float>(corner);
        const Rect chip{{left, cell.min.y + inset}, {left + width - inset, cell.max.y - inset}};
        const bool known = element.kind != Element::Kind::MissingIndex;
        const bool lit = known && context.highlight().hasVertex(element.vertex);
        const bool hasData = element.kind == Element::Kind::Vertex;
        pen.box(chip, lit ? colours.handleSelected : colours.surface,
                hasData ? colours.border : colours.error.ink);
        pen.text(chip.centre(), kCentre, known ? std::to_string(element.vertex) : "?",
                 lit ? colours.onHandle : colours.text);
        pointed |= known && pointAt(context, chip, VertexRef{element.vertex});
    }
    return pointed;
}

void drawJudgement(const Pen& pen, const DrawAnalysis& draw, const Primitive& primitive,
                   Rect windingCell, Rect verdictCell, bool inPicture) {
    const Palette& colours = pen.theme.colours();
    const Pen prose{pen.theme, pen.list, Font::Text, kSmallText};
    const Judgement& judgement = primitive.judgement;
    const float y = windingCell.centre().y, icon = pen.height();
    if (judgement.winding) {
        const bool clockwise = judgement.winding == Winding::Clockwise;
        drawIcon(pen.list, clockwise ? Icon::Clockwise : Icon::CounterClockwise,
                 {windingCell.min.x + icon / 2, y}, icon, colours.text);
        pen.text({windingCell.min.x + icon * 1.3F, y}, kLeft, nameOf(*judgement.winding),
                 colours.text);
    } else {
        prose.text({windingCell.min.x, y}, kLeft, "none", colours.muted);
    }

    ImU32 ink = judgement.verdict == Verdict::Drawn ? colours.success.ink : colours.warning.ink;
    if (judgement.verdict == Verdict::Undefined) ink = colours.error.ink;
    const Rect word =
        prose.text({verdictCell.min.x, y}, kLeft, inPicture ? nameOf(judgement.verdict) : "not yet",
                   inPicture ? ink : colours.muted);
    if (!inPicture) return;
    const float left = word.max.x + pen.theme.px(8);
    prose.text({left, y}, kLeft,
               prose.shortened(reasonFor(draw, primitive), verdictCell.max.x - left),
               colours.muted);
}

void drawUsageBar(const Context& context, std::string_view name, std::string_view words,
                  std::size_t vertices, std::size_t most, const Tone& tone) {
    const Pen pen{context.theme, *ImGui::GetWindowDrawList(), Font::Text, kSmallText};
    paragraph(words);
    context.fields.add(name);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - context.theme.px(3));
    const float share =
        static_cast<float>(vertices) / static_cast<float>(std::max<std::size_t>(most, 1));
    ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x * share, 2.0F), context.theme.px(9)});
    pen.box(lastItemRect(), tone.fill, tone.line);
}

void drawUsage(const Context& context, const DrawAnalysis& draw, const VertexUsage& usage) {
    const Palette& colours = context.theme.colours();
    const FontScope font(context.theme, Font::Text, kSmallText);
    const std::size_t most = std::max(usage.stored, usage.corners);
    const std::string indices = usage.indices > 0 ? " + " + counted(usage.indices, "index") : "";
    drawUsageBar(context, "primitives.stored",
                 fmt::format("Stored: {}{}, {}", counted(usage.stored, "vertex"), indices,
                             counted(usage.storedBytes(), "byte")),
                 usage.stored, most, colours.attribute(0));
    drawUsageBar(context, "primitives.drawn",
                 fmt::format("Drawn: {}, {} as separate {}s", counted(usage.corners, "vertex"),
                             counted(usage.corners * usage.vertexBytes, "byte"),
                             primitiveNoun(draw.input.range.mode)),
                 usage.corners, most, colours.attribute(1));
    if (!usage.firstUnused) return;
    const std::string unused = usage.unused == 1
                                   ? fmt::format("Vertex {} is", *usage.firstUnused)
                                   : fmt::format("Vertex {} and {} are", *usage.firstUnused,
                                                 counted(usage.unused - 1, "other"));
    paragraph(fmt::format("{} part of no {}.", unused, primitiveNoun(draw.input.range.mode)),
              colours.warning.ink);
    context.fields.add("primitives.unused");
    pointAt(context, lastItemRect(), VertexRef{*usage.firstUnused});
}

/// How a draw call groups its vertices, and what becomes of each group.
class PrimitivesPanel final : public Panel {
public:
    void draw(const Context& context) override {
        const DrawAnalysis* draw = context.draw();
        chooseForm(context);
        if (draw && !draw->primitives.empty()) {
            ImGui::SameLine(0, context.theme.px(20));
            drawScrubber(context, *draw);
        }

        showsGallery_ = draw && context.viewing.overlays.allModes;
        if (showsGallery_) {
            gallery_.draw(context, *draw);
        } else if (const std::string_view why = whyNotShaded(context, draw); !why.empty()) {
            paragraph(why, context.theme.colours().muted);
        } else {
            drawListAndUsage(context, *draw);
        }
    }

    void beginStep() override { usageAlone_ = false; }

    void paint(const Context& context) override {
        if (showsGallery_) gallery_.paint(context);
    }

private:
    void chooseForm(const Context& context) {
        const bool narrow = isNarrow(context.theme);
        const std::array<std::string_view, 3> forms{"List", narrow ? "Modes" : "All seven modes",
                                                    "Stored"};
        const bool cramped = narrow && !isTall(context.theme);
        usageAlone_ &= cramped;
        Overlays overlays = context.viewing.overlays;
        const std::size_t listForm = usageAlone_ ? 2 : 0;
        if (const auto form =
                segmented(context, "primitives.form", std::span(forms).first(cramped ? 3 : 2),
                          overlays.allModes ? 1 : listForm)) {
            overlays.allModes = form == 1U;
            usageAlone_ = form == 2U;
            context.edits.setOverlays(overlays);
        }
    }

    void drawListAndUsage(const Context& context, const DrawAnalysis& draw) {
        if (std::exchange(revision_, context.analysisRevision()) != context.analysisRevision()) {
            usage_ = usageOf(draw);
        }
        const float width = ImGui::GetContentRegionAvail().x;
        if (isNarrow(context.theme)) {
            if (usageAlone_ || isTall(context.theme)) drawUsage(context, draw, usage_);
            if (!usageAlone_) drawList(context, draw, width);
            return;
        }
        drawList(context, draw, std::floor(width * 0.58F));
        ImGui::SameLine(0, context.theme.px(18));
        ImGui::BeginChild("usage");
        drawUsage(context, draw, usage_);
        ImGui::EndChild();
    }

    void drawList(const Context& context, const DrawAnalysis& draw, float width) {
        const Pen measure{context.theme, *ImGui::GetWindowDrawList(), Font::Code, kSmallText};
        const std::uint32_t highest = draw.shaded.numbers.empty() ? 0 : draw.shaded.numbers.back();
        std::array<TableColumn, 4> columns{
            {{std::string(primitiveNoun(draw.input.range.mode)), measure.width("triangle")},
             {"vertices", 3 * (measure.width(fmt::format("{:2}", highest)) + context.theme.px(10))},
             {.title = "winding",
              .width = measure.width("winding"),
              .tip = "The way the corners go round in the picture: counter-clockwise (CCW) or "
                     "clockwise (CW). Points and lines have none."},
             {"verdict"}}};
        columns[3].width = std::max(width - columns[0].width - columns[1].width - columns[2].width -
                                        context.theme.px(48) - ImGui::GetStyle().ScrollbarSize,
                                    measure.width("degenerate"));

        const Highlight& highlight = context.highlight();
        const std::size_t shown = primitivesShown(context, draw);
        TableRows rows{
            .count = draw.primitives.size(),
            .draw =
                [&](const Pen& pen, std::size_t row, Rect whole, std::span<const Rect> cells) {
                    const Primitive& primitive = draw.primitives[row];
                    pen.text({cells[0].max.x, cells[0].centre().y}, kRight, std::to_string(row),
                             context.theme.colours().text);
                    drawJudgement(pen, draw, primitive, cells[2], cells[3], row < shown);
                    if (!drawCornerNumbers(context, pen, draw, primitive, cells[1])) {
                        pointAt(context, whole, PrimitiveRef{row});
                    }
                },
            .isLit = [&](std::size_t row) { return highlight.hasPrimitive(row); }};
        if (!highlight.primitives().empty()) rows.follow = highlight.primitives().front();
        table_.draw(context, "primitives.row", columns, rows, {width, 0});
    }

    LinkedTable table_;
    ModeGallery gallery_;
    bool showsGallery_ = false;
    bool usageAlone_ = false;  // Where it has no room beside or above the list.
    std::optional<std::uint64_t> revision_;
    VertexUsage usage_;
};

}  // namespace

std::unique_ptr<Panel> makePrimitivesPanel() { return std::make_unique<PrimitivesPanel>(); }

}  // namespace glassbox::ui
