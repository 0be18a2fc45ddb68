#pragma once

#include "ui/shell/edit_queue.h"

namespace glassbox::ui {

// What the lesson pane says about the work itself, and not about the step.

/// Work that cannot be saved, a broken lesson file, and whose homework this is.
void drawWorkCards(const ShellContext& context);
/// Offers the download where the browser may delete saved work. A card needs a column to itself.
void remindOfEviction(const ShellContext& context, bool hasRoomForCard);
/// Stands in for the picture while its shaders are paused.
void drawPausedNotice(const ShellContext& context);

}  // namespace glassbox::ui
