#include "ui/widgets/choice.h"

#include <algorithm>
#include <cmath>

#include "ui/widgets/buttons.h"
#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

constexpr float kChoiceInset = 7, kChevronRoom = 20;

std::string shownChoice(const Ui& ui, std::string_view value, const ChoiceOptions& options) {
    return value.empty() ? inWordsOf(ui.profile, options.none)
                         : inWordsOf(ui.profile, options.prefix).append(value);
}

}  // namespace

float choiceWidth(const Ui& ui, std::span<const std::string> choices,
                  const ChoiceOptions& options) {
    if (options.width > 0) return options.width;
    const FontScope font(ui.theme, Font::Code, kSmallText);
    float widest = 0;
    for (const std::string& value : choices) {
        widest = std::max(widest, textWidth(shownChoice(ui, value, options)));
    }
    return std::ceil(widest + ui.theme.px(kChoiceInset + kChevronRoom));
}

std::optional<std::string> choice(const Ui& ui, std::string_view name, std::string_view current,
                                  std::span<const std::string> choices,
                                  const ChoiceOptions& options) {
    const IdScope id(name);
    const Palette& colours = ui.theme.colours();
    const float width = std::min(choiceWidth(ui, choices, options),
                                 std::max(ImGui::GetContentRegionAvail().x, ui.theme.px(40)));
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const Rect box{min, {min.x + width, min.y + ImGui::GetFrameHeight()}};

    std::optional<std::string> picked;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##choice", "",
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        {
            const FontScope font(ui.theme, Font::Code, kSmallText);
            for (const std::string& value : choices) {
                // This mode and those after it are offered only to show what they do now.
                if (options.glTerms && value == nameOf(Mode::Quads)) {
                    ImGui::Separator();
                    const FontScope plain(ui.theme, Font::Text, kSmallText);
                    label("Removed from GL", colours.muted);
                }
                const bool isCurrent = value == current;
                if (menuItem(ui, "choice." + value, shownChoice(ui, value, options), isCurrent) &&
                    !isCurrent) {
                    picked = value;
                }
                if (isCurrent) ImGui::SetItemDefaultFocus();
                if (options.glTerms) termTooltip(ui, value);
            }
        }
        ImGui::EndCombo();
    } else if (options.glTerms) {
        termTooltip(ui, current);
    }
    ui.fields.add(name, box);

    const FontScope font(ui.theme, Font::Code, kSmallText);
    const float chevron = ui.theme.px(kChevronRoom);
    drawTextIn(
        {{box.min.x + ui.theme.px(kChoiceInset), box.min.y}, {box.max.x - chevron, box.max.y}},
        shownChoice(ui, picked ? *picked : current, options),
        options.dim ? colours.muted : colours.text);
    drawIcon(*ImGui::GetWindowDrawList(), Icon::ChevronDown,
             {box.max.x - chevron * 0.55F, box.centre().y}, ui.theme.px(11), colours.muted);
    return picked;
}

}  // namespace glassbox::ui
