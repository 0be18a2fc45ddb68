#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "glsl/flow.h"

// Where a value comes from.

namespace glassbox::glsl {

/// A value and all that it is made from, each once. The search goes on only below the values
/// for which `enters` holds, if that is given.
std::vector<const Value*> partsOf(const Value& value,
                                  const std::function<bool(const Value&)>& enters = {});

/// The value, or if that depends on conditions, each one that it may be.
std::vector<const Value*> alternativesOf(const Value& value);

/// One component of a scalar or a vector, traced back through swizzles and constructors.
struct Component {
    const Value* value = nullptr;
    int index = 0;
    /// The letter of the swizzle that last picked it, in Tree::text.
    std::optional<std::size_t> letterAt;

    std::optional<double> number() const;
    /// Whether both are the same component of one input or one computed value.
    bool isSameAs(const Component& other) const;
};
Component componentOf(const Flow& flow, const Value& value, int index);

}  // namespace glassbox::glsl
