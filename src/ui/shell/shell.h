#pragma once

#include <filesystem>
#include <optional>

#include "ui/shell/documents.h"
#include "ui/shell/panes.h"
#include "ui/shell/work_dialog.h"

namespace glassbox::ui {

/// The whole user interface, for the current ImGui context. Times are in seconds.
class Shell {
public:
    /// Opens `start`, or else where the user was last. The references must outlive it.
    Shell(Catalog& catalog, Display& display, Host& host,
          const std::optional<Opened>& start = std::nullopt);

    /// Does what needs no frame: saving, and watching files and other windows. Returns whether a
    /// frame is due.
    bool attend(double now);
    /// For how long, without input, attend() need not be called; perhaps for ever.
    double rest(double now) const;
    /// From ImGui::NewFrame to ImGui::Render. Clear the window to background() and draw the result.
    void frame(double now, float contentScale = 1);
    glm::vec4 background() const;

    /// Files that came together. The user is told of any that cannot be opened.
    void openFiles(std::vector<std::filesystem::path> files);
    /// A file, LESSON[:STEP] or a share line, likewise.
    void openArgument(const std::string& argument);

    /// For a host whose storage needs no polling: another window may have changed it.
    void storageChanged() { nextWatch_ = 0; }

    Workspace& workspace() { return workspace_; }
    Screen& screen() { return screen_; }
    const Theme& theme() const { return theme_; }
    const FieldRegistry& fields() const { return fields_; }

private:
    /// How things stood before ImGui saw this frame's input.
    struct Before {
        ImGuiID active = 0;
        bool popup = false;
    };

    /// What decides which panes there are.
    struct Slide {
        std::uint64_t visit = 0;
        std::size_t stop = 0;
        bool revealed = false, presenting = false;
        bool operator==(const Slide&) const = default;
    };

    Slide slide() const;
    /// From ImGui::NewFrame until the edits are applied. Returns whether any panel was drawn.
    bool pass(float contentScale);
    void applyTheme(float contentScale);
    void followWorkspace();
    ShellContext context();
    /// Returns whether it cancelled a gesture.
    bool handleEscape(const Before& before);
    void drawInterface();
    void applyRequests(const Before& before, bool cancelled);
    void drawLate();
    void scheduleFrames(bool changed, bool input);
    bool needsWatching() const;
    void watch(double now);
    std::optional<double> nextTimer() const;

    Host* host_;
    Workspace workspace_;
    Screen screen_;
    Documents documents_;
    Desk desk_;
    EditQueue queue_;
    Theme theme_;
    FieldRegistry fields_;
    Panes panes_;
    WorkDialog workDialog_;

    Slide staged_;
    std::optional<Slide> shown_;
    bool fullScreen_ = false;
    Field faulty_;         ///< Of the first finding.
    std::string refusal_;  ///< Of the text in the number field that has the keyboard.
    ImVec2 displaySize_;
    int framesOwed_ = 1;
    std::optional<double> tooltipAt_;
    double nextWatch_ = 0;
    std::string saveFailure_, lessonMistake_;  ///< As last shown.
    bool sceneReplaced_ = false;               ///< From outside, since the last frame.
};

}  // namespace glassbox::ui
