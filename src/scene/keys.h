#pragma once

#include <span>

#include "scene/fields.h"

// Every key of a scene is listed once, in keys.cpp or in the table of settings. Reading a file,
// writing one and reaching a field by its name all go through these lists.

namespace glassbox {

enum class Presence : std::uint8_t {
    Required,
    Written,   ///< May be left out of a file, but is always written: it is worth seeing.
    Optional,  ///< Written only when it differs from its default.
};

/// The kind of part that a key's value names.
enum class Refers : std::uint8_t { Nothing, Buffer, BufferOrNone, Mesh, Program, Texture };

template <class Part>
struct Key {
    std::string_view name;
    Presence presence = Presence::Optional;
    Refers refers = Refers::Nothing;
    FieldValue (*read)(const Part&) = nullptr;
    /// Throws FieldError before it changes anything.
    void (*write)(Part&, const FieldValue&) = nullptr;
    /// Null unless the value is one of a fixed set of names.
    std::vector<std::string> (*choices)() = nullptr;
};

/// In the order of a file. The argument picks the type. A transform step's first key names it.
std::span<const Key<Buffer>> keysOf(const Buffer&);
std::span<const Key<Mesh>> keysOf(const Mesh&);
std::span<const Key<Attribute>> keysOf(const Attribute&);
std::span<const Key<Program>> keysOf(const Program&);
std::span<const Key<Texture>> keysOf(const Texture&);
std::span<const Key<Draw>> keysOf(const Draw&);
std::span<const Key<RasterState>> keysOf(const RasterState&);
std::span<const Key<SceneState>> keysOf(const SceneState&);
std::span<const Key<Crowd>> keysOf(const Crowd&);
std::span<const Key<Strategy>> keysOf(const Strategy&);
std::span<const Key<Scene>> keysOf(const Scene&);
std::span<const Key<Translate>> keysOf(const Translate&);
std::span<const Key<Rotate>> keysOf(const Rotate&);
std::span<const Key<Scale>> keysOf(const Scale&);
std::span<const Key<LookAt>> keysOf(const LookAt&);
std::span<const Key<Ortho>> keysOf(const Ortho&);
std::span<const Key<Perspective>> keysOf(const Perspective&);

/// How a Clock uniform is spelled.
inline constexpr std::string_view kClockValue = "time";
/// Numbers or the clock. Throws FieldError.
UniformValue uniformFrom(const FieldValue& value);

/// Throws FieldError unless a buffer can hold `value` as `type`.
void requireFit(Scalar type, double value);

/// The names of the scene's parts of that kind.
std::vector<std::string> partNames(const Scene& scene, Refers kind);
/// Throws FieldError unless each name in `value` is one of `sortedNames`.
void requireParts(Refers kind, const FieldValue& value, std::span<const std::string> sortedNames);

}  // namespace glassbox
