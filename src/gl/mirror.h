#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "calls/gl_state.h"
#include "gl/driver_objects.h"

namespace glassbox::gl {

/// Gives the driver what the model holds, just before a clear or a draw needs it. No call of a list
/// reaches the driver as it stands, so a wrong one cannot harm it, and every profile can be drawn
/// by every driver.
class Mirror {
public:
    /// For a new picture. The state must outlive the picture.
    void start(const GlState& state);
    /// Others have used the context, so nothing that was sent can be counted on.
    void forget();
    /// Leaves the settings as a new context has them, for those others.
    void release();
    /// A program that binds again what is bound pays for it, and so should its picture's time.
    void noteCall(GlFunction function);

    /// Nothing outside `confine` is touched, whatever the model's scissor says.
    void sendSettings(const std::optional<Viewport>& confine);
    void sendSettings(const RasterState& settings);
    void sendViewport();
    /// The program in use, with its uniforms, textures and blocks.
    void sendProgram();
    /// The same for another program that was linked from its vertex shader.
    void sendVariant(GLuint name, const LinkedProgram& variant);
    /// Those rows of the bound vertex array that every driver takes.
    void sendVertexArray();
    /// Call it after binding another.
    void forgetVertexArray() { vertexArray_.reset(); }

    /// The buffer behind each pointer of the bound vertex array.
    std::array<GLuint, kAttributeLocations> pointerBuffers();

private:
    struct Row {
        GLuint buffer = 0;  ///< 0 while it is not enabled.
        Layout layout;
        std::int64_t divisor = 0;
        bool operator==(const Row&) const = default;
    };
    struct VertexArray {
        VertexArrayHandle handle;
        std::array<Row, kAttributeLocations> rows;
        std::uint64_t sentAt = 0;
    };
    /// Two programs of a list may share one of the driver's.
    struct SentUniforms {
        ProgramId of{};
        std::uint64_t at = 0;
    };

    void feed(const LinkedProgram& target, std::uint64_t since);
    void bindTexture(std::size_t driverUnit, TextureId texture);

    const GlState* state_ = nullptr;
    DriverObjects objects_;
    std::vector<VertexArray> vertexArrays_;

    // What the driver is known to hold.
    std::optional<RasterState> settings_;
    std::uint64_t settingsAt_ = 0;
    std::optional<Viewport> confine_, viewport_;
    std::optional<VertexArrayId> vertexArray_;
    std::optional<bool> sizesPoints_;
    const LinkedProgram* program_ = nullptr;
    std::map<const LinkedProgram*, SentUniforms> uniforms_;
    std::vector<std::optional<GLuint>> units_;
};

}  // namespace glassbox::gl
