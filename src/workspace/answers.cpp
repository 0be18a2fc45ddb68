#include "workspace/answers.h"

#include <fmt/format.h>

#include "course/exercise.h"
#include "format/scene_file.h"
#include "scene/text.h"

namespace glassbox {
namespace {

std::optional<Scene> readableScene(const SavedWork& saved, const Version& version) {
    try {
        return saved.sceneOf(version);
    } catch (const FileError&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Scene> provenAnswer(StepWork& work, Autosave& autosave, PausableDisplay& display) {
    for (const Version& version : autosave.saved().versionsOf(work.slot)) {
        std::optional<Scene> scene =
            version.progress.passed ? readableScene(autosave.saved(), version) : std::nullopt;
        if (!scene) continue;
        // The lesson may ask for more than it did.
        if (display.paused() || Grader(work.step(), display).grade(*scene).passed) return scene;
        autosave.withdrawAnswer(work, version);
    }
    return std::nullopt;
}

Homework collectHomework(const StepWork& open, Autosave& autosave, PausableDisplay& display) {
    Homework homework{.name = autosave.saved().coverOf(open.slot).name,
                      .lesson = open.lesson->id,
                      .shown = std::set<std::string>()};
    const std::shared_ptr<const Lesson> lesson = open.lesson;
    for (std::size_t i = 0; i < lesson->steps.size(); ++i) {
        if (!lesson->steps[i].exercise) continue;
        StepWork& work = autosave.open(open.slot.notebook, lesson, i);
        std::optional<Scene> answer = provenAnswer(work, autosave, display);
        if (!answer && work.edited() && !work.progress.shown) answer = work.history.current();
        for (const Version& version : autosave.saved().versionsOf(work.slot)) {
            if (version.progress.everShown) homework.shown->insert(work.step().id);
            const bool ownAttempt = version.aside == Aside::ShowMe && !version.progress.shown;
            if (!answer && work.progress.shown && ownAttempt)
                answer = readableScene(autosave.saved(), version);
        }
        if (answer) homework.answers[work.step().id] = std::move(*answer);
    }
    return homework;
}

std::size_t placeHomework(const Homework& homework, const std::shared_ptr<const Lesson>& lesson,
                          const Slot& cover, Autosave& autosave, Gpu& gpu) {
    SavedWork& saved = autosave.saved();
    saved.storage().hold(cover.notebookPrefix());
    saved.storeCover({.slot = cover, .name = homework.name});

    std::optional<std::size_t> first;
    std::size_t placed = 0;
    for (std::size_t i = 0; i < lesson->steps.size(); ++i) {
        const Step& step = lesson->steps[i];
        StepWork& work = autosave.open(cover.notebook, lesson, i);
        work.progress.everShown = homework.shown && homework.shown->contains(step.id);
        work.unsaved = true;
        if (const auto answer = homework.answers.find(step.id); answer != homework.answers.end()) {
            ++placed;
            if (!first) first = i;
            work.history.push(answer->second, {.jump = true, .shown = false});
            if (step.exercise && Grader(step, gpu).grade(answer->second).passed)
                autosave.noteAnswer(work);
        }
        autosave.store(work);
    }
    if (placed < homework.answers.size()) {
        autosave.tell(
            fmt::format("This copy of the lesson has no step for {} of the homework's {}.",
                        homework.answers.size() - placed,
                        counted(homework.answers.size(), "answer")),
            true);
    }
    return first.value_or(0);
}

}  // namespace glassbox
