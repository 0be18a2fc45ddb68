#pragma once

#include <functional>
#include <optional>

#include "course/lesson.h"
#include "workspace/viewing.h"

namespace glassbox {

/// Holds the Viewing, and keeps it within what the scene and the picture have.
class Viewer {
public:
    const Viewing& viewing() const { return viewing_; }

    /// As a step opens. The size, the profile and snapping are the learner's, and stay.
    void stage(const Staging& staging);
    /// Returns whether the picture's size or time has changed.
    bool change(const std::function<void(Viewing&)>& edit);
    void advance(double seconds) { viewing_.view.time += seconds; }
    void dropWhatIsGone(const Scene& scene);

private:
    Viewing viewing_;
    /// Viewing::pixel in normalized device coordinates, where it stays when the picture is resized.
    std::optional<glm::dvec2> probe_;
};

}  // namespace glassbox
