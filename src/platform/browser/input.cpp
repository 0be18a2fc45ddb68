#include "platform/browser/input.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include <emscripten/em_macros.h>
#include <imgui_internal.h>

#include "platform/browser/page.h"

// In input.js.
extern "C" {
bool inputIsApple();
const char* inputClipboard();
void inputSetClipboard(const char* text);
void inputOpenLink(const char* address);
void inputShow(const char* cursor, bool typing, float caretX, float caretY);
}

namespace glassbox::page {
namespace {

/// ImGui's own names for keys, which input.js sends.
ImGuiKey keyNamed(std::string_view name) {
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_GamepadStart; ++key) {
        if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(key)))
            return static_cast<ImGuiKey>(key);
    }
    return ImGuiKey_None;
}

const char* cssCursor(ImGuiMouseCursor cursor) {
    switch (cursor) {
        case ImGuiMouseCursor_None: return "none";
        case ImGuiMouseCursor_TextInput: return "text";
        case ImGuiMouseCursor_ResizeAll: return "move";
        case ImGuiMouseCursor_ResizeNS: return "ns-resize";
        case ImGuiMouseCursor_ResizeEW: return "ew-resize";
        case ImGuiMouseCursor_ResizeNESW: return "nesw-resize";
        case ImGuiMouseCursor_ResizeNWSE: return "nwse-resize";
        case ImGuiMouseCursor_Hand: return "pointer";
        case ImGuiMouseCursor_NotAllowed: return "not-allowed";
        default: return "default";
    }
}

/// The innermost of a window and those around it that can follow a finger's movement.
ImGuiWindow* paneWithRoom(ImGuiWindow* window, ImGuiAxis axis, float moved) {
    for (; window; window = window->ParentWindow) {
        const float scroll = window->Scroll[axis];
        const bool hasRoom = moved > 0 ? scroll > 0 : scroll < window->ScrollMax[axis];
        if (hasRoom && !(window->Flags & ImGuiWindowFlags_NoScrollWithMouse)) return window;
        if (!(window->Flags & ImGuiWindowFlags_ChildWindow)) break;
    }
    return nullptr;
}

/// A finger's press is kept from ImGui until it is known not to be a swipe, which scrolls and must
/// change nothing that it starts on.
class Finger {
public:
    void update(ImVec2 at, bool down) {
        if (down && state_ == State::Up) begin(at);
        if (state_ == State::Undecided) decide(at, down);
        if (state_ == State::Scrolling) scroll(at);
        if (state_ == State::Pressing) send(at, down);
        last_ = at;
        if (!down) state_ = State::Up;
    }

    bool isUndecided() const { return state_ == State::Undecided; }

    /// Holding still presses, so that a row can be dragged up or down.
    void wait() {
        constexpr double kHoldSeconds = 0.35;
        if (!isUndecided()) return;
        since_ = std::min(since_, ImGui::GetTime());
        if (ImGui::GetTime() > since_ + kHoldSeconds) press();
    }

private:
    enum class State : std::uint8_t { Up, Undecided, Scrolling, Pressing };

    static void send(ImVec2 at, bool down) {
        ImGuiIO& io = ImGui::GetIO();
        io.AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
        io.AddMousePosEvent(at.x, at.y);
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, down);
    }

    void begin(ImVec2 at) {
        start_ = last_ = at;
        since_ = std::numeric_limits<double>::infinity();
        state_ = State::Undecided;
        ImGui::FindHoveredWindowEx(at, true, &window_, nullptr);
        send(at, false);
    }

    void press() {
        state_ = State::Pressing;
        send(start_, true);
    }

    void decide(ImVec2 at, bool down) {
        const ImVec2 moved(at.x - start_.x, at.y - start_.y);
        if (down && std::hypot(moved.x, moved.y) < ImGui::GetIO().MouseDragThreshold) return;
        // Sideways is how a number is dragged, so that scrolls only from where there is no control.
        const bool vertical = std::abs(moved.y) > std::abs(moved.x);
        const bool scrolls =
            vertical
                ? paneWithRoom(window_, ImGuiAxis_Y, 1) || paneWithRoom(window_, ImGuiAxis_Y, -1)
                : ImGui::GetHoveredID() == 0 && paneWithRoom(window_, ImGuiAxis_X, moved.x);
        if (!down || !scrolls || isOnScrollBar()) return press();
        state_ = State::Scrolling;
        last_ = start_;
    }

    bool isOnScrollBar() const { return !window_->InnerRect.Contains(start_); }

    void scroll(ImVec2 at) {
        for (const ImGuiAxis axis : {ImGuiAxis_X, ImGuiAxis_Y}) {
            const float moved = at[axis] - last_[axis];
            ImGuiWindow* pane = paneWithRoom(window_, axis, moved);
            if (!pane) continue;
            // Several moves may come between two frames.
            const bool pending = pane->ScrollTarget[axis] != FLT_MAX;
            const float to = (pending ? pane->ScrollTarget[axis] : pane->Scroll[axis]) - moved;
            (axis == ImGuiAxis_X ? ImGui::SetScrollX(pane, to) : ImGui::SetScrollY(pane, to));
        }
        // An event asks for a frame, and this place keeps tooltips away.
        ImGui::GetIO().AddMousePosEvent(-1, -std::abs(at.y) - 1);
    }

    State state_ = State::Up;
    ImVec2 start_, last_;
    double since_ = 0;
    ImGuiWindow* window_ = nullptr;
};

