#pragma once

#include <memory>
#include <optional>

#include "course/homework.h"
#include "workspace/autosave.h"
#include "workspace/pausable_display.h"

namespace glassbox {

// Between a notebook's saved work and homework, in both directions.

/// The latest version that passed and still does. A paused display cannot tell, and trusts it.
std::optional<Scene> provenAnswer(StepWork& work, Autosave& autosave, PausableDisplay& display);

/// For each exercise in the notebook of `open`, the scene that passed, or else the latest attempt.
Homework collectHomework(const StepWork& open, Autosave& autosave, PausableDisplay& display);

/// Fills a new notebook, which is held in memory. Returns the first step that has an answer, or 0.
std::size_t placeHomework(const Homework& homework, const std::shared_ptr<const Lesson>& lesson,
                          const Slot& cover, Autosave& autosave, Gpu& gpu);

}  // namespace glassbox
