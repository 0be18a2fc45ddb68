#include <ostream>

#include "app/arguments.h"
#include "app/commands.h"
#include "course/catalog.h"
#include "diagnose/diagnose.h"
#include "diagnose/stopped_loops.h"
#include "format/files.h"
#include "format/png.h"
#include "frame/display.h"

namespace glassbox {
namespace {

class RenderCommand final : public Subcommand {
public:
    void declare(Options& options) override {
        options.command("render", "Draw a scene into a PNG file, without a window");
        options.required("SCENE", scene_, "A scene file or LESSON[:STEP]");
        options.required("-o,--output", output_, "The PNG file to write");
        options.size("--size", size_, "In pixels (default: 500 high, in the scene's shape)");
        options.number("--time", time_, "The moment of an animation, in seconds (default: 0)");
        options.example("glassbox render star:4 -o star.png");
        options.example("glassbox render objects:list -o shapes.png --size 1280x720 --time 1.5");
    }

    ExitStatus run(Console& console) override {
        const Scene scene = console.catalog.scene(scene_);
        refuseToOverwriteInputs(console.catalog, scene_, output_);
        refuseMisleadingName(output_, ".png");
        const View view{.size = size_.value_or(usualSize(scene)), .time = time_.value_or(0)};
        Gpu& gpu = console.gpu();
        const Image picture = gpu.render(scene, view);
        writeFile(toPath(output_), encodePng(picture));
        if (const auto warning = cutShortWarning(scene, view, gpu)) {
            console.err << *warning << '\n';
        } else if (countUnlike(picture, picture.pixels.front()) == 0) {
            const std::vector<Finding> findings =
                diagnose(scene, gpu.analyse(scene, view, std::nullopt), gpu, view);
            if (!findings.empty()) {
                console.err << "The picture is blank. " << findings.front().message << '\n';
            }
        }
        return ExitStatus::Fine;
    }

private:
    std::string scene_;
    std::string output_;
    std::optional<Size> size_;
    std::optional<double> time_;
};

}  // namespace

std::unique_ptr<Subcommand> makeRenderCommand() { return std::make_unique<RenderCommand>(); }

}  // namespace glassbox
