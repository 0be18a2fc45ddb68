#include "ui/views/calls/call_row.h"

#include <cmath>

#include <fmt/core.h>

#include "codegen/story.h"
#include "frame/forgetting.h"
#include "ui/views/calls/argument.h"
#include "ui/views/calls/stepper.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

std::string storyAt(const Context& context, std::size_t index) {
    const Frame& frame = *context.frame();
    return storyOf(frame, stateAfter(frame, index), frame[index]);
}

void explainSpan(const Context& context, const CodeSpan& span) {
    const bool isTerm = span.style == CodeStyle::Function || span.style == CodeStyle::Constant;
    const std::string_view meaning = isTerm ? meaningOf(span.text) : "";
    tooltip(context, meaning.empty() ? span.parameter : meaning);
}

void drawBackdrop(const Context& context, std::size_t index, Rect row, const CodeColumns& columns,
                  bool failed) {
    const Palette& colours = context.theme.colours();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 left(row.min.x + columns.toggle, row.min.y);
    const bool isLast = context.viewing.view.calls && index + 1 == callsMade(context);
    if (context.highlight().hasCall(index)) {
        list.AddRectFilled(left, row.max, colours.selection.fill);
        list.AddRectFilled(left, {left.x + context.theme.px(2), row.max.y}, colours.selection.line);
        context.fields.add(fmt::format("code.lit.{}", index), row);
    } else if (isLast || failed) {
        list.AddRectFilled(left, row.max,
                           isLast ? faded(colours.accent, 0.13F) : colours.error.fill);
    }
    if (isLast)
        list.AddLine({left.x, row.max.y - 1}, {row.max.x, row.max.y - 1}, colours.accent,
                     context.theme.px(1.5F));
}

/// In the margin, or on a line of its own.
void drawSectionHeading(const Context& context, const CodePage& page, std::size_t index, Rect row) {
    const CodeColumns& columns = page.columns;
    const Palette& colours = context.theme.colours();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::string heading = page.listing.heading(index);
    if (heading.empty()) return;
    const bool startsFrame = index == context.frame()->setup.size();
    if (index > 0)
        list.AddLine(row.min, {row.max.x, row.min.y},
                     startsFrame ? colours.muted : faded(colours.border, 0.6F));
    if (columns.toggle == 0 && !page.rows.hasHeadingLine(index)) return;
    const float right =
        columns.toggle > 0 ? row.min.x + columns.toggle - context.theme.px(4) : row.max.x;
    const FontScope font(context.theme, startsFrame || index == 0 ? Font::Bold : Font::Text,
                         kSmallText);
    if (startsFrame || index == 0) heading.insert(0, startsFrame ? "Every frame: " : "Once: ");
    drawTextIn({row.min, {right, row.min.y + columns.height}}, heading, colours.muted);
}

void drawCallSwitch(const Context& context, std::size_t index, Rect row,
                    const CodeColumns& columns) {
    const Frame& frame = *context.frame();
    const bool on = !frame[index].forgotten;
    ImGui::SetCursorScreenPos({row.min.x + columns.toggle + context.theme.px(4),
                               row.min.y + std::floor(context.theme.px(1))});
    const CheckboxOptions options{.colour = faded(context.theme.colours().muted, on ? 0.55F : 1),
                                  .tip = on ? "Switch this call off, to see what forgetting it does"
                                            : "Switch this call back on"};
    if (!checkbox(context, fmt::format("code.switch.{}", index), "", on, options)) return;
    context.edits.change([forgotten = withCallSwitched(context.drawnScene, frame, index, !on)](
                             Scene& scene) { scene.forgotten = forgotten; });
}

void drawCallNumber(const Context& context, std::size_t index, Rect row,
                    const CodeColumns& columns) {
    ImGui::SetCursorScreenPos({row.min.x + columns.number, row.min.y});
    if (ImGui::InvisibleButton("number", {columns.code - columns.number, ImGui::GetFrameHeight()},
                               ImGuiButtonFlags_EnableNav)) {
        moveCallCursor(context, index + 1);
    }
    context.fields.add(fmt::format("code.call.{}", index));
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) {
        const std::string story = context.findingsHeld ? "" : storyAt(context, index) + "\n";
        tooltip(context, story + "Click to stop after this call.");
    }
    const Palette& colours = context.theme.colours();
    const float letter = textWidth("0"), right = row.min.x + columns.code - 2 * letter;
    drawTextIn({{row.min.x + columns.number, row.min.y}, {right, row.max.y}},
               std::to_string(index + 1), hovered ? colours.accent : colours.muted, 1);
    if (context.viewing.view.calls && index + 1 == callsMade(context)) {
        drawIcon(*ImGui::GetWindowDrawList(), Icon::Play, {right + letter, row.centre().y},
                 1.6F * letter, colours.accent);
    }
}

void drawCallError(const Context& context, std::size_t index, Fault fault, ImVec2 at) {
    const ImU32 ink = context.theme.colours().error.ink;
    const std::string text = "    " + labelOf(fault, context.profile);
    ImGui::SetCursorScreenPos(at);
    ImGui::Dummy({textWidth(text), ImGui::GetFrameHeight()});
    drawIcon(*ImGui::GetWindowDrawList(), Icon::Error,
             {at.x + 2.3F * textWidth("0"), lastItemRect().centre().y}, ImGui::GetFontSize(), ink);
    drawTextIn(lastItemRect(), text, ink);
    context.fields.add(fmt::format("code.error.{}", index));
    if (ImGui::IsItemHovered()) tooltip(context, storyAt(context, index));
}

}  // namespace

void drawCallRow(const Context& context, const CodePage& page, std::size_t index, Fault fault,
                 Rect row) {
    const CodeColumns& columns = page.columns;
    drawSectionHeading(context, page, index, row);
    if (page.rows.hasHeadingLine(index)) row.min.y += columns.height;
    const Rect firstLine{row.min, {row.max.x, row.min.y + columns.height}};
    drawBackdrop(context, index, row, columns, fault != Fault::None);
    drawCallSwitch(context, index, firstLine, columns);
    drawCallNumber(context, index, firstLine, columns);

    const bool off = (*context.frame())[index].forgotten;
    const bool made = !off && index < callsMade(context);
    const ImU32 muted = context.theme.colours().muted;
    const CodeLine line = page.listing.line(index);
    ImVec2 at(row.min.x + columns.code, row.min.y + std::floor(context.theme.px(1)));
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (page.rows.startsLine(index, i))
            at = {row.min.x + columns.code + CodeRows::indent(), at.y + columns.height};
        ImGui::SetCursorScreenPos(at);
        if (made && !line[i].field.empty()) {
            editableArgument(context, line[i], page.language);
            at.x += argumentWidth(context, line[i]);
            continue;
        }
        const float width = textWidth(line[i].text);
        ImGui::Dummy({width, ImGui::GetFrameHeight()});
        const Rect box = lastItemRect();
        drawTextIn(box, line[i].text, made ? colourOf(context.theme, line[i].style) : muted);
        if (off)
            ImGui::GetWindowDrawList()->AddLine({box.min.x, box.centre().y},
                                                {box.max.x, box.centre().y}, muted);
        if (ImGui::IsItemHovered()) explainSpan(context, line[i]);
        at.x += width;
    }
    if (fault != Fault::None) drawCallError(context, index, fault, at);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(row.min, row.max))
        context.edits.hover(CallRef{index});
}

}  // namespace glassbox::ui
