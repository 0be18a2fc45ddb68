#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "calls/gl_state.h"
#include "gl/handle.h"

namespace glassbox::gl {

/// The driver's copies of the model's buffers and textures. They last from picture to picture, so
/// bytes are uploaded only when they change.
class DriverObjects {
public:
    /// Drops what the last picture did not use.
    void startPicture();

    /// May bind it to `target`. WebGL ties a buffer to one, so each target has a copy of its own.
    GLuint buffer(const GlState& state, BufferId id, BufferTarget target);
    /// 0 for an incomplete texture, which reads the same. Unless it isCurrent(), this may change
    /// the active unit's binding.
    GLuint texture(const GlState& state, TextureId id);
    bool isCurrent(const GlState& state, TextureId id) const;
    /// Puts these bytes behind a binding point.
    void bindBlock(std::size_t binding, std::vector<std::byte> bytes);

private:
    struct BufferCopy {
        BufferHandle handle = generate<BufferHandle>(glGenBuffers);
        Bytes bytes;
        bool used = false;
    };
    struct TextureCopy {
        TextureHandle handle;
        std::vector<ImageUpload> uploads;
        bool complete = false;
        std::uint64_t checkedAt = 0;  ///< 0 until this picture uses it.
    };
    struct BlockCopy {
        BufferHandle handle = generate<BufferHandle>(glGenBuffers);
        std::vector<std::byte> bytes;
    };

    std::unordered_map<BufferId, BufferCopy> vertices_, indices_;
    std::map<TextureId, TextureCopy> textures_;
    std::map<std::size_t, BlockCopy> blocks_;
};

}  // namespace glassbox::gl
