#include "ui/shell/frames.h"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

#include "ui/widgets/buttons.h"

namespace glassbox::ui {
namespace {

float tabWidth(const Ui& ui, const Tab& tab) {
    // Measured in bold, so that tabs keep their places when another is opened.
    const FontScope font(ui.theme, Font::Bold);
    return std::ceil(textWidth(tab.title) + ui.theme.px(10));
}

bool drawTab(const Ui& ui, const Tab& tab) {
    const Palette& colours = ui.theme.colours();
    const bool pressed = ImGui::InvisibleButton(
        tab.name.c_str(), {tabWidth(ui, tab), ImGui::GetFrameHeight()}, ImGuiButtonFlags_EnableNav);
    ui.fields.add(tab.name);
    const Rect box = lastItemRect();
    const FontScope font(ui.theme, tab.open ? Font::Bold : Font::Text);
    drawTextIn(box, tab.title, tab.open || ImGui::IsItemHovered() ? colours.text : colours.muted,
               0.5F);
    if (tab.open) {
        const float inset = ui.theme.px(5);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {box.min.x + inset, box.max.y - ui.theme.px(1)},
            {box.max.x - inset, box.max.y + ui.theme.px(1.5F)}, colours.accent);
    }
    return pressed;
}

}  // namespace

PaneScope::PaneScope(const char* id, Rect rect, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetCursorScreenPos(rect.min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImTrunc(padding));
    ImGui::BeginChild(id, {std::max(1.0F, rect.width()), std::max(1.0F, rect.height())},
                      ImGuiChildFlags_AlwaysUseWindowPadding | ImGuiChildFlags_NavFlattened, flags);
    ImGui::PopStyleVar();
}

InsetScope::InsetScope(ImVec2 corner, float right)
    : oldRight_(ImGui::GetCurrentWindow()->ContentRegionRect.Max.x) {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    window.ContentRegionRect.Max.x = window.WorkRect.Max.x = right;
    ImGui::SetCursorScreenPos(corner);
    ImGui::BeginGroup();
}

InsetScope::~InsetScope() {
    ImGui::EndGroup();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    window.ContentRegionRect.Max.x = window.WorkRect.Max.x = oldRight_;
}

CardScope::CardScope(const Ui& ui, const Tone* tone)
    : box_{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos()},
      padding_(ui.theme.px(10, 8)),
      fill_(tone ? tone->fill : ui.theme.colours().surface),
      line_(tone ? tone->line : ui.theme.colours().border),
      rounding_(ui.theme.px(7)) {
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    box_.max.x += ImGui::GetContentRegionAvail().x;
    // The box's height is known only at the end, but it must be drawn first.
    layers_.Split(window.DrawList, 2);
    layers_.SetCurrentChannel(window.DrawList, 1);
    inset_.emplace(ImVec2(box_.min.x + padding_.x, box_.min.y + padding_.y),
                   box_.max.x - padding_.x);
}

CardScope::~CardScope() {
    inset_.reset();
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    box_.max.y = ImGui::GetItemRectMax().y + padding_.y;
    layers_.SetCurrentChannel(window.DrawList, 0);
    window.DrawList->AddRectFilled(box_.min, box_.max, fill_, rounding_);
    window.DrawList->AddRect(box_.min, box_.max, line_, rounding_);
    layers_.Merge(window.DrawList);
    ImGui::SetCursorScreenPos(box_.min);
    ImGui::Dummy(box_.size());
}

void cardTitle(const Ui& ui, std::string_view title, ImU32 colour) {
    const FontScope font(ui.theme, Font::Bold);
    paragraph(title, colour);
}

float tabRowHeight(const Ui& ui) { return ImGui::GetFrameHeight() + std::round(ui.theme.px(8)); }

std::optional<std::size_t> tabRow(const Ui& ui, std::string_view name, std::span<const Tab> tabs,
                                  float width) {
    float all = 0, open = 0;
    for (const Tab& tab : tabs) {
        all += tabWidth(ui, tab);
        if (tab.open) open += tabWidth(ui, tab);
    }
    float room = (all > width ? width - ImGui::GetFrameHeight() : all + 1) - open;

    std::optional<std::size_t> clicked;
    std::vector<std::size_t> overflow;
    for (std::size_t i = 0; i < tabs.size(); ++i) {
        if (!tabs[i].open) room -= tabWidth(ui, tabs[i]);
        if (!tabs[i].open && room < 0) {
            overflow.push_back(i);
            continue;
        }
        if (drawTab(ui, tabs[i])) clicked = i;
        ImGui::SameLine(0, 0);
    }
    if (!overflow.empty()) {
        if (beginMenuButton(
                ui, "more." + std::string(name), {},
                {.kind = ButtonKind::Quiet, .icon = Icon::More, .tip = "More panels"})) {
            for (const std::size_t i : overflow) {
                if (menuItem(ui, tabs[i].name, tabs[i].title)) clicked = i;
            }
            ImGui::EndPopup();
        }
    } else {
        ImGui::Dummy({0, ImGui::GetFrameHeight()});
    }
    return clicked;
}

std::optional<float> splitter(const Ui& ui, const char* name, ImVec2 from, ImVec2 to,
                              bool movable) {
    const bool upright = from.x == to.x;
    bool hovered = false, held = false;
    if (movable) {
        ImRect grip(from, to);
        grip.Expand(upright ? ui.theme.px(3, 0) : ui.theme.px(0, 3));
        const ImGuiID id = ImGui::GetID(name);
        ImGui::ItemAdd(grip, id, nullptr, ImGuiItemFlags_NoNav);
        ImGui::ButtonBehavior(grip, id, &hovered, &held, ImGuiButtonFlags_FlattenChildren);
        ui.fields.add(name);
    }
    if (hovered || held) {
        ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    const Palette& colours = ui.theme.colours();
    const float thickness = hovered || held ? 2 : 1;
    ImGui::GetWindowDrawList()->AddRectFilled(
        from, {to.x + (upright ? thickness : 0), to.y + (upright ? 0 : thickness)},
        hovered || held ? colours.accent : faded(colours.border, 0.8F));
    if (!held || !ImGui::IsMouseDragging(0, 1) || !ImGui::IsMousePosValid()) return std::nullopt;
    return upright ? ImGui::GetMousePos().x : ImGui::GetMousePos().y;
}

}  // namespace glassbox::ui
