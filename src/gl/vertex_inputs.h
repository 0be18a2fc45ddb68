#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "calls/fetch.h"
#include "gl/handle.h"

namespace glassbox::gl {

/// Whether every driver takes it.
inline bool isPortable(const Layout& layout) {
    return pointerFault(layout, Profile::WebGl2) == Fault::None;
}
/// Points a location at the bound buffer. The layout must be portable.
void enablePointer(GLuint location, const Layout& layout, std::int64_t divisor);

/// Whether every driver delivers this pointer to an input of that type as `fetchAs` does.
bool isPortable(const Pointer& pointer, BaseType receiver);

/// Gives an input without an array its value, in its own type, which WebGL insists on.
void setConstantInput(const InputSlot& slot, const glm::dvec4& value);

/// A vertex array that stands in for the scene's own where that one is not safe to draw with.
/// It delivers the same values, repacked where a driver would refuse or misread them.
class StandInArray {
public:
    /// Binds it, set up for vertices below `vertexCount`. `buffers` has the GL buffer of each
    /// pointer. Changes the array buffer binding.
    void bind(const DrawInput& input, std::span<const InputSlot> slots,
              std::span<const GLuint, kAttributeLocations> buffers, std::uint32_t vertexCount);
    /// Binds it as it was last set up.
    void bindAgain() const { glBindVertexArray(vertexArray_.name()); }
    /// Gives the bound stand-in 32-bit indices.
    void setIndices(std::span<const std::uint32_t> indices);

private:
    void upload(GLenum target, std::span<const std::byte> bytes);

    VertexArrayHandle vertexArray_;
    std::vector<BufferHandle> buffers_;
};

}  // namespace glassbox::gl
