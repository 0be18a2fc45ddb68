#pragma once

#include "ui/shell/edit_queue.h"
#include "ui/shell/prose.h"
#include "ui/shell/thumbnail.h"

namespace glassbox::ui {

/// The boxes under a step's text. Each needs the step to have what it shows.
class StepCards {
public:
    void drawPrediction(const ShellContext& context);
    void drawWalk(const ShellContext& context);
    void drawExercise(const ShellContext& context);

    Prose& prose() { return prose_; }
    void forget();

private:
    void drawBeforeAndAfter(const ShellContext& context);

    Prose prose_;
    Thumbnail before_, after_, target_;
};

}  // namespace glassbox::ui
