#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/read_map.h"
#include "ui/views/linked_table.h"
#include "ui/views/pointing.h"
#include "ui/views/wording.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

/// More than this of a matrix or an array would push all else out of sight.
constexpr int kComponentsShown = 16;

/// The columns and cells of one draw's vertices: received, put out, and where they land.
class VertexSheet {
public:
    VertexSheet(const Context& context, const DrawAnalysis& draw)
        : context_(context),
          colours_(context.theme.colours()),
          draw_(draw),
          program_(*draw.input.program),
          slots_(inputSlots(program_)) {
        const FontScope font(context.theme, Font::Code, kSmallText);
        int numbers = 4 + 3 + 3;
        for (const InputSlot& slot : slots_) {
            numbers += program_.inputs[slot.input].type.rows * numbersWide(slot);
        }
        for (const Variable& varying : draw.shaded.varyings) numbers += shownOf(varying);
        const auto columns = static_cast<float>(slots_.size() + draw.shaded.varyings.size() + 4);
        const float spare = ImGui::GetContentRegionAvail().x - textWidth("vertex") -
                            columns * context.theme.px(12) - ImGui::GetStyle().ScrollbarSize;
        numberWidth_ = std::floor(std::clamp(spare / static_cast<float>(numbers),
                                             textWidth("-0.55 "), textWidth("-0.1234 ")));
    }

    std::vector<TableColumn> columns() const {
        const FontScope font(context_.theme, Font::Code, kSmallText);
        const auto widthFor = [&](int numbers, std::string_view title) {
            return std::max(numberWidth_ * static_cast<float>(numbers), textWidth(title));
        };
        std::vector<TableColumn> columns{{"vertex", textWidth("vertex")}};
        for (const InputSlot& slot : slots_) {
            const Variable& input = program_.inputs[slot.input];
            const Pointer& pointer = draw_.input.pointers[slot.location];
            const std::string title =
                input.components() == input.type.rows
                    ? input.name
                    : fmt::format("{}[{}]", input.name, slot.location - input.location);
            columns.push_back(
                {title, widthFor(input.type.rows * numbersWide(slot), title),
                 "in " + glslName(input.type),
                 pointer.attribute ? colours_.attribute(*pointer.attribute).ink : colours_.text,
                 fmt::format("What the shader receives at location {}. Numbers in brackets are "
                             "not read from a buffer: GL fills them in from (0, 0, 0, 1).",
                             slot.location)});
        }
        for (const Variable& varying : draw_.shaded.varyings) {
            columns.push_back({varying.name, widthFor(shownOf(varying), varying.name),
                               "out " + glslName(varying.type), colours_.text,
                               "What the real vertex shader put out, captured from the driver."});
        }
        columns.push_back({"gl_Position", widthFor(4, ""), "out vec4, clip space", colours_.text,
                           "x, y, z and w. A vertex is inside when x, y and z lie from -w to w."});
        columns.push_back({"NDC", widthFor(3, ""), "divided by w", colours_.text,
                           "Normalized device coordinates: the picture runs from -1 to 1. A vertex "
                           "beyond that is outside, and what it belongs to is clipped."});
        columns.push_back({"window", widthFor(3, ""), "pixels, depth", colours_.text,
                           "Pixels from the bottom left, and the depth from 0 to 1. A vertex "
                           "outside the clip volume never gets this far."});
        return columns;
    }

    void drawRow(const Pen& pen, std::uint32_t vertex, std::span<const Rect> cells) const {
        auto cell = cells.begin();
        pen.text({cell->max.x, cell->centre().y}, kRight, std::to_string(vertex), colours_.text);
        for (const InputSlot& slot : slots_) drawInput(pen, slot, vertex, *++cell);

        const std::optional<std::size_t> position = draw_.shaded.find(vertex);
        if (!position) {
            note(pen, *++cell, "not shaded: an input has no data", colours_.muted);
            return;
        }
        for (std::size_t i = 0; i < draw_.shaded.varyings.size(); ++i) {
            const std::span<const float> values = draw_.shaded.varying(*position, i);
            drawNumbers(pen, *++cell, values.first(shownOf(draw_.shaded.varyings[i])));
        }
        drawPosition(pen, draw_.shaded.clip[*position], cell[1], cell[2], cell[3]);
    }

private:
    /// An integer input can have ten digits, and they all matter.
    static int numbersWide(const InputSlot& slot) { return slot.base == BaseType::Float ? 1 : 2; }

    static int shownOf(const Variable& varying) {
        return std::min(varying.components(), kComponentsShown);
    }

