#include "workspace/step_work.h"

#include <algorithm>

namespace glassbox {

std::shared_ptr<const Lesson> sandboxLesson(Scene start) {
    Step step{.id = "sandbox",
              .title = "Sandbox",
              .text =
                  "Change anything. The picture, the bytes and the code follow, and a wrong "
                  "picture is explained under it.\n\n"
                  "Drop a scene file on the window to open it here, or paste a share line. "
                  "What you have edited stays in **Your work**.",
              .scene = std::move(start),
              .staging = {.editors = {Editor::Geometry},
                          .inspectors = {Inspector::ByteView},
                          .overlays = {Overlay::Frame, Overlay::Vertices, Overlay::Ghosts},
                          .playing = true}};
    // No lesson file can have this id.
    return std::make_shared<const Lesson>(Lesson{"", "Sandbox", {std::move(step)}});
}

StepWork::StepWork(std::string_view notebook, std::shared_ptr<const Lesson> ofLesson,
                   std::size_t stepIndex)
    : lesson(std::move(ofLesson)),
      index(stepIndex),
      slot(slotOf(notebook, *lesson, step())),
      title(slot.inSandbox() ? "" : lesson->title + ": " + step().title),
      history(step().scene) {}

bool StepWork::edited() const {
    const Scene& scene = history.current();
    if (scene == step().scene) return false;
    if (step().prediction && progress.revealed && scene == step().prediction->after) return false;
    if (step().exercise && progress.shown && scene == step().exercise->solution) return false;
    return stop == 0 || scene != step().walk.stops[stop - 1].scene;
}

bool StepWork::original() const {
    const Scene& scene = history.current();
    const std::vector<Stop>& stops = step().walk.stops;
    if (step().prediction && scene == step().prediction->after) return false;
    return edited() && std::ranges::find(stops, scene, &Stop::scene) == stops.end();
}

const Scene& StepWork::stagedScene() const {
    if (stop > 0) return step().walk.stops[stop - 1].scene;
    return step().prediction && progress.revealed ? step().prediction->after : step().scene;
}

}  // namespace glassbox
