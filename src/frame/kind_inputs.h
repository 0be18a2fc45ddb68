#pragma once

#include <span>
#include <vector>

#include "frame/expand.h"

namespace glassbox {

/// The uniforms and textures that all items of a kind have in common.
struct KindInputs {
    struct Sampled {
        int unit = 0;
        Name texture = 0;
    };
    /// A glUniform call, or for a member of a block glBufferSubData.
    struct Given {
        std::uint16_t uniform = 0;  ///< Index into LinkedProgram::uniforms.
        Call call;
    };
    std::vector<Given> uniforms;
    std::vector<Sampled> textures;
    /// Indices into LinkedProgram::uniforms of what a crowd sets for each object.
    std::optional<std::uint16_t> model, tint;
    /// Set if the draw's indices hold their type's largest value, which scenes use for a restart.
    std::optional<std::uint32_t> restartIndex;
};

/// Evaluates them, once a frame, into the frame's numbers and uploads. Parallel to `kinds`.
std::vector<KindInputs> kindInputs(const Scene& scene, std::span<const DrawKind> kinds,
                                   Frame& frame);

/// Whether the draw gives that array an element of its own, as "colours[1]".
bool givesElements(const Draw& draw, std::string_view array);
/// Replaces such elements with a value for their whole array, which starts at its first element.
void joinElements(Draw& draw, const LinkedProgram& program, Moment moment);

/// Appends the values to Frame::numbers and returns the call that sets them.
template <class Number>
Call uniformCall(Frame& frame, std::uint32_t program, std::size_t uniform,
                 std::span<const Number> values) {
    const Variable& variable = frame.programs[program]->uniforms[uniform];
    UniformCall call{.location = variable.location,
                     .count = std::ssize(values) / variable.type.components(),
                     .first = frame.numbers.size(),
                     .type = variable.type,
                     .program = nameAt(program)};
    if (call.type.base >= BaseType::Bool) call.type.base = BaseType::Int;
    frame.numbers.insert(frame.numbers.end(), values.begin(), values.end());
    return call.call();
}

}  // namespace glassbox
