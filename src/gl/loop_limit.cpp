#include "gl/loop_limit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "glsl/loop_guard.h"

namespace glassbox::gl {
namespace {

using glsl::Trial;

/// A trial waits for the driver, so of a crowd only the first objects and then a few are tried.
constexpr int kDrawsAlwaysTried = 16, kDrawsBetweenTrials = 64;

template <std::size_t Count = 1>
std::array<GLint, Count> askDriver(GLenum name) {
    std::array<GLint, Count> values{};
    glGetIntegerv(name, values.data());
    return values;
}

/// While it lives, any fragment turns its pixel black, whatever colour the shader gives it.
class TrialState {
public:
    TrialState() {
        glGetBooleanv(GL_COLOR_WRITEMASK, colourMask_.data());
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDisable(GL_SCISSOR_TEST);
        glEnable(GL_BLEND);
        glBlendEquation(GL_FUNC_ADD);
        glBlendFunc(GL_ZERO, GL_ZERO);
    }
    TrialState(const TrialState&) = delete;
    TrialState& operator=(const TrialState&) = delete;
    ~TrialState() {
        glColorMask(colourMask_[0], colourMask_[1], colourMask_[2], colourMask_[3]);
        setCapability(GL_SCISSOR_TEST, scissors_);
        setCapability(GL_BLEND, blends_);
        glBlendEquationSeparate(rgbEquation_, alphaEquation_);
        glBlendFuncSeparate(sourceRgb_, destinationRgb_, sourceAlpha_, destinationAlpha_);
        glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawFramebuffer_);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, readFramebuffer_);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer_);
    }

    void shrinkViewport(int factor) const {
        const auto shrunk = [&](std::size_t i) {
            return static_cast<GLint>(std::lround(static_cast<double>(viewport_[i]) / factor));
        };
        glViewport(shrunk(0), shrunk(1), std::max(shrunk(2), 1), std::max(shrunk(3), 1));
    }

private:
    static GLuint named(GLenum name) { return static_cast<GLuint>(askDriver(name)[0]); }

    std::array<GLboolean, 4> colourMask_{};
    bool scissors_ = glIsEnabled(GL_SCISSOR_TEST), blends_ = glIsEnabled(GL_BLEND);
    GLenum rgbEquation_ = named(GL_BLEND_EQUATION_RGB);
    GLenum alphaEquation_ = named(GL_BLEND_EQUATION_ALPHA);
    GLenum sourceRgb_ = named(GL_BLEND_SRC_RGB), destinationRgb_ = named(GL_BLEND_DST_RGB);
    GLenum sourceAlpha_ = named(GL_BLEND_SRC_ALPHA), destinationAlpha_ = named(GL_BLEND_DST_ALPHA);
    std::array<GLint, 4> viewport_ = askDriver<4>(GL_VIEWPORT);
    GLuint drawFramebuffer_ = named(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint readFramebuffer_ = named(GL_READ_FRAMEBUFFER_BINDING);
    GLuint renderbuffer_ = named(GL_RENDERBUFFER_BINDING);
};

}  // namespace

/// The trials of one stage of one draw, into the bound grid.
class LoopLimiter::Trials {
public:
    const LoopGuard& guard;
    const Draw& draw;
    Trial trial;
    Size grid;
    int pixelsPerSample = 1;
    GLint vertexLimit = 0;  ///< While fragments are tried.

    /// The generous limit if all that is tried ends. Otherwise one that is enough for whatever
    /// ends: it is raised for as long as some of what it stops would end under the generous one.
    GLint findLimit() const {
        for (GLint limit = 0; limit < glsl::kGenerousDoublings; limit += 2) {
            const std::vector<GLint> stopped = stoppedCells(limit, {-1});
            if (stopped.empty()) break;
            Cells few{};
            for (std::size_t i = 0; i < few.size(); ++i)
                few[i] = stopped[(2 * i + 1) * stopped.size() / (2 * few.size())];
            const std::vector<GLint> endless = stoppedCells(glsl::kGenerousDoublings, few);
            const auto isEndless = [&](GLint cell) {
                return std::ranges::binary_search(endless, cell);
            };
            if (std::ranges::all_of(few, isEndless)) return limit;
        }
        return glsl::kGenerousDoublings;
    }

private:
    using Cells = std::array<GLint, 4>;

    /// In rising order.
    std::vector<GLint> stoppedCells(GLint limit, const Cells& chosen) const {
        constexpr GLfloat kWhite[] = {1, 1, 1, 1};
        const bool ofVertices = trial == Trial::Vertices;
        glClearBufferfv(GL_COLOR, 0, kWhite);
        glUniform4i(guard.loopsLocation, ofVertices ? limit : vertexLimit, limit,
                    static_cast<GLint>(trial), pixelsPerSample - 1);
        glUniform4iv(guard.chosenLocation, 1, chosen.data());
        draw(ofVertices);

        std::vector<Rgba> pixels(static_cast<std::size_t>(grid.width) * grid.height);
        glReadPixels(0, 0, grid.width, grid.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        std::vector<GLint> stopped;
        for (int y = 0; y < grid.height; ++y) {
            const int row = !ofVertices && guard.countsRowsFromTop ? grid.height - 1 - y : y;
            for (int x = 0; x < grid.width; ++x) {
                if (pixels[row * grid.width + x][0] != 255)
                    stopped.push_back(y * glsl::gridSide(trial) + x);
            }
        }
        return stopped;
    }
};

void LoopLimiter::prepare(const LoopGuard& guard, Size picture, bool isFirstPart,
                          const Draw& draw) {
    if (!guard.any()) return;
    Record& record = programs_[&guard];
    Limits& limits = record.limits;
    const bool isDue = record.draws < kDrawsAlwaysTried ||
                       (record.draws % kDrawsBetweenTrials == 0 && !record.ofEndless);
    if (isFirstPart && isDue) {
        const TrialState state;
        limits = {glsl::kGenerousDoublings, glsl::kGenerousDoublings};
        if (guard.inVertex) {
            const int side = glsl::gridSide(Trial::Vertices);
            bindGrid({side, side});
            glViewport(0, 0, side, side);
            limits.vertex = Trials{guard, draw, Trial::Vertices, gridSize_}.findLimit();
        }
        if (guard.inFragment) {
            const int factor = glsl::pixelsPerSample(std::max(picture.width, picture.height));
            bindGrid({(picture.width - 1) / factor + 1, (picture.height - 1) / factor + 1});
            state.shrinkViewport(factor);
            limits.fragment =
                Trials{guard, draw, Trial::Fragments, gridSize_, factor, limits.vertex}.findLimit();
        }
        if (std::min(limits.vertex, limits.fragment) < glsl::kGenerousDoublings)
            record.ofEndless = limits;
    } else if (isFirstPart && record.ofEndless) {
        limits = *record.ofEndless;
    }
    if (isFirstPart) ++record.draws;
    glUniform4i(guard.loopsLocation, limits.vertex, limits.fragment, 0, 0);
}

void LoopLimiter::bindGrid(Size size) {
    if (framebuffer_.name() == 0) {
        framebuffer_ = generate<FramebufferHandle>(glGenFramebuffers);
        grid_ = generate<RenderbufferHandle>(glGenRenderbuffers);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (size == gridSize_) return;
    gridSize_ = size;
    glBindRenderbuffer(GL_RENDERBUFFER, grid_.name());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, grid_.name());
}

}  // namespace glassbox::gl
