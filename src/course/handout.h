#pragma once

#include <functional>
#include <string>

#include "course/lesson.h"
#include "pipeline/gpu.h"

namespace glassbox {

using Warn = std::function<void(const Step& step, const std::string& warning)>;

/// One printable HTML page that loads nothing from anywhere. Without the answer key it holds no
/// answer, hint or revealed picture, not even in its source. A picture that was cut short says so
/// in its caption, and to `warn`.
std::string makeHandout(const Lesson& lesson, Gpu& gpu, bool answerKey, const Warn& warn = {});

}  // namespace glassbox
