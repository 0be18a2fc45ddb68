#include "workspace/saved_work.h"

#include <algorithm>
#include <chrono>

#include "format/scene_file.h"

namespace glassbox {

std::int64_t millisecondsNow() {
    using std::chrono::milliseconds, std::chrono::system_clock;
    return std::chrono::duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

const Version* SavedWork::find(const std::string& name) const {
    if (const auto known = headers_.find(name); known != headers_.end()) return &known->second;
    std::optional<Version> version = parseVersionName(name);
    if (!version) return nullptr;
    try {
        const std::optional<std::string> start = storage_->read(name, kHeaderBytes);
        if (!start) return nullptr;
        parseHeader(*start, *version);
    } catch (const FileError&) {
        version->damaged = true;
    }
    return &headers_.emplace(name, std::move(*version)).first->second;
}

std::vector<Version> SavedWork::versionsUnder(std::string_view prefix) const {
    const Storage::Names& names = storage_->names();
    if (headers_.size() > 2 * names.size()) {
        std::erase_if(headers_, [&](const auto& known) { return !names.contains(known.first); });
    }
    std::vector<Version> versions;
    for (auto name = names.lower_bound(prefix); name != names.end() && name->starts_with(prefix);
         ++name) {
        if (const Version* version = find(*name)) versions.push_back(*version);
    }
    std::ranges::reverse(versions);
    return versions;
}

std::optional<Version> SavedWork::latest(const Slot& slot) const {
    std::vector<Version> versions = versionsOf(slot);
    return versions.empty() ? std::nullopt : std::optional(std::move(versions.front()));
}

std::string SavedWork::textOf(const Version& version) const {
    std::optional<std::string> text = storage_->read(version.fileName());
    if (!text) throw FileError({"Your work"}, "Another window has just changed or deleted this.");
    return std::move(*text);
}

Scene SavedWork::sceneOf(const Version& version) const {
    return parseScene(textOf(version), storage_->locate(version.fileName()));
}

Version SavedWork::add(Version version, std::string_view scene, std::span<const Version> replaced) {
    // The clock may have been put back, or be that of another computer.
    const std::optional<Version> before = latest(version.slot);
    version.time = std::max(millisecondsNow(), before ? before->time + 1 : 0);
    version.salt = newNotebookId();
    version.scene = scene.empty() ? "" : fingerprintOf(scene);
    std::vector<std::string> names;
    for (const Version& old : replaced) names.push_back(old.fileName());
    storage_->write(version.fileName(), formatHeader(version).append(scene), std::move(names));
    return headers_[version.fileName()] = version;
}

std::optional<Version> SavedWork::relabel(Version changed) {
    const std::string old = changed.fileName();
    std::string text;
    try {
        text = textOf(changed);
    } catch (const FileError&) {
        return std::nullopt;
    }
    // Extending the salt's first part keeps the order among versions of one time.
    changed.salt = changed.salt.substr(0, changed.salt.find('_')) + '_' + newNotebookId();
    storage_->write(changed.fileName(), formatHeader(changed).append(bodyOf(text)), {old});
    return headers_[changed.fileName()] = changed;
}

Version SavedWork::coverOf(const Slot& slot) const {
    return latest(slot.cover()).value_or(Version{.slot = slot.cover()});
}

Version SavedWork::currentCover(const std::string& lesson) const {
    Version current = coverOf({std::string(kFirstNotebook), lesson, ""});
    const std::string coverOfLesson = '.' + lesson + "..";
    for (const std::string& name : storage_->names()) {
        const Version* cover = name.find(coverOfLesson) == std::string::npos ? nullptr : find(name);
        if (cover && cover->takenUp > current.takenUp) current = coverOf(cover->slot);
    }
    return current;
}

void SavedWork::storeCover(Version cover) {
    const std::vector<Version> old = versionsOf(cover.slot);
    cover.damaged = false;
    add(std::move(cover), {}, old);
}

void SavedWork::takeUp(const Slot& slot) {
    Version cover = coverOf(slot);
    cover.takenUp = std::max(millisecondsNow(), currentCover(slot.lesson).takenUp + 1);
    storeCover(std::move(cover));
}

}  // namespace glassbox