Finger finger;

ImGuiIO* listeningIo() { return ImGui::GetCurrentContext() ? &ImGui::GetIO() : nullptr; }

}  // namespace

void connectInput() {
    finger = {};
    ImGuiIO& io = ImGui::GetIO();
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
    io.ConfigMacOSXBehaviors = inputIsApple();
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) { return inputClipboard(); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
        inputSetClipboard(text);
    };
    platform.Platform_OpenInShellFn = [](ImGuiContext*, const char* address) {
        inputOpenLink(address);
        return true;
    };
}

bool hasInput() {
    return finger.isUndecided() || !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

void beginInputFrame(float secondsSinceLast) {
    ImGuiIO& io = ImGui::GetIO();
    // Browsers round their clocks, and ImGui refuses a frame that took no time.
    io.DeltaTime = std::max(secondsSinceLast, 1e-4F);
    io.MouseDragThreshold = io.MouseDoubleClickMaxDist = 6 * pixelRatio();
}

void endInputFrame() {
    finger.wait();
    const ImGuiPlatformImeData& caret = ImGui::GetCurrentContext()->PlatformImeData;
    inputShow(cssCursor(ImGui::GetMouseCursor()), caret.WantTextInput, caret.InputPos.x,
              caret.InputPos.y);
}

// Called by input.js.
extern "C" {

EMSCRIPTEN_KEEPALIVE void onPointer(float x, float y, bool touch, unsigned buttons) {
    ImGuiIO* io = listeningIo();
    if (!io) return;
    if (touch) return finger.update({x, y}, (buttons & 1U) != 0);
    io->AddMouseSourceEvent(ImGuiMouseSource_Mouse);
    io->AddMousePosEvent(x, y);
    // The page numbers them as ImGui does: left, right, middle.
    for (unsigned button = 0; button < 3; ++button) {
        io->AddMouseButtonEvent(static_cast<int>(button), (buttons >> button & 1U) != 0);
    }
}

EMSCRIPTEN_KEEPALIVE void onPointerLeft() {
    if (ImGuiIO* io = listeningIo()) io->AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

EMSCRIPTEN_KEEPALIVE void onWheel(float x, float y) {
    if (ImGuiIO* io = listeningIo()) io->AddMouseWheelEvent(x, y);
}

EMSCRIPTEN_KEEPALIVE void onModifiers(bool control, bool shift, bool alt, bool meta) {
    ImGuiIO* io = listeningIo();
    if (!io) return;
    io->AddKeyEvent(ImGuiMod_Ctrl, control);
    io->AddKeyEvent(ImGuiMod_Shift, shift);
    io->AddKeyEvent(ImGuiMod_Alt, alt);
    io->AddKeyEvent(ImGuiMod_Super, meta);
}

EMSCRIPTEN_KEEPALIVE void onKey(const char* name, bool down) {
    if (ImGuiIO* io = listeningIo()) io->AddKeyEvent(keyNamed(name), down);
}

EMSCRIPTEN_KEEPALIVE void onText(const char* text) {
    if (ImGuiIO* io = listeningIo()) io->AddInputCharactersUTF8(text);
}

EMSCRIPTEN_KEEPALIVE void onFocus(bool focused) {
    if (ImGuiIO* io = listeningIo()) io->AddFocusEvent(focused);
}

}  // extern "C"

}  // namespace glassbox::page
