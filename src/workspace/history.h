#pragma once

#include <cstddef>
#include <vector>

#include "scene/scene.h"

namespace glassbox {

/// Snapshots of a scene, which share unchanged buffers and texels. When there are too many the
/// older ones go, but never the first: undoing everything always restores the start.
class History {
public:
    static constexpr std::size_t kMaxSnapshots = 200;
    static constexpr std::size_t kMaxBytes = std::size_t{48} << 20U;

    /// How a snapshot came about.
    struct Source {
        bool jump;   ///< It took the place of the one before, and is no edit of it.
        bool shown;  ///< It goes back to "Show me".
    };

    explicit History(Scene start);

    const Scene& current() const { return snapshots_[position_].scene; }
    /// What an undo would give. There must be one.
    const Scene& previous() const { return snapshots_[position_ - 1].scene; }
    Source source() const { return snapshots_[position_].source; }
    std::size_t size() const { return snapshots_.size(); }
    bool canUndo() const { return position_ > 0; }
    bool canRedo() const { return position_ + 1 < snapshots_.size(); }
    bool redoJumps() const { return canRedo() && snapshots_[position_ + 1].source.jump; }

    /// Adds an undo step, and forgets what could be redone.
    void push(Scene scene, Source source = {});
    /// Changes the step that push() has just added.
    void amend(Scene scene);
    /// Forgets the newest step if it has come back to where it began.
    void dropIfUnchanged();
    void undo();
    void redo();
    /// Lets the older snapshots go until `count` are left.
    void trim(std::size_t count);

private:
    struct Snapshot {
        Scene scene;
        Source source{};
    };
    std::size_t bytesHeld() const;

    std::vector<Snapshot> snapshots_;
    std::size_t position_ = 0;
};

}  // namespace glassbox
