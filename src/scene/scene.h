#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>

#include "calls/gl_names.h"
#include "calls/linked_program.h"
#include "calls/raster_state.h"
#include "scene/buffer.h"
#include "scene/texels.h"
#include "scene/uniform.h"

namespace glassbox {

// A scene is a plain value. Its numbers may be wrong for GL in any way: nothing here is validated,
// except that every name of a buffer, mesh, program or texture refers to one that exists.

struct Attribute {
    /// The shader input that it feeds, unless `location` is set.
    std::string name;
    std::optional<std::int64_t> location;
    std::string buffer;
    Layout layout;
    bool enabled = true;
    std::int64_t divisor = 0;      ///< Above 0, it moves on once in so many instances.
    glm::dvec4 value{0, 0, 0, 1};  ///< What the input reads while it is not enabled.
    bool operator==(const Attribute&) const = default;
};

/// One vertex array object.
struct Mesh {
    std::string name;
    std::vector<Attribute> attributes;
    std::string indexBuffer;  ///< Empty for none.
    bool operator==(const Mesh&) const = default;
};

struct Texture {
    std::string name;
    int width = 1;
    int height = 1;
    /// Exactly width * height, bottom row first as in GL.
    Texels pixels{Rgba{255, 255, 255, 255}};
    Filter filter = Filter::Nearest;
    Wrap wrap = Wrap::Repeat;
    // In place of those two, for making it smaller and for t. A filter that needs mipmaps gets
    // them.
    std::optional<MinFilter> minFilter;
    std::optional<Wrap> wrapT;
    bool operator==(const Texture&) const = default;
};

struct Draw {
    std::string program;
    std::string mesh;
    DrawRange range;
    std::map<std::string, UniformValue, std::less<>> uniforms;
    /// Sampler name to texture name.
    std::map<std::string, std::string, std::less<>> textures;
    /// Replaces the scene's state for this draw.
    std::optional<RasterState> state;
    bool hidden = false;
    bool operator==(const Draw&) const = default;
};

struct SceneState {
    glm::dvec4 clearColor{0, 0, 0, 1};
    double clearDepth = 1;
    /// x, y, width and height as shares of the picture, so that it holds at every size.
    glm::dvec4 viewport{0, 0, 1, 1};
    /// The picture's width over its height, where no size is asked for.
    double aspect = 1;
    RasterState raster;
    bool operator==(const SceneState&) const = default;
};

/// A recipe for many objects. With one, the scene's draws are not drawn themselves: each object
/// copies one of them and gives it its own `model` and `tint` uniforms.
struct Crowd {
    std::int64_t count = 200;
    std::int64_t seed = 1;
    /// Dealt out among the objects. Empty leaves each draw its own program.
    std::vector<std::string> programs;
    /// The share of objects, 0 to 1, that are blended at half opacity without depth writes.
    double transparent = 0;
    bool operator==(const Crowd&) const = default;
};

/// How the list of things to draw becomes calls.
struct Strategy {
    bool skipRepeats = false;
    bool sortByState = false;
    bool sortTransparent = false;
    bool instance = false;
    bool skipHidden = false;
    bool operator==(const Strategy&) const = default;
};

struct Scene {
    std::vector<Buffer> buffers;
    std::vector<Mesh> meshes;
    std::vector<Program> programs;
    std::vector<Texture> textures;
    std::vector<Draw> draws;
    SceneState state;
    std::optional<Crowd> crowd;
    Strategy strategy;
    /// Calls that are switched off, each as its function and field: "glUseProgram draw.0.program".
    /// Where several calls have both in common, " #" and more picks one of them.
    std::set<std::string, std::less<>> forgotten;
    bool operator==(const Scene&) const = default;
};

template <class Part>
std::optional<std::size_t> indexOfName(const std::vector<Part>& parts, std::string_view name) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].name == name) return i;
    }
    return std::nullopt;
}

/// The buffer, mesh, program or texture of that name, or null.
template <class Parts>
auto* findByName(Parts& parts, std::string_view name) {
    const std::optional<std::size_t> index = indexOfName(parts, name);
    return index ? &parts[*index] : nullptr;
}

inline const RasterState& rasterStateOf(const Scene& scene, const Draw& draw) {
    return draw.state ? *draw.state : scene.state.raster;
}

/// Its name, or "location 2".
std::string labelOf(const Attribute& attribute);

/// The field in an entry of Scene::forgotten.
std::string forgottenField(std::string_view entry);

/// Whether the picture changes with time.
bool isAnimated(const Scene& scene);

}  // namespace glassbox
