#pragma once

#include <functional>
#include <vector>

#include "ui/panel.h"
#include "ui/shell/desk.h"

namespace glassbox::ui {

/// Collects what is asked for during the UI pass, and does it afterwards.
class EditQueue final : public Edits {
public:
    explicit EditQueue(const Desk& desk) : desk_(desk) {}

    /// For the shell's own commands, which follow the edits: a value typed in one step can never
    /// land in the next.
    void later(std::function<void(const Desk&)> command);

    void applyEdits();
    void dropEdits() { edits_.clear(); }
    void applyCommands();
    /// Whether another frame was asked for since the last call.
    bool takeFrameRequest();

    void change(std::function<void(Scene&)> edit) override;
    bool wouldSolve(std::string_view name, const std::function<void(Scene&)>& edit) override {
        return desk_.workspace.wouldSolve(name, edit);
    }
    void hover(Selection what) override { hovered_ = what; }
    void select(Selection what) override;
    void chooseItem(std::optional<ItemId> item) override;
    void choosePixel(std::optional<glm::ivec2> pixel) override;
    void setTime(double seconds) override;
    void setPlaying(bool playing) override;
    void setCallCursor(std::optional<std::size_t> calls) override;
    void setPrimitiveLimit(std::optional<PrimitiveLimit> limit) override;
    void isolate(std::optional<ItemId> item) override;
    void setOverlays(const Overlays& overlays) override;
    void setPictureSize(Size size) override;
    void setProfile(Profile profile) override;
    void reveal(Field field) override;
    void openPanel(std::string_view id) override;
    void notify(std::string message) override;
    void saveFile(std::string suggestedName, std::string contents) override;
    void requestFrame() override { frameRequested_ = true; }

private:
    void look(std::function<void(Viewing&)> change);
    /// Whatever goes wrong becomes a message.
    void runEach(std::vector<std::function<void(const Desk&)>>& queue);

    Desk desk_;
    std::vector<std::function<void(const Desk&)>> edits_, commands_;
    Selection hovered_;
    bool frameRequested_ = false;
};

/// What the shell's own parts are given. They too change nothing but through the queue.
struct ShellContext : Context {
    const Desk& desk;
    EditQueue& queue;
};

}  // namespace glassbox::ui
