#include "ui/widgets/field_controls.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <imgui_stdlib.h>
#include <glm/common.hpp>

#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

template <class T>
T fieldAs(const Context& context, const Field& field) {
    const std::optional<FieldValue> value = readField(context.scene, field);
    return value ? valueAs<T>(*value) : T{};
}

}  // namespace

void fieldNumber(const Context& context, const Field& field, const NumberOptions& options) {
    if (const auto edited = numberField(context, field, fieldAs<double>(context, field), options)) {
        context.edits.set(field, *edited);
    }
}

void fieldNumbers(const Context& context, const Field& field, NumberOptions options) {
    auto numbers = fieldAs<Numbers>(context, field);
    if (options.width == 0) {
        options.width = std::min(shareOfLine(numbers.size()), context.theme.px(76));
    }
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const std::string name = fmt::format("{}.{}", field, i);
        if (const auto edited = numberField(context, name, numbers[i], options)) {
            numbers[i] = *edited;
            context.edits.set(field, numbers);
        }
    }
    ImGui::EndGroup();
    context.fields.add(field);
}

void fieldCheckbox(const Context& context, const Field& field, std::string_view text,
                   const CheckboxOptions& options) {
    const bool on = fieldAs<bool>(context, field);
    if (checkbox(context, field, text, on, options)) context.edits.set(field, !on);
}

void fieldChoice(const Context& context, const Field& field, const ChoiceOptions& options) {
    if (const auto picked = choice(context, field, fieldAs<std::string>(context, field),
                                   choicesOf(context.scene, field), options)) {
        context.edits.set(field, *picked);
    }
}

std::optional<glm::dvec4> colourSwatch(const Ui& ui, std::string_view name, glm::dvec4 colour,
                                       bool withAlpha) {
    const IdScope id(name);
    glm::vec4 shown;
    for (int i = 0; i < 4; ++i) {
        shown[i] = colour[i] > 0 ? static_cast<float>(std::min(colour[i], 1.0)) : 0;
    }
    const ImGuiColorEditFlags alpha =
        withAlpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha;
    if (ImGui::ColorButton(
            "##swatch", {shown.r, shown.g, shown.b, shown.a},
            alpha | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        ImGui::OpenPopup("picker");
    }
    ui.fields.add(name);
    tooltip(ui, "Pick a colour");
    if (!ImGui::BeginPopup("picker")) return std::nullopt;
    ImGui::SetNextItemWidth(ui.theme.px(220));
    const bool changed = ImGui::ColorPicker4(
        "##picker", &shown.r,
        alpha | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
            ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_DisplayHex);
    ui.fields.add("colour.picker");
    ImGui::EndPopup();
    if (!changed) return std::nullopt;
    // Three decimals tell all 256 levels apart.
    return glm::round(glm::dvec4(shown) * 1000.0) / 1000.0;
}

std::optional<std::string> textField(const Ui& ui, std::string_view name, const std::string& text,
                                     float width) {
    const IdScope id(name);
    const float height = ImGui::GetFrameHeight();
    const FontScope font(ui.theme, Font::Code, kSmallText);
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (height - ImGui::GetFontSize()) / 2);
    ImGui::SetNextItemWidth(width);
    std::string typed = text;
    ImGui::InputText("##text", &typed, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    ui.fields.add(name);
    if (!ImGui::IsItemDeactivatedAfterEdit() || typed == text) return std::nullopt;
    return typed;
}

void editButton(const Context& context, std::string_view name, std::string_view text,
                ButtonOptions options, std::function<void(Scene&)> edit) {
    if (options.enabled && context.edits.wouldSolve(name, edit)) {
        options.enabled = false;
        options.tip = kYoursToDo;
    }
    if (button(context, name, text, options)) context.edits.change(std::move(edit));
}

void formLabel(const Ui& ui, std::string_view text, std::string_view term, float width) {
    ImGui::Dummy({smallTextPx(ui.theme, width), ImGui::GetFrameHeight()});
    {
        const FontScope font(ui.theme, Font::Text, kSmallText);
        drawTextIn(lastItemRect(), text, ui.theme.colours().muted);
    }
    termTooltip(ui, term.empty() ? text : term);
    ImGui::SameLine();
}

float shareOfLine(std::size_t count, float reserved) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x - reserved + gap;
    return std::max(std::floor(room / static_cast<float>(std::max<std::size_t>(count, 1)) - gap),
                    ImGui::GetFontSize());
}

}  // namespace glassbox::ui
