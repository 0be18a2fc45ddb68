#pragma once

#include "calls/call_list.h"
#include "gl/handle.h"
#include "scene/image.h"

namespace glassbox::gl {

/// A framebuffer with a colour texture, and depth if asked for.
class RenderTarget {
public:
    explicit RenderTarget(bool withDepth);

    /// Binds it, resized if need be. Throws std::runtime_error for a size that it cannot have.
    void bind(Size size) { bind({size, storage_.alpha, storage_.stencil}); }
    /// Binds it for those calls. A window has alpha and stencil bits, which cost time here, so it
    /// gets them only if a call reads them.
    void bindFor(const CallList& calls);
    /// A window's alpha does not show. Call it while bound, with the settings of a new context.
    void makeOpaque() const;
    void copyTo(RenderTarget& other) const;

    GLuint texture() const { return colour_.name(); }

private:
    struct Storage {
        Size size;
        bool alpha = false, stencil = false;
        bool operator==(const Storage&) const = default;
    };
    void bind(const Storage& storage);

    FramebufferHandle framebuffer_;
    TextureHandle colour_;
    RenderbufferHandle depth_;
    Storage storage_;
};

/// The bound framebuffer's bottom-left corner.
Image readPixels(Size size);

}  // namespace glassbox::gl
