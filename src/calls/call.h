#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>

#include "calls/functions.h"
#include "calls/layout.h"
#include "calls/linked_program.h"

namespace glassbox {

/// An object's name, as glGen* gives it. 0 is none.
using Name = std::uint32_t;

/// A null pointer, where an argument is an index into CallList::uploads.
inline constexpr int kNoData = -1;

// glClear's bits, and GL_TEXTURE0.
inline constexpr std::int64_t kDepthBit = 0x0100, kStencilBit = 0x0400, kColourBit = 0x4000;
inline constexpr std::int64_t kFirstTextureUnit = 0x84C0;

/// One call of a function of the table, with GL's own arguments, right or wrong.
struct Call {
    GlFunction function = GlFunction::NotCovered;
    /// A double holds every value of GL's 32-bit types. An integer argument is always finite.
    std::array<double, 9> arguments{};

    template <class Value>
    Value argument(std::size_t index) const {
        const double value = arguments[index];
        if constexpr (std::is_floating_point_v<Value>) {
            return static_cast<Value>(value);
        } else {
            constexpr double kFarOutside = 0x1p62;
            return static_cast<Value>(
                static_cast<std::int64_t>(std::clamp(value, -kFarOutside, kFarOutside)));
        }
    }
    Name name(std::size_t index) const { return argument<Name>(index); }
    bool is(GlFunction other) const { return function == other; }
    bool operator==(const Call&) const = default;
};

template <class... Arguments>
Call makeCall(GlFunction function, Arguments... arguments) {
    return {function, {static_cast<double>(arguments)...}};
}

/// Calls `function` with the call's arguments, each as the type that it takes.
template <class... Parameters, class Function>
decltype(auto) withArguments(const Call& call, const Function& function) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return function(call.argument<Parameters>(I)...);
    }(std::index_sequence_for<Parameters...>{});
}

// The families of functions that differ only in which arguments they have.

constexpr bool isDraw(GlFunction function) {
    return function >= GlFunction::DrawArrays &&
           function <= GlFunction::DrawElementsInstancedBaseVertex;
}
Call drawCall(const DrawRange& range);
DrawRange rangeOfDraw(const Call& call);

constexpr bool setsPointer(GlFunction function) {
    return function == GlFunction::VertexAttribPointer ||
           function == GlFunction::VertexAttribIPointer;
}
Call pointerCall(std::int64_t location, const Layout& layout);
Layout layoutOfPointer(const Call& call);

/// The arguments of any of the glUniform functions.
struct UniformCall {
    std::int64_t location = -1;
    std::int64_t count = 1;  ///< Elements of an array.
    bool transpose = false;
    std::size_t first = 0;  ///< Where its values start in CallList::numbers.
    GlslType type;          ///< That the function is for. Its base is Float, Int or Uint.
    Name program = 0;       ///< That the location was asked of.

    static UniformCall of(const Call& call);
    Call call() const;
};

/// "glDrawElements", "glUniformMatrix4fv".
std::string functionName(const Call& call);

}  // namespace glassbox
