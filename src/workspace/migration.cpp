#include "workspace/migration.h"

#include <algorithm>
#include <map>

#include <toml++/toml.h>

#include "format/scene_file.h"
#include "workspace/crash_guard.h"
#include "workspace/version.h"

// Format 1 has progress.toml, and for each step work/LESSON/STEP.toml with STEP.answer.toml,
// STEP.displaced.toml, STEP.earlier.toml and STEP.compiling beside it. Any of these may also be
// kept/NUMBER.NAME, with dots for its slashes.

namespace glassbox {
namespace {

constexpr const char* kOldProgress = "progress.toml";
constexpr std::string_view kOldHeader = "# Saved by Glassbox. Started from scene ";

/// Format 1 has no dates. These put a step's files in order, before all that has one.
constexpr std::int64_t kKeptTime = 1, kAnswerTime = 2, kUneditedTime = 3, kPresentTime = 4;

struct OldFile {
    std::string name, text;

    std::string_view scene() const {
        return std::string_view(text).substr(text.starts_with(kOldHeader) ? text.find('\n') + 1
                                                                          : 0);
    }
    std::string start() const {
        return text.starts_with(kOldHeader) ? text.substr(kOldHeader.size(), 8) : "";
    }
};

struct OldStep {
    std::optional<OldFile> present, answer, crashMark;
    std::vector<OldFile> earlier;
    StepProgress progress;
};

bool isOldName(const std::string& name) {
    return name == kOldProgress || name.starts_with("kept/") ||
           (name.starts_with("work/") && std::ranges::count(name, '/') == 2);
}

std::vector<std::string> partsOfName(std::string_view name) {
    std::vector<std::string> parts(1);
    for (const char c : name) {
        if (c == '.' || c == '/') {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

std::optional<Slot> slotOfKey(const std::string& lesson, const std::string& step) {
    const Slot slot{std::string(kFirstNotebook), lesson, step};
    return parseVersionName(Version{.slot = slot}.fileName()) ? std::optional(slot) : std::nullopt;
}

/// Returns whether the file is a step's.
bool sortIntoSteps(const OldFile& file, std::map<Slot, OldStep>& steps) {
    std::vector<std::string> parts = partsOfName(file.name);
    const bool kept = parts[0] == "kept" && parts.size() > 2;
    if (kept) parts.erase(parts.begin(), parts.begin() + 2);
    const std::optional<Slot> slot =
        parts[0] == "work" && parts.size() > 3 ? slotOfKey(parts[1], parts[2]) : std::nullopt;
    if (!slot) return false;
    OldStep& step = steps[*slot];
    if (!kept && parts[3] == "toml") {
        step.present = file;
    } else if (!kept && parts[3] == "answer") {
        step.answer = file;
    } else if (parts[3] == "compiling") {
        step.crashMark = file;
    } else {
        step.earlier.push_back(file);
    }
    return true;
}

/// Returns whether it could be read.
bool readOldProgress(const OldFile& file, std::map<Slot, OldStep>& steps) {
    try {
        for (const auto& [key, node] : toml::parse(file.text)) {
            const std::vector<std::string> parts = partsOfName(key.str());
            const std::optional<Slot> slot = slotOfKey(parts.front(), parts.back());
            if (!slot) continue;
            const toml::node_view step(node);
            const bool shown = step["shown"].value_or(false);
            steps[*slot].progress = {step["passed"].value_or(false), step["hints"].value_or(0U),
                                     shown, shown, step["revealed"].value_or(false)};
        }
        return true;
    } catch (const toml::parse_error&) {
        return false;
    }
}

void storeOld(Storage& storage, Version version, const OldFile& file,
              std::vector<std::string> replaced) {
    version.start = file.start();
    version.scene = file.name.empty() ? "" : fingerprintOf(file.scene());
    version.salt = fingerprintOf(file.name + file.text);
    storage.write(version.fileName(), formatHeader(version).append(file.scene()),
                  std::move(replaced));
}

void migrateCrashMark(Storage& storage, const OldStep& step) {
    try {
        if (step.present) storage.write(crashMarkOf(parseScene(step.present->text).programs), "");
    } catch (const FileError&) {
        return;  // A scene that cannot be read is never compiled.
    }
}

void migrateStep(Storage& storage, const Slot& slot, const OldStep& step) {
    if (step.crashMark) {
        migrateCrashMark(storage, step);
        storage.remove(step.crashMark->name);
    }
    const bool presentIsAnswer =
        step.present && step.answer && step.present->scene() == step.answer->scene();
    StepProgress progress = step.progress;
    progress.passed = step.present && (step.answer ? presentIsAnswer : progress.passed);
    if (step.present) {
        std::vector<std::string> replaced{step.present->name};
        if (presentIsAnswer) replaced.push_back(step.answer->name);
        storeOld(storage, {.slot = slot, .time = kPresentTime, .progress = progress}, *step.present,
                 replaced);
    } else if (step.answer || !step.earlier.empty() || progress.hints > 0 || progress.shown) {
        storeOld(storage, {.slot = slot, .time = kUneditedTime, .progress = progress}, {}, {});
    }
    if (step.answer && !presentIsAnswer) {
        storeOld(storage,
                 {.slot = slot,
                  .time = kAnswerTime,
                  .progress = {.passed = true},
                  .aside = Aside::Answer},
                 *step.answer, {step.answer->name});
    }
    for (const OldFile& file : step.earlier) {
        // Whether it came from "Show me" was not noted, so it is held to the step's own record.
        storeOld(storage,
                 {.slot = slot,
                  .time = kKeptTime,
                  .progress = {.shown = progress.shown},
                  .aside = Aside::Earlier},
                 file, {file.name});
    }
}

}  // namespace

void migrateSavedWork(Storage& storage) {
    std::vector<std::string> names;
    std::ranges::copy_if(storage.names(), std::back_inserter(names), isOldName);
    std::map<Slot, OldStep> steps;
    bool hasProgress = false;
    for (const std::string& name : names) {
        std::optional<std::string> text;
        try {
            text = storage.read(name);
        } catch (const FileError&) {
            continue;  // It stays, for a later start.
        }
        if (!text) continue;
        const OldFile file{name, std::move(*text)};
        const bool understood =
            name == kOldProgress ? readOldProgress(file, steps) : sortIntoSteps(file, steps);
        hasProgress |= understood && name == kOldProgress;
        if (understood) continue;
        // Without a header it is listed as damaged, and can be saved from there.
        const Version stray{.slot = {"kept", asFileName(""), "kept"},
                            .time = kKeptTime,
                            .salt = fingerprintOf(name + file.text)};
        storage.write(stray.fileName(), file.text, {name});
    }
    for (const auto& [slot, step] : steps) migrateStep(storage, slot, step);
    if (hasProgress && storage.failure().empty()) storage.remove(kOldProgress);
}

}  // namespace glassbox
