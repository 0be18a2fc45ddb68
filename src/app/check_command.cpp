#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "app/commands.h"
#include "course/catalog.h"
#include "course/exercise.h"
#include "course/review.h"
#include "diagnose/stopped_loops.h"
#include "format/files.h"
#include "frame/display.h"
#include "scene/text.h"

namespace glassbox {
namespace {

std::vector<const Scene*> scenesOfStep(const Step& step) {
    std::vector<const Scene*> scenes{&step.scene};
    const auto addIfAny = [&](const std::optional<Scene>& scene) {
        if (scene) scenes.push_back(&*scene);
    };
    for (const Stop& stop : step.walk.stops) scenes.push_back(&stop.scene);
    if (step.prediction) {
        scenes.push_back(&step.prediction->after);
        for (const Choice& choice : step.prediction->choices) addIfAny(choice.picture);
    }
    if (step.exercise) {
        scenes.push_back(&step.exercise->solution);
        addIfAny(step.exercise->alternative);
        addIfAny(step.exercise->cheat);
    }
    return scenes;
}

/// A step may show an endless loop on purpose, so this alone is no mistake.
void noteCutShortSteps(const Lesson& lesson, Console& console) {
    for (const Step& step : lesson.steps) {
        for (const Scene* scene : scenesOfStep(step)) {
            const auto warning = cutShortWarning(*scene, checkingView(step), console.gpu());
            if (!warning) continue;
            console.err << describe(step.place) << ": note: " << *warning << '\n';
            break;
        }
    }
}

class CheckCommand final : public Subcommand {
public:
    void declare(Options& options) override {
        options.command("check", "Find mistakes in lesson files");
        options.oneOrMore("LESSON", lessons_, "Lesson files or the ids of lessons");
        options.example("glassbox check my-lesson.toml");
    }

    ExitStatus run(Console& console) override {
        ExitStatus worst = ExitStatus::Fine;
        for (const std::string& lesson : lessons_) worst = std::max(worst, check(lesson, console));
        return worst;
    }

private:
    static ExitStatus check(const std::string& argument, Console& console) {
        std::shared_ptr<const Lesson> lesson;
        try {
            lesson = console.catalog.openLesson(argument);
        } catch (const FileError& error) {
            // A mistake on some line is what this command looks for; a missing file is not.
            const bool inTheText = error.place.line > 0;
            (inTheText ? console.out : console.err)
                << describe(error.place) << ": error: " << error.cause << '\n';
            return inTheText ? ExitStatus::FoundProblems : ExitStatus::UnusableInput;
        }
        const std::vector<Remark> remarks = reviewLesson(*lesson, console.gpu());
        for (const Remark& remark : remarks) {
            console.out << fmt::format("{}: {}: {}\n", describe(remark.place),
                                       remark.severity == Severity::Error ? "error" : "warning",
                                       remark.message);
        }
        noteCutShortSteps(*lesson, console);
        if (!remarks.empty()) return ExitStatus::FoundProblems;
        console.out << fmt::format("{}: {}, no problems\n", argument,
                                   counted(std::ssize(lesson->steps), "step"));
        return ExitStatus::Fine;
    }

    std::vector<std::string> lessons_;
};

}  // namespace

std::unique_ptr<Subcommand> makeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace glassbox
