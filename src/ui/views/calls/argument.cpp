#include "ui/views/calls/argument.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "codegen/literals.h"
#include "ui/views/calls/stepper.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/glossary.h"
#include "ui/widgets/number_field.h"

namespace glassbox::ui {
namespace {

/// The field's value, or the one of its list that the span shows.
template <class Value>
const Value* shownValue(const FieldValue& value, int element) {
    const auto* list = std::get_if<std::vector<Value>>(&value);
    if (!list) return std::get_if<Value>(&value);
    return element >= 0 && element < std::ssize(*list) ? &(*list)[element] : nullptr;
}

template <class Value>
void setShownValue(const Context& context, const CodeSpan& span, FieldValue value, Value shown) {
    if (auto* list = std::get_if<std::vector<Value>>(&value)) {
        (*list)[span.element] = std::move(shown);
    } else {
        value = std::move(shown);
    }
    context.edits.set(span.field, std::move(value));
}

constexpr float kWordInset = 4, kWordChevron = 12;

NumberOptions numberOptionsOf(const CodeSpan& span) {
    if (span.whole) return wholeNumber();
    const bool isAngle =
        span.parameter == "rotate" || span.parameter == "speed" || span.parameter == "perspective";
    return {.decimals = isAngle ? 1 : 2, .speed = isAngle ? 0.5 : 0.01};
}

/// glEnable, GL_TRUE and their opposites.
bool isSwitch(const CodeSpan& span) {
    return span.style == CodeStyle::Function || span.text == "GL_TRUE" || span.text == "GL_FALSE" ||
           span.text == "true" || span.text == "false";
}

void numberArgument(const Context& context, const CodeSpan& span, const std::string& name,
                    const FieldValue& value) {
    const double* exact = shownValue<double>(value, span.element);
    const double number = exact ? *exact : std::strtod(span.text.c_str(), nullptr);
    NumberOptions options = numberOptionsOf(span);
    options.width = argumentWidth(context, span);
    const std::optional<double> edited = numberField(context, name, number, options);
    if (!edited) return;
    if (exact) return setShownValue(context, span, value, *edited);
    context.edits.set(span.field, static_cast<std::int64_t>(*edited));
}

/// Looks like a number's field. Returns whether it was clicked.
bool wordButton(const Context& context, const CodeSpan& span, const std::string& name,
                bool opensList) {
    const Theme& theme = context.theme;
    const float inset = theme.px(kWordInset), chevron = theme.px(kWordChevron);
    const bool clicked =
        ImGui::InvisibleButton("word", {argumentWidth(context, span), ImGui::GetFrameHeight()},
                               ImGuiButtonFlags_EnableNav);
    context.fields.add(name);
    const Rect box = lastItemRect();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(box.min, box.max, theme.colours().surface, rounding);
    list.AddRect(box.min, box.max,
                 ImGui::IsItemHovered() ? theme.colours().muted : theme.colours().border, rounding);
    drawTextIn({{box.min.x + inset, box.min.y}, box.max}, span.text, colourOf(theme, span.style));
    if (opensList) {
        drawIcon(list, Icon::ChevronDown, {box.max.x - chevron * 0.7F, box.centre().y},
                 theme.px(10), theme.colours().muted);
    }
    return clicked;
}

void pickFromList(const Context& context, const CodeSpan& span, const FieldValue& value,
                  Language language) {
    if (!ImGui::BeginPopup("choices")) return;
    const std::string* current = shownValue<std::string>(value, span.element);
    const bool isConstant = span.style == CodeStyle::Constant;
    for (const std::string& choice : choicesOf(context.scene, span.field)) {
        const std::string text = choice.empty() ? "none"
                                 : isConstant   ? glConstant(choice, language)
                                                : choice;
        if (current && menuItem(context, "choice." + choice, text, choice == *current)) {
            setShownValue(context, span, value, choice);
        }
        if (isConstant) termTooltip(context, choice);
    }
    ImGui::EndPopup();
}

}  // namespace

float argumentWidth(const Ui& ui, const CodeSpan& span) {
    if (span.style != CodeStyle::Number) {
        return textWidth(span.text) +
               ui.theme.px(2 * kWordInset + (isSwitch(span) ? 0 : kWordChevron));
    }
    const double number = std::clamp(std::strtod(span.text.c_str(), nullptr), -1e10, 1e10);
    const std::string rounded = fmt::format("{:.{}f}", number, numberOptionsOf(span).decimals);
    return std::max(textWidth(rounded), textWidth(fmt::format("{:.4g}", number))) + ui.theme.px(11);
}

void editableArgument(const Context& context, const CodeSpan& span, Language language) {
    const std::string name = span.element < 0 ? "code." + span.field
                                              : fmt::format("code.{}.{}", span.field, span.element);
    const IdScope id(name);
    const FieldValue value = readField(context.scene, span.field).value_or(FieldValue());
    const bool* on = std::get_if<bool>(&value);
    std::string_view how = "Drag it, or click and type.";
    if (span.style == CodeStyle::Number) {
        numberArgument(context, span, name, value);
    } else {
        const double* flag = shownValue<double>(value, span.element);
        how = on || flag ? "Click to switch it." : "Click to choose another.";
        const bool clicked = wordButton(context, span, name, !on && !flag);
        if (clicked && on) context.edits.set(span.field, !*on);
        if (clicked && flag) setShownValue(context, span, value, 1 - *flag);
        if (clicked && !on && !flag) ImGui::OpenPopup("choices");
    }
    context.fields.add(span.field);
    if (ImGui::IsItemHovered()) {
        const std::string_view meaning =
            meaningOf(span.style == CodeStyle::Number ? span.parameter : span.text);
        tooltip(context,
                fmt::format("{}{}{}{}{}", span.parameter, span.parameter.empty() ? "" : ": ",
                            meaning, meaning.empty() ? "" : "\n", how));
    }
    pickFromList(context, span, value, language);
}

}  // namespace glassbox::ui
