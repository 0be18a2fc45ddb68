#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "workspace/saved_work.h"
#include "workspace/settings.h"
#include "workspace/step_work.h"

namespace glassbox {

/// Holds the work of the steps that were opened, and keeps it in step with storage in both
/// directions. Nothing here throws.
class Autosave {
public:
    explicit Autosave(Storage& storage);

    SavedWork& saved() { return saved_; }
    const SavedWork& saved() const { return saved_; }
    Settings& settings() { return settings_; }
    const Settings& settings() const { return settings_; }

    /// The step's work as it now stands in storage. If the lesson has changed the step's scene
    /// since, it starts afresh. The reference stays valid until close().
    StepWork& open(std::string_view notebook, const std::shared_ptr<const Lesson>& lesson,
                   std::size_t step);
    /// The same for a scene of the Sandbox.
    StepWork& openScene(std::string_view notebook);
    /// A new one that starts as `scene`.
    StepWork& addScene(Scene scene, std::string title, FileLink file);
    /// Makes the present scene the one that a reset goes back to.
    void restartFromHere(StepWork& work);
    /// Saves and forgets the work of some steps.
    void close(const std::function<bool(const StepWork&)>& which);

    /// Takes up what another window has saved. Returns whether the scene or the progress changed.
    bool follow(StepWork& work);
    void store(StepWork& work);
    /// Keeps the present scene in the list of work, whatever follows it.
    void setAside(StepWork& work, Aside why);
    /// Notes that the present scene has passed the exercise.
    void noteAnswer(StepWork& work);
    /// Notes that a version which once passed no longer does.
    void withdrawAnswer(StepWork& work, Version version);
    bool hasPassed(const Slot& slot) const;

    /// Saves half a second after a change. `now` is in seconds.
    void attend(double now);
    /// When attend() has something to do next.
    std::optional<double> due() const { return due_; }
    void save();
    /// Why work is still only in memory; empty if it is not.
    std::string failure() const { return saved_.storage().failure(); }

    /// Something that the user should know. What `lasts` stays until it has been read.
    struct Notice {
        std::string text;
        bool lasts = false;
    };
    void tell(std::string text, bool lasts = false) {
        notices_.push_back({std::move(text), lasts});
    }
    std::vector<Notice> takeNotices() { return std::exchange(notices_, {}); }

private:
    std::optional<Scene> readOrTell(const Version& version);
    void adopt(StepWork& work, const Version& latest);
    void adoptOrigin(StepWork& work);
    void storeOrigin(StepWork& work, const std::string& text);
    /// Of the Sandbox scenes that were only opened, the latest first.
    std::vector<Version> uneditedOrigins() const;
    /// Whether the version holds this work's scene as it was last saved.
    bool isBase(StepWork& work, const Version& version);
    std::vector<Version> absorbOutgrown(StepWork& work, Version& next);

    SavedWork saved_;
    Settings settings_, storedSettings_;
    std::map<Slot, StepWork> works_;
    std::optional<double> due_;
    std::vector<Notice> notices_;
};

}  // namespace glassbox
