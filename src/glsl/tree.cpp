#include "glsl/tree.h"

#include <algorithm>

namespace glassbox::glsl {

const Function* Tree::main() const {
    const auto found = std::ranges::find_if(functions, [](const Function& function) {
        return function.name == "main" && function.body;
    });
    return found == functions.end() ? nullptr : &*found;
}

std::optional<Span> Tree::spanOf(std::size_t first, std::size_t end) const {
    if (first >= end || end > places.size()) return std::nullopt;
    const auto cutsMacro = [&](std::size_t at) {
        return at > 0 && at < places.size() && places[at - 1].offset == places[at].offset;
    };
    if (cutsMacro(first) || cutsMacro(end)) return std::nullopt;
    return Span{places[first].offset, places[end - 1].end};
}

std::string_view Tree::spelling(const Expression& expression) const {
    const Span span = spanOf(expression).value_or(Span{});
    return std::string_view(text).substr(span.offset, span.length());
}

}  // namespace glassbox::glsl
