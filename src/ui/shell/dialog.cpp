#include "ui/shell/dialog.h"

#include <algorithm>
#include <string>

#include <imgui_internal.h>

#include "ui/widgets/buttons.h"

namespace glassbox::ui {
namespace {

void alignButtonsRight(float width) {
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

}  // namespace

bool pressedInDialog(ImGuiKey key) {
    return !ImGui::IsWindowAppearing() &&
           ImGui::IsKeyPressed(key, ImGuiInputFlags_None, ImGuiKeyOwner_Any);
}

bool beginDialog(const Ui& ui, const char* id, std::string_view title, float width, bool wanted) {
    if (wanted && !ImGui::IsPopupOpen(id) && !ImGui::GetTopMostPopupModal()) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return false;

    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = ui.theme.px(12);
    width = std::max(1.0F, std::min(ui.theme.px(width), screen.x - margin));
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(1.0F, screen.y - margin)});
    if (!ImGui::BeginPopupModal(id, nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                                    ImGuiWindowFlags_NoMove)) {
        return false;
    }
    if (!wanted) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        return false;
    }
    const FontScope font(ui.theme, Font::Bold, 1.15F);
    paragraph(title);
    ImGui::Spacing();
    return true;
}

DialogAnswer dialogButtons(const Ui& ui, std::string_view name, std::string_view verb,
                           bool enabled) {
    const std::string prefix(name);
    alignButtonsRight(buttonWidth(ui, "Cancel") + ImGui::GetStyle().ItemSpacing.x +
                      buttonWidth(ui, verb));
    const bool cancelled = button(ui, prefix + ".cancel", "Cancel");
    ImGui::SameLine();
    if (button(ui, prefix + ".accept", verb, {.kind = ButtonKind::Primary, .enabled = enabled})) {
        return DialogAnswer::Accept;
    }
    return cancelled || pressedInDialog(ImGuiKey_Escape) ? DialogAnswer::Cancel
                                                         : DialogAnswer::None;
}

bool closeButton(const Ui& ui, std::string_view name) {
    alignButtonsRight(buttonWidth(ui, "Close"));
    return button(ui, std::string(name) + ".close", "Close", {.kind = ButtonKind::Primary}) ||
           std::ranges::any_of(
               std::initializer_list<ImGuiKey>{ImGuiKey_Escape, ImGuiKey_Enter, ImGuiKey_PageDown,
                                               ImGuiKey_PageUp, ImGuiKey_F1},
               pressedInDialog);
}

}  // namespace glassbox::ui
