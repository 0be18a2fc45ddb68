#include <limits>
#include <ostream>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/desktop.h"
#include "diagnose/stopped_loops.h"
#include "format/files.h"
#include "format/png.h"
#include "platform/user_folders.h"

namespace glassbox {
namespace {

class WindowCommand final : public Subcommand {
public:
    void declare(Options& options) override {
        options.command("", "Open the window");
        options.text("SCENE", scene_, "A scene or lesson file, LESSON[:STEP] or a share line");
        options.size("--size", size_, "The window's size, which presenting then keeps");
        options.flag("--present", present_, "Start presenting");
        options.integer("--frames", frames_, 1, std::numeric_limits<int>::max(),
                        "Draw this many frames without waiting, then quit");
        options.text("--screenshot", screenshot_, "Save the last frame as a PNG file");
        options.example("glassbox square:4");
    }

    ExitStatus run(Console& console) override {
        // A bad argument is refused before any window appears.
        std::optional<Opened> start;
        if (!scene_.empty()) start = console.catalog.open(scene_);
        refuseToOverwriteInputs(console.catalog, scene_, screenshot_);
        if (frames_ == 0 && !screenshot_.empty()) frames_ = kFramesForScreenshot;

        Desktop desktop(console.catalog, start, size_, dataFolder());
        desktop.shell().screen().presenting = present_;
        if (frames_ > 0) {
            drawAndQuit(desktop);
            if (!screenshot_.empty()) warnIfCutShort(desktop.shell().workspace(), console.err);
        } else {
            desktop.window().run([&] { return desktop.turn(); });
        }
        return ExitStatus::Fine;
    }

private:
    static constexpr int kFramesForScreenshot = 6;

    static void warnIfCutShort(Workspace& workspace, std::ostream& err) {
        const std::optional<std::string> warning = cutShortWarning(
            workspace.derived().drawnScene(), workspace.viewing().view, workspace.display());
        if (warning) err << *warning << '\n';
    }

    void drawAndQuit(Desktop& desktop) {
        Image last;
        desktop.window().setWaitsForScreen(false);
        desktop.window().run([&] {
            const bool waits = frames_ == 1 && !screenshot_.empty() &&
                               desktop.shell().workspace().derived().pictures.drawing;
            if (!waits && --frames_ == 0) desktop.window().close();
            desktop.drawFrame(frames_ == 0 && !screenshot_.empty() ? &last : nullptr);
            return 0.0;
        });
        if (!last.pixels.empty()) writeFile(toPath(screenshot_), encodePng(last));
    }

    std::string scene_, screenshot_;
    std::optional<Size> size_;
    bool present_ = false;
    std::int64_t frames_ = 0;  ///< Still to draw; 0 for no end.
};

}  // namespace

std::unique_ptr<Subcommand> makeWindowCommand() { return std::make_unique<WindowCommand>(); }

}  // namespace glassbox
