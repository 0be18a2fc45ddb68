#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>

namespace glassbox::ui {

struct Rect {
    ImVec2 min, max;

    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 size() const { return {width(), height()}; }
    ImVec2 centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
    bool empty() const { return width() <= 0 || height() <= 0; }
};

struct Control {
    std::string name;
    Rect rect;
    Rect visible;  ///< What scrolling and clipping leave of it; may be empty.
    ImGuiID window = 0;
};

/// Where each control of this frame is. A control that edits a scene field has that field's name;
/// any other is "PANEL.WHAT", such as "geometry.add_vertex" or "picture.vertex.2".
/// The shell draws spotlights and findings' outlines from it, and scrolls to what is revealed.
class FieldRegistry {
public:
    /// Registers ImGui's last item.
    void add(std::string_view name);
    /// Registers something drawn by hand in the current window.
    void add(std::string_view name, Rect rect);

    /// The first control of that name that can be seen, else the first of that name.
    std::optional<Control> find(std::string_view name) const;
    /// In the order drawn.
    const std::vector<Control>& controls() const { return controls_; }

    void clear() {
        controls_.clear();
        typing = {};
    }

    /// How the typing in a number field stands.
    struct Typing {
        std::string refusal;     ///< Why its text is no value.
        bool takenBack = false;  ///< What it has changed so far is to be undone in this frame.
    } typing;

private:
    std::vector<Control> controls_;
};

}  // namespace glassbox::ui