    static void note(const Pen& pen, Rect cell, std::string_view words, ImU32 colour) {
        pen.text({cell.min.x, cell.centre().y}, kLeft, words, colour);
    }

    /// Those from `filledFrom` on are GL's defaults.
    template <class Numbers>
    void drawNumbers(const Pen& pen, Rect cell, const Numbers& numbers,
                     std::size_t filledFrom = kComponentsShown) const {
        const float step = cell.width() / static_cast<float>(numbers.size());
        const float room = step + 1 - pen.width(" ");
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::string words = pen.numberWithin(numbers[i], room);
            // Digits stand in line, with a minus sign to their left.
            const bool indented =
                i < filledFrom && !words.starts_with('-') && pen.width(words + " ") <= room;
            const float x = cell.min.x + step * static_cast<float>(i);
            const Rect place{{x, cell.min.y}, {x + step, cell.max.y}};
            if (isPointerOver(place)) tooltipOver(context_, place, briefNumber(numbers[i], 7));
            pen.text({indented ? x + pen.width(" ") : x, cell.centre().y}, kLeft,
                     i < filledFrom ? words : "(" + words + ")",
                     i < filledFrom ? colours_.text : colours_.muted);
        }
    }

    void drawPosition(const Pen& pen, const glm::vec4& clip, Rect clipCell, Rect ndcCell,
                      Rect windowCell) const {
        drawNumbers(pen, clipCell, std::span(&clip.x, 4));
        if (!(clip.w > 0)) {
            note(pen, ndcCell,
                 clip.w < 0 ? "w is negative: behind the eye" : "cannot divide by this w",
                 colours_.warning.ink);
            return;
        }
        const glm::dvec3 ndc = toNdc(clip), window = toWindow(ndc, draw_.input.viewport);
        drawNumbers(pen, ndcCell, std::span(&ndc.x, 3));
        if (const unsigned beyond = outcode(clip); beyond != 0) {
            note(pen, windowCell, pen.shortened("beyond " + planeNames(beyond), windowCell.width()),
                 colours_.warning.ink);
        } else {
            drawNumbers(pen, windowCell, std::span(&window.x, 3));
        }
    }

    void drawInput(const Pen& pen, const InputSlot& slot, std::uint32_t vertex, Rect cell) const {
        const Pointer& pointer = draw_.input.pointers[slot.location];
        // The rows are those of the first instance.
        const std::optional<glm::dvec4> value =
            fetchAs(pointer, pointer.divisor > 0 ? 0 : vertex, slot.base);
        if (!value) {
            note(pen, cell,
                 pen.shortened(pointer.bytes ? "past the end" : "no buffer", cell.width()),
                 colours_.error.ink);
            return;
        }
        drawNumbers(pen, cell, std::span(&value->x, program_.inputs[slot.input].type.rows),
                    pointer.enabled ? pointer.layout.size : 0);
    }

    const Context& context_;
    const Palette& colours_;
    const DrawAnalysis& draw_;
    const LinkedProgram& program_;
    std::vector<InputSlot> slots_;
    float numberWidth_ = 0;
};

/// For each vertex, what the vertex shader received and what it put out.
class InputsPanel final : public Panel {
public:
    void draw(const Context& context) override {
        const DrawAnalysis* draw = context.draw();
        if (const std::string_view why = whyNotShaded(context, draw); !why.empty()) {
            paragraph(why, context.theme.colours().muted);
            return;
        }
        if (std::exchange(revision_, context.analysisRevision()) != context.analysisRevision()) {
            vertices_ = verticesAsked(draw->assembly);
        }
        const VertexSheet sheet(context, *draw);
        const Highlight& highlight = context.highlight();
        TableRows rows{
            .count = vertices_.size(),
            .draw =
                [&](const Pen& pen, std::size_t row, Rect whole, std::span<const Rect> cells) {
                    sheet.drawRow(pen, vertices_[row], cells);
                    pointAt(context, whole, VertexRef{vertices_[row]});
                },
            .isLit = [&](std::size_t row) { return highlight.hasVertex(vertices_[row]); }};
        if (!highlight.vertices().empty()) {
            rows.follow = std::ranges::lower_bound(vertices_, highlight.vertices().front()) -
                          vertices_.begin();
        }
        table_.draw(context, "inputs.row", sheet.columns(), rows);
    }

    std::optional<float> wantedHeight() const override { return table_.wantedHeight(); }

private:
    std::optional<std::uint64_t> revision_;
    std::vector<std::uint32_t> vertices_;
    LinkedTable table_;
};

}  // namespace

std::unique_ptr<Panel> makeInputsPanel() { return std::make_unique<InputsPanel>(); }

}  // namespace glassbox::ui
