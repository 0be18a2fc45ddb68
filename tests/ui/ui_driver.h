#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "platform/imgui_session.h"
#include "support/memory_storage.h"
#include "ui/shell/shell.h"

namespace glassbox::ui {

/// The real shell on a real GL context, worked by input events as a user would. Controls are
/// found by their names in the field registry; asking for one that is not there throws.
/// Only one can exist at a time.
class UiDriver {
public:
    static constexpr Size kProjector{1280, 720};

    /// `argument` is as on the command line; empty resumes. `storage` may outlast the driver.
    explicit UiDriver(std::string_view argument, Size size = kProjector,
                      Storage* storage = nullptr);
    /// Opens the scene in the Sandbox.
    explicit UiDriver(const Scene& scene, Size size = kProjector);

    /// Sixtieths of a second. Nothing reaches the framebuffer before screenshot().
    void frames(int count = 1);
    /// Frames until none is due, or a few if something keeps moving.
    void settle();
    /// Lets time pass without input. Returns how many frames the shell asked for.
    int wait(double seconds);
    void resize(Size size);

    /// Whether the control exists in this frame, even if it is scrolled out of sight.
    bool has(std::string_view name) const { return shell_.fields().find(name).has_value(); }
    /// What can be seen of it, after scrolling to it if need be.
    Rect rect(std::string_view name);

    // Each of these settles afterwards.
    void hover(ImVec2 point);
    void hover(std::string_view name) { hover(rect(name).centre()); }
    void click(ImVec2 point, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void click(std::string_view name) { click(rect(name).centre()); }
    /// Presses at `from` and moves to `to` in a few frames. The button stays down.
    void hold(ImVec2 from, ImVec2 to);
    void release();
    void drag(ImVec2 from, ImVec2 to);
    void drag(std::string_view name, ImVec2 by);
    /// Such as ImGuiKey_PageDown, or withCtrl(ImGuiKey_Z).
    void press(ImGuiKeyChord chord);
    void typeText(std::string_view text);
    /// Clicks a field, replaces its text and presses Enter.
    void type(std::string_view name, std::string_view text);
    /// Opens a drop-down list and clicks one of its lines.
    void choose(std::string_view name, std::string_view choice);
    /// Clicks a panel's tab, through the menu if it is there.
    void openPanel(std::string_view id);

    /// All the letters that the last frame drew, in that order, without spaces.
    static std::string letters();
    /// Whether the last frame drew these words, however they are spaced or wrapped.
    static bool shows(std::string words);

    /// The window as the last frame left it.
    Image screenshot();
    /// The part of it that a control covers.
    Image screenshot(std::string_view name);
    /// Writes NAME.png if the environment variable GLASSBOX_SCREENSHOTS names a folder.
    void keepScreenshot(std::string_view name);

    Shell& shell() { return shell_; }
    Workspace& workspace() { return shell_.workspace(); }
    const Scene& scene() { return workspace().scene(); }
    const Viewing& viewing() { return workspace().viewing(); }

    struct TestHost final : Host {
        Storage& storage() override { return outside ? *outside : own; }
        void setFullScreen(bool wanted) override { fullScreen = wanted; }
        std::filesystem::path homeFolder() const override { return home; }
        bool exchangesFiles() const override { return home.empty(); }
        void download(const std::string& name, std::string_view contents) override {
            downloads[name] = contents;
        }

        explicit TestHost(Storage* storage) : outside(storage) {}
        Storage* outside;
        MemoryStorage own;
        bool fullScreen = false;
        /// With one, files go through the shell's browser. Otherwise they end up in `downloads`.
        std::filesystem::path home;
        std::map<std::string, std::string> downloads;
    };
    TestHost& host() { return host_; }

private:
    void start(Size size);

    Display& display_;
    ImGuiSession imgui_;
    Catalog catalog_;
    TestHost host_;
    Shell shell_;
    Size size_;
    double now_ = 0, lastFrame_ = 0;
    std::string clipboard_;
};

constexpr ImGuiKeyChord withCtrl(ImGuiKey key) {
    return static_cast<ImGuiKeyChord>(key) | ImGuiMod_Ctrl;
}

constexpr ImGuiKeyChord withShift(ImGuiKey key) {
    return static_cast<ImGuiKeyChord>(key) | ImGuiMod_Shift;
}

}  // namespace glassbox::ui
