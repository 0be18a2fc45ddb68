#include "gl/driver_objects.h"

#include <utility>

namespace glassbox::gl {
namespace {

/// The model has unpacked the bytes, so the driver only ever gets tight rows of RGBA.
void sendImage(const ImageUpload& upload) {
    if (upload.function == GlFunction::GenerateMipmap) return glGenerateMipmap(GL_TEXTURE_2D);
    const Bytes texels = upload.texels();
    const auto [x, y, width, height] = upload.area;
    if (upload.function == GlFunction::TexSubImage2D) {
        return glTexSubImage2D(GL_TEXTURE_2D, upload.level, x, y, width, height, GL_RGBA,
                               GL_UNSIGNED_BYTE, texels->data());
    }
    glTexImage2D(GL_TEXTURE_2D, upload.level, isSrgb(upload.stored) ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels->data());
}

void sendSampling(const Sampling& sampling) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(sampling.minFilter));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, static_cast<GLint>(sampling.magFilter));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, static_cast<GLint>(sampling.wrapS));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, static_cast<GLint>(sampling.wrapT));
}

}  // namespace

void DriverObjects::startPicture() {
    for (auto* buffers : {&vertices_, &indices_}) {
        std::erase_if(*buffers, [](const auto& entry) { return !entry.second.used; });
        for (auto& [id, copy] : *buffers) copy.used = false;
    }
    std::erase_if(textures_, [](const auto& entry) { return entry.second.checkedAt == 0; });
    for (auto& [id, copy] : textures_) copy.checkedAt = 0;
}

GLuint DriverObjects::buffer(const GlState& state, BufferId id, BufferTarget target) {
    BufferCopy& copy = (target == BufferTarget::Array ? vertices_ : indices_)[id];
    copy.used = true;
    const Bytes& bytes = state.buffers[indexOf(id)].bytes;
    if (bytes && bytes != copy.bytes) {
        glBindBuffer(constant(target), copy.handle.name());
        glBufferData(constant(target), std::ssize(*bytes), bytes->data(),
                     copy.bytes ? GL_STREAM_DRAW : GL_STATIC_DRAW);
        copy.bytes = bytes;
    }
    return copy.handle.name();
}

bool DriverObjects::isCurrent(const GlState& state, TextureId id) const {
    const auto found = textures_.find(id);
    return found != textures_.end() &&
           found->second.checkedAt > state.textures[indexOf(id)].changedAt;
}

GLuint DriverObjects::texture(const GlState& state, TextureId id) {
    TextureCopy& copy = textures_[id];
    const TextureState& held = state.textures[indexOf(id)];
    if (std::exchange(copy.checkedAt, state.clock + 1) <= held.changedAt) {
        copy.complete = held.images.isComplete(held.sampling, state.profile);
        if (!copy.complete) return 0;
        const bool isNew = copy.uploads != held.images.uploads;
        if (isNew) copy.handle = generate<TextureHandle>(glGenTextures);
        glBindTexture(GL_TEXTURE_2D, copy.handle.name());
        if (isNew) {
            copy.uploads = held.images.uploads;
            for (const ImageUpload& upload : copy.uploads) sendImage(upload);
        }
        sendSampling(held.sampling);
    }
    return copy.complete ? copy.handle.name() : 0;
}

void DriverObjects::bindBlock(std::size_t binding, std::vector<std::byte> bytes) {
    BlockCopy& copy = blocks_[binding];
    glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(binding), copy.handle.name());
    if (bytes == copy.bytes) return;
    glBufferData(GL_UNIFORM_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
    copy.bytes = std::move(bytes);
}

}  // namespace glassbox::gl
