#include "gl/context.h"

#include <stdexcept>

#include "frame/kind_inputs.h"
#include "frame/record.h"
#include "gl/canvas.h"
#include "gl/executor.h"
#include "gl/program.h"
#include "gl/render_target.h"

namespace glassbox::gl {
namespace {

std::string driverName() { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

class DriverDisplay final : public Display {
public:
    std::shared_ptr<const LinkedProgram> link(const Program& program) override {
        return programs_.link(program);
    }
    std::unique_ptr<Canvas> createCanvas() override { return makeCanvas(); }
    std::string rendererName() const override { return driverName(); }

    Image render(const Scene& scene, const View& view) override {
        return drawImage(record(scene, view, *this), view);
    }
    Image replay(const CallList& calls) override { return drawImage(calls, {}); }

    std::optional<ItemId> pick(const Scene& scene, const View& view, glm::ivec2 pixel) override {
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= view.size.width ||
            pixel.y >= view.size.height) {
            return std::nullopt;
        }
        const Frame frame = recordForPicking(scene, view, *this);
        target_.bindFor(frame);
        executor_.start(frame, {}, Viewport{pixel.x, pixel.y, 1, 1});
        executor_.makeAll();
        Rgba item{};
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, item.data());
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return pickedItem(item);
    }

    Analysis analyse(const Scene& scene, const View& view, std::optional<ItemId> focus) override {
        const Frame frame = recordForAnalysis(scene, view, *this, focus);
        Analysis analysis{.programs = frame.programs};
        unseen_.bind(Size{1, 1});  // Even a draw that is discarded needs a complete framebuffer.
        for (executor_.start(frame); !executor_.finished();) {
            const Command& command = executor_.cursor().command();
            if (!isDraw(command.call.function) && !command.call.is(GlFunction::Clear)) {
                executor_.makeNext();
                continue;
            }
            if (isDraw(command.call.function) && !executor_.cursor().inEarlierFrame())
                analysis.draws.push_back(analyseDraw(scene, frame, command.origin));
            executor_.skipNext();
        }
        glActiveTexture(GL_TEXTURE0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return analysis;
    }

private:
    Image drawImage(const CallList& calls, const View& view) {
        target_.bindFor(calls);
        executor_.start(calls, view);
        executor_.makeAll();
        target_.makeOpaque();
        Image image = readPixels(calls.window);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return image;
    }

    DrawAnalysis analyseDraw(const Scene& scene, const Frame& frame, const Origin& origin) {
        DrawAnalysis draw{
            .item = origin.detail, .drawIndex = origin.index, .draw = drawOf(scene, origin.detail)};
        joinElements(draw.draw, *frame.programs[origin.program], momentOf(scene, frame.view));
        executor_.analyse(draw.draw.range, draw);
        return draw;
    }

    ProgramCache programs_;
    RenderTarget target_{true};
    RenderTarget unseen_{false};
    Executor executor_;
};

}  // namespace

std::unique_ptr<Display> openDisplay([[maybe_unused]] Loader loader) {
#ifndef __EMSCRIPTEN__
    if (gladLoadGL(loader) < GLAD_MAKE_VERSION(3, 3))
        throw std::runtime_error(std::string(kNoDriverMessage));
#endif
    return std::make_unique<DriverDisplay>();
}

void clearWindow(Size size, const glm::vec4& colour) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.width, size.height);
    glClearColor(colour.r, colour.g, colour.b, colour.a);
    glClear(GL_COLOR_BUFFER_BIT);
}

void clearWindow(Size size, const glm::vec4& colour, std::span<const Area> areas) {
    glEnable(GL_SCISSOR_TEST);
    for (const Area& area : areas) {
        glScissor(area.x, size.height - area.y - area.size.height, area.size.width,
                  area.size.height);
        clearWindow(size, colour);
    }
    glDisable(GL_SCISSOR_TEST);
}

bool windowKeepsFrames() { return driverName().starts_with("llvmpipe"); }

Image readWindow(Size size) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    Image image = readPixels(size);
    for (Rgba& pixel : image.pixels) pixel[3] = 255;
    return image;
}

#ifndef __EMSCRIPTEN__
void readTexture(std::uintptr_t texture, Image& image) {
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture));
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &image.size.width);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &image.size.height);
    image.pixels.resize(static_cast<std::size_t>(image.size.width) * image.size.height);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}
#endif

unsigned takeDriverError() { return glGetError(); }

}  // namespace glassbox::gl
