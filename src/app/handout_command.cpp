#include <ostream>

#include "app/arguments.h"
#include "app/commands.h"
#include "course/catalog.h"
#include "course/handout.h"
#include "format/files.h"
#include "frame/display.h"

namespace glassbox {
namespace {

class HandoutCommand final : public Subcommand {
public:
    void declare(Options& options) override {
        options.command("handout", "Write a lesson as one printable HTML page");
        options.required("LESSON", lesson_, "A lesson file or the id of a lesson");
        options.required("-o,--output", output_, "The HTML file to write");
        options.flag("--answers", answers_, "Add the answer key, on pages of its own");
        options.example("glassbox handout culling -o culling.html --answers");
    }

    ExitStatus run(Console& console) override {
        const std::shared_ptr<const Lesson> lesson = console.catalog.openLesson(lesson_);
        refuseToOverwriteInputs(console.catalog, lesson_, output_);
        refuseMisleadingName(output_, ".html");
        const Warn warn = [&](const Step& step, const std::string& warning) {
            console.err << describe(step.place) << ": " << warning << '\n';
        };
        writeFile(toPath(output_), makeHandout(*lesson, console.gpu(), answers_, warn));
        return ExitStatus::Fine;
    }

private:
    std::string lesson_;
    std::string output_;
    bool answers_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeHandoutCommand() { return std::make_unique<HandoutCommand>(); }

}  // namespace glassbox
