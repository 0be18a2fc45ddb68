#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "ui/panel.h"

namespace glassbox::ui {

// The boxes, tabs and dividers that the shell puts content in.

/// A child window over `rect` until the end of the scope. Tab goes in and out of it freely.
class PaneScope {
public:
    PaneScope(const char* id, Rect rect, ImVec2 padding, ImGuiWindowFlags flags = 0);
    ~PaneScope() { ImGui::EndChild(); }
    PaneScope(const PaneScope&) = delete;
    PaneScope& operator=(const PaneScope&) = delete;
};

inline constexpr ImGuiWindowFlags kUnscrolled =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// Until the end of the scope, items make one group that starts at `corner` and wraps at `right`.
class InsetScope {
public:
    InsetScope(ImVec2 corner, float right);
    ~InsetScope();
    InsetScope(const InsetScope&) = delete;
    InsetScope& operator=(const InsetScope&) = delete;

private:
    float oldRight_;
};

/// A rounded box around what is drawn until the end of the scope, as wide as there is room.
class CardScope {
public:
    /// Without a tone it is a plain card.
    explicit CardScope(const Ui& ui, const Tone* tone = nullptr);
    ~CardScope();
    CardScope(const CardScope&) = delete;
    CardScope& operator=(const CardScope&) = delete;

private:
    ImDrawListSplitter layers_;
    Rect box_;
    ImVec2 padding_;
    std::optional<InsetScope> inset_;
    ImU32 fill_, line_;
    float rounding_;
};

void cardTitle(const Ui& ui, std::string_view title, ImU32 colour = 0);

struct Tab {
    std::string name;  ///< Of its control.
    std::string_view title;
    bool open = false;
};

float tabRowHeight(const Ui& ui);
/// Underlined tabs within `width`. Those that do not fit go into a menu, registered as
/// "more.NAME". Returns the one that was clicked.
std::optional<std::size_t> tabRow(const Ui& ui, std::string_view name, std::span<const Tab> tabs,
                                  float width);

/// A line between panes. If it is being dragged, returns where to, along the other axis.
std::optional<float> splitter(const Ui& ui, const char* name, ImVec2 from, ImVec2 to, bool movable);

}  // namespace glassbox::ui
