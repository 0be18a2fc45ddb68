#include "ui/widgets/text.h"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

namespace glassbox::ui {
namespace {

float roomAfterLastItem() {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    return right - ImGui::GetItemRectMax().x - ImGui::GetStyle().ItemSpacing.x;
}

}  // namespace

float textWidth(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

float smallTextPx(const Theme& theme, float length) {
    return std::floor(length * theme.fontSize(kSmallText) / std::round(16 * kSmallText));
}

void label(std::string_view text, ImU32 colour) {
    if (colour != 0) ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    if (colour != 0) ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 colour) {
    // Not ImGui's own edge, which in a window that scrolls sideways never comes back in.
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() +
                           std::max(ImGui::GetContentRegionAvail().x, 1.0F));
    label(text, colour);
    ImGui::PopTextWrapPos();
}

void caption(const Ui& ui, std::string_view text) {
    const FontScope font(ui.theme, Font::Text, kSmallText);
    paragraph(text, ui.theme.colours().muted);
}

void sectionHeading(const Ui& ui, std::string_view title) {
    if (ImGui::GetCursorScreenPos().y > ImGui::GetCurrentWindow()->DC.CursorStartPos.y) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.theme.px(6));
    }
    const FontScope font(ui.theme, Font::Bold);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::AlignTextToFramePadding();
    label(title);
    ui.fields.add(kSectionMark, {corner, ImGui::GetItemRectMax()});
}

void tooltip(const Ui& ui, std::string_view text) {
    // Someone who clicks a button again and again has read its tip.
    const ImGuiIO& io = ImGui::GetIO();
    const bool restsAfterClick = std::abs(io.MousePos.x - io.MouseClickedPos[0].x) +
                                     std::abs(io.MousePos.y - io.MouseClickedPos[0].y) <
                                 ui.theme.px(3);
    if (text.empty() || ImGui::IsAnyItemActive() || restsAfterClick) return;
    if (!ImGui::BeginItemTooltip()) return;
    {
        const FontScope font(ui.theme, Font::Text, kSmallText);
        ImGui::PushTextWrapPos(ui.theme.px(320));
        label(inWordsOf(ui.profile, text), ui.theme.colours().text);
        ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
}

void drawTextIn(Rect box, std::string_view text, ImU32 colour, float align) {
    if (text.empty()) return;
    const float spare = std::max(0.0F, box.width() - textWidth(text));
    const ImVec2 start(std::floor(box.min.x + spare * align),
                       std::floor(box.centre().y - ImGui::GetFontSize() / 2));
    const ImVec2 end(box.max.x + 1, start.y + ImGui::GetFontSize() + 2);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start, end, end.x, text.data(),
                              text.data() + text.size(), nullptr);
    ImGui::PopStyleColor();
}

void sameLineIfFits(float width) {
    if (width <= roomAfterLastItem()) ImGui::SameLine();
}

void alignRightIfFits(float width) {
    const float spare = roomAfterLastItem() - width;
    if (spare >= 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.x + spare);
}

std::string withEdgeMarked(std::string words, double number) {
    if (std::abs(number) > 1 && (words == "1" || words == "-1")) {
        words.insert(0, number > 0 ? ">" : "<");
    }
    return words;
}

}  // namespace glassbox::ui
