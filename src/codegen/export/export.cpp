#include "codegen/export.h"

#include "codegen/export/call_writer.h"
#include "codegen/export/crowd.h"
#include "frame/record.h"

namespace glassbox {
namespace exporter {
namespace {

void writeDraws(Parts& parts, Scene scene, Gpu& gpu) {
    // Calls are chosen once for all time, so none may be dropped for how things stand at the
    // start. Just after it, matrices that only begin alike already differ.
    constexpr double kJustAfterStart = 1.0 / 64;
    scene.strategy.instance = scene.strategy.skipHidden = false;
    const Frame frame = record(
        scene, {.size = parts.size, .time = kJustAfterStart, .profile = profileOf(parts.language)},
        gpu);
    parts.window = windowNeedsOf(frame);
    if (scene.strategy.sortTransparent && isAnimated(scene)) {
        parts.warn(parts.frame,
                   "Transparent draws keep the order that they start in; Glassbox sorts them for "
                   "every picture.");
    }
    CallWriter calls(parts, scene, frame);
    calls.writeSetup();
    calls.writeFrame();
}

}  // namespace
}  // namespace exporter

Exported exportProgram(const Scene& scene, Language language, Size size, Gpu& gpu) {
    using namespace exporter;
    Parts parts{.language = language, .size = size, .viewport = scene.state.viewport};
    if (scene.crowd && !scene.draws.empty()) {
        writeCrowd(parts, scene, gpu);
    } else {
        writeDraws(parts, scene, gpu);
    }
    return {parts.cpp() ? cppProgram(parts) : webPage(parts), std::move(parts.warnings)};
}

}  // namespace glassbox
