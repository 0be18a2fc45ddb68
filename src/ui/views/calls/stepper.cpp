#include "ui/views/calls/stepper.h"

#include <algorithm>

#include <fmt/core.h>

#include "ui/widgets/buttons.h"
#include "ui/widgets/number_field.h"

namespace glassbox::ui {

std::size_t callsMade(const Context& context) {
    const std::size_t total = context.frame()->size();
    return std::min(context.viewing.view.calls.value_or(total), total);
}

void moveCallCursor(const Context& context, std::size_t calls) {
    context.edits.setCallCursor(calls < context.frame()->size() ? std::optional(calls)
                                                                : std::nullopt);
}

void callStepper(const Context& context, std::string_view panel) {
    const std::size_t total = context.frame()->size(), made = callsMade(context);
    const auto step = [&](std::string_view what, Icon icon, std::string_view tip, std::size_t to) {
        if (iconButton(context, fmt::format("{}.{}", panel, what), icon, tip, to != made))
            moveCallCursor(context, to);
        ImGui::SameLine(0, context.theme.px(1));
    };
    step("first", Icon::Rewind, "Go back to before the first call", 0);
    // No tips: they would cover what each step shows.
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    step("back", Icon::ChevronLeft, {}, made == 0 ? 0 : made - 1);
    step("forward", Icon::ChevronRight, {}, std::min(made + 1, total));
    ImGui::PopItemFlag();

    const std::string widest = fmt::format("{0} / {0}", withThousands(total));
    const NumberOptions range{.width = std::min(2.3F * textWidth(widest) + context.theme.px(16),
                                                ImGui::GetWindowWidth() / 4),
                              .decimals = 0,
                              .lowest = 0,
                              .highest = static_cast<double>(total)};
    const std::string text = fmt::format("{} / {}", withThousands(made), withThousands(total));
    if (const auto to = sliderField(context, fmt::format("{}.cursor", panel),
                                    static_cast<double>(made), text, range)) {
        moveCallCursor(context, static_cast<std::size_t>(*to));
    }
    tooltip(context, "The calls made so far. The picture follows.");
    ImGui::SameLine(0, context.theme.px(2));
    if (button(context, fmt::format("{}.all", panel), "All",
               {.kind = ButtonKind::Quiet, .enabled = made < total, .tip = "Make every call"})) {
        moveCallCursor(context, total);
    }
}

ImU32 colourOf(const Theme& theme, CodeStyle style) {
    const SyntaxColours& syntax = theme.colours().syntax;
    switch (style) {
        case CodeStyle::Keyword: return syntax.keyword;
        case CodeStyle::Function: return syntax.function;
        case CodeStyle::Constant: return syntax.constant;
        case CodeStyle::Number: return syntax.number;
        case CodeStyle::Comment: return syntax.comment;
        case CodeStyle::Variable:
        case CodeStyle::Plain: break;
    }
    return theme.colours().text;
}

}  // namespace glassbox::ui
