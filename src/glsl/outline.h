#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/flow.h"
#include "glsl/translate.h"

namespace glassbox::glsl {

/// `attribute` is In; `varying` is Out in a vertex shader and In in a fragment shader.
enum class Storage : std::uint8_t { In, Out, Uniform };

struct Declaration {
    Storage storage = Storage::In;
    std::string type;
    std::string name;
    std::optional<int> location;
    int line = 0;
    bool isArray = false;
    bool flat = false;
    bool initialised = false;  ///< `uniform float size = 1.0;`
    bool used = false;         ///< Named again after its declaration.
};

struct Version {
    int number = 0;       ///< 0 without a #version line.
    std::string profile;  ///< "core", "es", "compatibility" or "".
    int line = 0;

    bool isEs() const { return profile == "es" || number == 100; }
};

/// What a shader declares and does, read from its text, so also when it does not compile.
struct Outline {
    Version version;
    /// Written with `attribute` and `varying`, as GLSL ES 1.00 is, rather than `in` and `out`.
    bool oldDialect = false;
    std::vector<Declaration> declarations;
    /// Every word of the code, with macros expanded.
    std::set<std::string, std::less<>> words;
    /// The global variables that are assigned to, or passed to a function that could do so.
    std::set<std::string, std::less<>> written;
    /// Never null. The text of its tree is plainCharacters() of the source.
    std::shared_ptr<const Flow> flow = flowOf(parse(""));

    const Tree& tree() const { return *flow->tree; }
    const Declaration* find(Storage storage, std::string_view name) const;
    bool mentions(std::string_view word) const { return words.contains(word); }
    bool writes(std::string_view name) const { return written.contains(name); }
    /// The inputs, uniforms, built-in functions and constructors that an output is made from.
    std::set<std::string, std::less<>> ingredientsOf(std::string_view name) const;
    bool hasLoop() const { return mentions("for") || mentions("while"); }
};

Outline outlineOf(std::string_view source, Stage stage);

/// The first line on which the code has this word, or 0.
int lineOfWord(std::string_view source, std::string_view word);

}  // namespace glassbox::glsl
