#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "workspace/storage.h"
#include "workspace/version.h"

namespace glassbox {

/// The versions in storage. No file is ever changed: a save adds one, and removes only those that
/// it was made from. So two windows need no lock, and whatever nobody built on is still there.
class SavedWork {
public:
    explicit SavedWork(Storage& storage) : storage_(&storage) {}

    Storage& storage() const { return *storage_; }

    /// Those whose names start so, the latest of each slot first.
    std::vector<Version> versionsUnder(std::string_view prefix) const;
    std::vector<Version> versionsOf(const Slot& slot) const { return versionsUnder(slot.prefix()); }
    std::optional<Version> latest(const Slot& slot) const;

    /// All of its file. Throws FileError, also if another window has just replaced it.
    std::string textOf(const Version& version) const;
    Scene sceneOf(const Version& version) const;

    /// Stores it as the latest of its slot. `scene` is a scene file's text, or empty.
    Version add(Version version, std::string_view scene, std::span<const Version> replaced = {});
    /// Stores a changed header, in the same place in the order. Nothing if the version is gone.
    std::optional<Version> relabel(Version changed);

    /// The cover of the notebook that a lesson goes on in.
    Version currentCover(const std::string& lesson) const;
    /// An empty one if the notebook has none yet.
    Version coverOf(const Slot& slot) const;
    void storeCover(Version cover);
    /// Makes the lesson go on in this notebook.
    void takeUp(const Slot& slot);

private:
    const Version* find(const std::string& name) const;

    Storage* storage_;
    mutable std::map<std::string, Version, std::less<>> headers_;
};

std::int64_t millisecondsNow();

}  // namespace glassbox
