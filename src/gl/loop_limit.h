#pragma once

#include <functional>
#include <map>
#include <optional>

#include "gl/handle.h"
#include "scene/image.h"

namespace glassbox::gl {

/// Which of a program's shaders have loops, and where the uniforms of their guard are.
struct LoopGuard {
    bool inVertex = false, inFragment = false;
    bool countsRowsFromTop = false;  ///< Its gl_FragCoord has `origin_upper_left`.
    GLint loopsLocation = -1, chosenLocation = -1;

    bool any() const { return inVertex || inFragment; }
};

/// Decides how long the loops of a draw may run. It first makes the draw out of sight, for a sample
/// of its fragments, so that only loops that do not end are cut short.
class LoopLimiter {
public:
    /// Makes the whole draw call, in its own mode or as GL_POINTS.
    using Draw = std::function<void(bool asPoints)>;

    /// Forgets what the draws of the last picture showed.
    void startPicture() { programs_.clear(); }

    /// Call it before each draw, or part of one, with `guard`'s program in use and all else ready.
    /// It sets the guard's uniforms and leaves the rest of GL's state as it was.
    void prepare(const LoopGuard& guard, Size picture, bool isFirstPart, const Draw& draw);

private:
    /// How often the plain budget is doubled.
    struct Limits {
        GLint vertex = 0, fragment = 0;
    };
    struct Record {
        Limits limits;  ///< Of its latest draw.
        int draws = 0;
        /// Once a draw did not end, those that are not tried get these.
        std::optional<Limits> ofEndless;
    };
    class Trials;

    void bindGrid(Size size);

    std::map<const LoopGuard*, Record> programs_;
    FramebufferHandle framebuffer_;
    RenderbufferHandle grid_;
    Size gridSize_;
};

}  // namespace glassbox::gl
