#include "gl/render_target.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "calls/limits.h"

namespace glassbox::gl {

RenderTarget::RenderTarget(bool withDepth)
    : framebuffer_(generate<FramebufferHandle>(glGenFramebuffers)),
      colour_(generate<TextureHandle>(glGenTextures)),
      depth_(withDepth ? generate<RenderbufferHandle>(glGenRenderbuffers) : RenderbufferHandle()) {
    bind(Size{1, 1});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void RenderTarget::bind(const Storage& storage) {
    const Size size = storage.size;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (storage == storage_) return;
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    largest = std::min(largest, kMaxPictureSide);
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > largest) {
        throw std::runtime_error(
            fmt::format("A picture cannot be {}x{}: each side is from 1 to {} pixels.", size.width,
                        size.height, largest));
    }
    storage_ = storage;
    glBindTexture(GL_TEXTURE_2D, colour_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, storage.alpha ? GL_RGBA8 : GL_RGB8, size.width, size.height, 0,
                 storage.alpha ? GL_RGBA : GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    // A picture shown larger than it is keeps its pixels visible.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour_.name(), 0);
    if (depth_.name() == 0) return;
    glBindRenderbuffer(GL_RENDERBUFFER, depth_.name());
    glRenderbufferStorage(GL_RENDERBUFFER,
                          storage.stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24, size.width,
                          size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                              storage.stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                              GL_RENDERBUFFER, depth_.name());
}

void RenderTarget::bindFor(const CallList& calls) {
    const WindowNeeds needs = windowNeedsOf(calls);
    bind({calls.window, needs.alpha, needs.stencil});
}

void RenderTarget::makeOpaque() const {
    if (!storage_.alpha) return;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void RenderTarget::copyTo(RenderTarget& other) const {
    other.bind(storage_);
    const auto [width, height] = storage_.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image readPixels(Size size) {
    Image image{size, std::vector<Rgba>(static_cast<std::size_t>(size.width) * size.height)};
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](int y) { return image.pixels.begin() + std::ptrdiff_t{y} * size.width; };
    for (int y = 0; y < size.height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(size.height - 1 - y));
    return image;
}

}  // namespace glassbox::gl
