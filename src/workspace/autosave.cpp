#include "workspace/autosave.h"

#include <algorithm>

#include <fmt/format.h>

#include "course/catalog.h"
#include "format/scene_file.h"
#include "workspace/migration.h"

namespace glassbox {
namespace {

constexpr double kSaveDelay = 0.5;
constexpr double kRetryDelay = 5;
constexpr const char* kSettingsFile = "settings.toml";
/// Of the scenes that were opened and never edited, so many stay in the list.
constexpr std::size_t kUneditedKept = 10;

const std::string& startMark(StepWork& work) {
    if (work.startMark.empty()) work.startMark = startMarkOf(work.step().scene);
    return work.startMark;
}

/// A scene of the Sandbox stands on its own.
bool fitsLesson(StepWork& work, const Version& version) {
    return work.slot.inSandbox() || version.scene.empty() || version.start == startMark(work);
}

void startFrom(StepWork& work, Scene scene) {
    work.lesson = sandboxLesson(std::move(scene));
    work.startMark.clear();
}

}  // namespace

Autosave::Autosave(Storage& storage) : saved_(storage) {
    storage.refresh();
    migrateSavedWork(storage);
    try {
        if (const auto text = storage.read(kSettingsFile)) settings_ = parseSettings(*text);
    } catch (const FileError& damage) {
        tell("The settings could not be read, and start afresh: " + damage.cause, true);
    }
    storedSettings_ = settings_;
}

StepWork& Autosave::open(std::string_view notebook, const std::shared_ptr<const Lesson>& lesson,
                         std::size_t step) {
    StepWork& work =
        works_.try_emplace(slotOf(notebook, *lesson, lesson->steps[step]), notebook, lesson, step)
            .first->second;
    if (work.lesson != lesson && work.step().scene == lesson->steps[step].scene && work.edited()) {
        work.lesson = lesson;
        work.index = step;
        work.stop = 0;
        work.choice.reset();
    } else if (work.lesson != lesson) {
        store(work);
        work = StepWork(notebook, lesson, step);
    }
    follow(work);
    return work;
}

StepWork& Autosave::openScene(std::string_view notebook) {
    const Slot slot = sandboxSlot(notebook);
    auto work = works_.find(slot);
    if (work == works_.end()) {
        const std::optional<Version> origin = saved_.latest(slot.origin());
        const std::optional<Scene> start = origin ? readOrTell(*origin) : std::nullopt;
        work = works_.try_emplace(slot, notebook, sandboxLesson(start ? *start : sandboxScene()), 0)
                   .first;
        if (start) {
            work->second.title = origin->title;
            work->second.file = origin->file;
            work->second.startMark = origin->start;
        }
    }
    follow(work->second);
    return work->second;
}

StepWork& Autosave::addScene(Scene scene, std::string title, FileLink file) {
    const std::string text = formatScene(scene), fingerprint = fingerprintOf(text);
    saved_.storage().refresh();
    std::vector<Version> unedited = uneditedOrigins();
    const auto same = std::ranges::find(unedited, fingerprint, &Version::scene);
    const std::string notebook = same == unedited.end() ? newNotebookId() : same->slot.notebook;
    if (same != unedited.end()) unedited.erase(same);
    for (std::size_t i = kUneditedKept - 1; i < unedited.size(); ++i)
        saved_.storage().remove(unedited[i].fileName());

    StepWork& work =
        works_.try_emplace(sandboxSlot(notebook), notebook, sandboxLesson(std::move(scene)), 0)
            .first->second;
    work.title = std::move(title);
    work.file = std::move(file);
    storeOrigin(work, text);
    return work;
}

void Autosave::restartFromHere(StepWork& work) {
    startFrom(work, work.history.current());
    storeOrigin(work, formatScene(work.step().scene));
}

void Autosave::storeOrigin(StepWork& work, const std::string& text) {
    work.startMark = fingerprintOf(text);
    const Slot slot = work.slot.origin();
    saved_.add({.slot = slot, .title = work.title, .start = work.startMark, .file = work.file},
               text, saved_.versionsOf(slot));
}

std::vector<Version> Autosave::uneditedOrigins() const {
    const Storage::Names& names = saved_.storage().names();
    std::vector<Version> unedited;
    for (const std::string& name : names) {
        if (name.find(".opened.") == std::string::npos) continue;
        const std::optional<Version> origin = parseVersionName(name);
        if (!origin || !origin->slot.inSandbox()) continue;
        const std::string edits = sandboxSlot(origin->slot.notebook).prefix();
        const auto edit = names.lower_bound(edits);
        if (edit != names.end() && edit->starts_with(edits)) continue;
        const std::optional<Version> whole = saved_.latest(origin->slot);
        if (whole && whole->name.empty() && !whole->damaged) unedited.push_back(*whole);
    }
    std::ranges::sort(unedited, std::greater(), &Version::time);
    return unedited;
}

void Autosave::close(const std::function<bool(const StepWork&)>& which) {
    for (auto entry = works_.begin(); entry != works_.end();) {
        const bool closes = which(entry->second);
        if (closes) store(entry->second);
        entry = closes ? works_.erase(entry) : std::next(entry);
    }
}

std::optional<Scene> Autosave::readOrTell(const Version& version) {
    try {
        if (version.damaged) throw FileError({}, "It is damaged, or from a newer Glassbox.");
        return saved_.sceneOf(version);
    } catch (const FileError& damage) {
        saved_.storage().refresh();
        if (saved_.storage().names().contains(version.fileName())) {
            tell(fmt::format(
                     "An automatic save could not be read: {}\nIt stays in File > Your work.",
                     damage.cause),
                 true);
        }
        return std::nullopt;
    }
}

bool Autosave::follow(StepWork& work) {
    const StepProgress before = work.progress;
    work.progress.passed = hasPassed(work.slot);
    const std::optional<Version> latest = saved_.latest(work.slot);
    // Unsaved work goes its own way, and both are kept.
    if (work.unsaved ||
        latest.value_or(Version{}).fileName() == work.saved.value_or(Version{}).fileName()) {
        return work.progress != before;
    }
    if (work.saved && work.saved->aside == Aside::No && !work.saved->scene.empty() &&
        saved_.storage().names().contains(work.saved->fileName())) {
        tell("Another window changed this at the same time. Your version is in File > Your work.");
    }
    work.saved = latest;
    adopt(work, latest.value_or(Version{}));
    return true;
}

void Autosave::adoptOrigin(StepWork& work) {
    const std::optional<Version> origin = saved_.latest(work.slot.origin());
    if (!origin || origin->start == startMark(work)) return;
    if (std::optional<Scene> scene = readOrTell(*origin)) {
        startFrom(work, std::move(*scene));
        work.startMark = origin->start;
    }
}

void Autosave::adopt(StepWork& work, const Version& latest) {
    if (work.slot.inSandbox()) adoptOrigin(work);
    std::optional<Scene> scene;
    if (latest.damaged || (!latest.scene.empty() && fitsLesson(work, latest))) {
        scene = readOrTell(latest);
        // Nothing may be saved in its place.
        if (!scene) work.saved->damaged = true;
    } else if (!latest.scene.empty() && latest.aside != Aside::LessonChanged) {
        tell("This step has changed since you worked on it. Your version is in File > Your work.");
        Version aside = latest;
        aside.aside = Aside::LessonChanged;
        work.saved = saved_.relabel(aside);
    }
    const bool wasEdited = work.edited() || work.progress.shown;
    // An untouched step asks its question again, as a teacher's next class needs.
    const bool revealed = scene ? latest.progress.revealed : work.progress.revealed && !wasEdited;
    work.progress = latest.progress;
    work.progress.revealed = revealed;
    work.progress.passed = hasPassed(work.slot);
    if (!latest.file.path.empty()) work.file = latest.file;
    if (work.slot.inSandbox() && !latest.title.empty()) work.title = latest.title;
    if (!scene && work.progress.shown && work.step().exercise)
        scene = work.step().exercise->solution;
    if (!scene && wasEdited) scene = work.step().scene;
    if (!scene || *scene == work.history.current()) return;
    work.stop = 0;
    work.history.push(std::move(*scene), {.jump = true, .shown = work.progress.shown});
}

bool Autosave::hasPassed(const Slot& slot) const {
    return std::ranges::any_of(saved_.versionsOf(slot),
                               [](const Version& version) { return version.progress.passed; });
}

bool Autosave::isBase(StepWork& work, const Version& version) {
    return work.saved && !work.saved->damaged && work.saved->fileName() == version.fileName() &&
           fitsLesson(work, version);
}

/// The versions that `next` makes needless. It takes over what they know.
std::vector<Version> Autosave::absorbOutgrown(StepWork& work, Version& next) {
    std::vector<Version> outgrown;
    for (const Version& old : saved_.versionsOf(work.slot)) {
        if (old.damaged) continue;
        const bool base = isBase(work, old);
        next.progress.everShown |= old.progress.everShown;
        // "Show me" in another window, of which this one has not yet heard.
        const bool unseen = !work.saved || old.fileName() > work.saved->fileName();
        if (unseen && !base) next.progress.shown |= old.progress.shown;

        const bool same = old.scene == next.scene && !old.scene.empty();
        const bool editedOn = base && old.aside == Aside::No && !same && !old.scene.empty();
        if (editedOn && old.progress.passed) {
            Version answer = old;
            answer.aside = Aside::Answer;
            if (!next.scene.empty()) next.name = std::exchange(answer.name, "");
            saved_.relabel(answer);
        } else if (old.scene.empty() || same || editedOn) {
            next.progress.passed |= same && old.progress.passed;
            if (!old.name.empty() && (same || next.name.empty())) next.name = old.name;
            outgrown.push_back(old);
        }
    }
    return outgrown;
}

void Autosave::store(StepWork& work) {
    if (!std::exchange(work.unsaved, false)) return;
    Storage& storage = saved_.storage();
    const bool edited = work.edited();
    const bool noteworthy = edited || work.progress.hints > 0 || work.progress.everShown;
    if (!noteworthy && !work.saved) return;
    storage.refresh();
    // Another window may have tidied it away while it was unedited.
    if (work.slot.inSandbox() && !saved_.latest(work.slot.origin()) &&
        work.step().scene != sandboxScene())
        storeOrigin(work, formatScene(work.step().scene));
    const std::string text = edited ? formatScene(work.history.current()) : "";
    Version next{.slot = work.slot,
                 .title = work.title,
                 .start = startMark(work),
                 .scene = edited ? fingerprintOf(text) : "",
                 .progress = work.progress,
                 .file = work.file};
    next.progress.passed = false;
    next.progress.revealed &= edited;
    const std::vector<Version> outgrown = absorbOutgrown(work, next);
    work.progress.shown = next.progress.shown;
    work.progress.everShown = next.progress.everShown;
    if (work.saved && !edited && work.saved->scene.empty() &&
        work.saved->progress == next.progress && work.saved->file == next.file &&
        saved_.latest(work.slot) == work.saved) {
        return;
    }
    work.saved = saved_.add(std::move(next), text, outgrown);
}

void Autosave::setAside(StepWork& work, Aside why) {
    // It may have been deleted or replaced in another window, and is still on this screen.
    saved_.storage().refresh();
    work.unsaved |= !work.saved || !saved_.storage().names().contains(work.saved->fileName());
    store(work);
    if (!work.saved || work.saved->scene.empty() || work.saved->damaged) return;
    Version aside = *work.saved;
    aside.aside = why;
    work.saved = saved_.relabel(aside);
}

void Autosave::noteAnswer(StepWork& work) {
    store(work);
    if (work.progress.shown || !work.saved || work.saved->scene.empty() ||
        work.saved->progress.passed)
        return;
    Version answer = *work.saved;
    answer.progress.passed = true;
    const std::optional<Version> stored = saved_.relabel(answer);
    if (!stored) return;
    work.saved = stored;
    work.progress.passed = true;
    for (const Version& old : saved_.versionsOf(work.slot)) {
        if (old.aside == Aside::Answer && old.name.empty() && old.time < stored->time)
            saved_.storage().remove(old.fileName());
    }
}

void Autosave::withdrawAnswer(StepWork& work, Version version) {
    const bool base = work.saved && work.saved->fileName() == version.fileName();
    version.progress.passed = false;
    if (version.aside == Aside::Answer) version.aside = Aside::Earlier;
    const std::optional<Version> stored = saved_.relabel(std::move(version));
    if (base) work.saved = stored;
    work.progress.passed = hasPassed(work.slot);
}

void Autosave::attend(double now) {
    if (due_ && now >= *due_) save();
    if (due_) return;
    if (settings_ != storedSettings_ ||
        std::ranges::any_of(works_, [](const auto& entry) { return entry.second.unsaved; })) {
        due_ = now + kSaveDelay;
    } else if (!failure().empty()) {
        due_ = now + kRetryDelay;
    }
}

void Autosave::save() {
    due_.reset();
    saved_.storage().retry();
    for (auto& entry : works_) store(entry.second);
    if (std::exchange(storedSettings_, settings_) != settings_) {
        saved_.storage().write(kSettingsFile, formatSettings(settings_));
    }
}

}  // namespace glassbox
