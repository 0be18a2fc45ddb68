#include "workspace/work_list.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glassbox {
namespace {

std::string_view reasonOf(Aside aside) {
    switch (aside) {
        case Aside::No: return "From another window";
        case Aside::Reset: return "Before a reset";
        case Aside::Example: return "Before an example";
        case Aside::ShowMe: return "Before Show me";
        case Aside::Replaced: return "Before another version was opened";
        case Aside::Undo: return "Undone";
        case Aside::Answer: return "Edited further since";
        case Aside::LessonChanged: return "Before the lesson changed";
        case Aside::Earlier: break;
    }
    return "Earlier work";
}

bool isOrigin(const Version& version) {
    return version.slot.inSandbox() && version.slot == version.slot.origin();
}

bool holdsWork(const Version& version) { return version.damaged || !version.scene.empty(); }

}  // namespace

std::optional<StepRef> findStep(const Catalog& catalog, const Slot& slot) {
    for (std::size_t lesson = 0; lesson < catalog.size(); ++lesson) {
        if (asFileName(catalog.id(lesson)) != slot.lesson) continue;
        const std::vector<Step>& steps = catalog.lesson(lesson)->steps;
        for (std::size_t step = 0; step < steps.size(); ++step) {
            if (asFileName(steps[step].id) == slot.step) return StepRef{lesson, step};
        }
    }
    return std::nullopt;
}

std::string WorkList::nameOf(const Version& version) const {
    if (!version.name.empty()) return version.name;
    if (!version.title.empty()) return version.title;
    if (version.slot.inSandbox()) return version.damaged ? "A damaged file" : "Sandbox scene";
    const std::optional<StepRef> step = findStep(*catalog_, version.slot);
    if (!step) return version.slot.lesson + ": " + version.slot.step;
    return catalog_->title(step->lesson) + ": " +
           catalog_->lesson(step->lesson)->steps[step->step].title;
}

const std::vector<WorkItem>& WorkList::items() {
    const Storage& storage = saved_->storage();
    if (std::exchange(listedAt_, storage.revision()) == storage.revision()) return items_;
    items_.clear();
    const std::vector<Version> versions = saved_->versionsUnder("work/");
    std::set<Slot> edited;
    for (const Version& version : versions) {
        if (holdsWork(version) && !isOrigin(version)) edited.insert(version.slot.cover());
    }
    std::map<std::string, std::string> currentNotebooks;
    const Version* previous = nullptr;
    for (const Version& version : versions) {
        const Slot& slot = version.slot;
        const bool latest = !previous || previous->slot != slot;
        previous = &version;
        if (!holdsWork(version) || storage.isHeld(slot.prefix())) continue;
        if (isOrigin(version) && !version.damaged && edited.contains(slot.cover())) continue;

        std::vector<std::string> details;
        if (!slot.inSandbox()) {
            const auto [current, isNew] = currentNotebooks.try_emplace(slot.lesson);
            if (isNew) current->second = saved_->currentCover(slot.lesson).slot.notebook;
            if (const std::string learner = saved_->coverOf(slot).name; !learner.empty())
                details.push_back(learner);
            if (current->second != slot.notebook) details.emplace_back("Set aside with its lesson");
        }
        if (version.progress.passed) details.emplace_back("Passed");
        if (version.damaged) {
            details.emplace_back("Cannot be read");
        } else if (isOrigin(version)) {
            details.emplace_back("Opened, not edited");
        } else if (!latest || version.aside == Aside::LessonChanged) {
            details.emplace_back(reasonOf(version.aside));
        }
        items_.push_back({version, nameOf(version), fmt::format("{}", fmt::join(details, " · "))});
    }
    std::ranges::stable_sort(items_, std::greater(),
                             [](const WorkItem& item) { return item.version.time; });
    return items_;
}

void WorkList::rename(Version version, std::string name) {
    if (version.damaged) return;
    version.name = std::move(name);
    saved_->relabel(std::move(version));
}

void WorkList::remove(const Version& version) {
    Removal removal{.name = nameOf(version)};
    std::vector<Version> going{version};
    const std::vector<Version> notebook = saved_->versionsUnder(version.slot.notebookPrefix());
    const auto others = std::ranges::count_if(notebook, [&](const Version& other) {
        return holdsWork(other) && !isOrigin(other) && other.fileName() != version.fileName();
    });
    const bool emptiesScene = version.slot.inSandbox() && others == 0;
    if (emptiesScene) going = notebook;
    for (const Version& old : going)
        removal.files.emplace_back(old.fileName(), saved_->textOf(old));

    // The step goes back to its start, and not to the version before.
    const std::optional<Version> latest = saved_->latest(version.slot);
    if (!emptiesScene && latest && latest->fileName() == version.fileName()) {
        const StepProgress progress{.hints = version.progress.hints,
                                    .everShown = version.progress.everShown};
        removal.placeholder =
            saved_->add({.slot = version.slot, .title = version.title, .progress = progress}, {});
    }
    for (const auto& [name, text] : removal.files) saved_->storage().remove(name);
    removals_.push_back(std::move(removal));
}

std::optional<std::string> WorkList::lastRemoved() const {
    return removals_.empty() ? std::nullopt : std::optional(removals_.back().name);
}

void WorkList::undoRemove() {
    if (removals_.empty()) return;
    Removal removal = std::move(removals_.back());
    removals_.pop_back();
    for (auto& [name, text] : removal.files) saved_->storage().write(name, std::move(text));
    if (removal.placeholder) saved_->storage().remove(removal.placeholder->fileName());
}

}  // namespace glassbox
