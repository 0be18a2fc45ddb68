#pragma once

#include <string>
#include <vector>

#include "calls/call_list.h"
#include "scene/scene.h"

namespace glassbox {

inline constexpr Size kCaseWindow{64, 48};

struct Case {
    std::string name;
    CallList calls;
};

struct NamedScene {
    std::string name;
    Scene scene;
};
/// Every different scene of the lessons: steps, predictions and solutions.
std::vector<NamedScene> lessonScenes();

/// Each of those with each of its calls switched off in turn, and of all that every `stride`th.
std::vector<Case> lessonCases(Profile profile, std::size_t stride);

/// A program that starts well and then makes calls of every covered function, some of them wrong.
Case randomCase(Profile profile, unsigned seed);

}  // namespace glassbox
