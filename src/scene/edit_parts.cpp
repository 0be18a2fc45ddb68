#include "scene/edit_parts.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "scene/fields.h"
#include "scene/new_buffer.h"

namespace glassbox {
namespace {

/// Calls that are switched off are named by field, so they have to follow what is renumbered.
/// `renumber` gives the new number of an element of the list, or nothing if it is gone.
template <class Renumber>
void renumberForgotten(Scene& scene, const Field& list, Renumber renumber) {
    const std::string marker = " " + list + ".";
    for (std::string key : std::exchange(scene.forgotten, {})) {
        if (const std::size_t at = key.find(marker); at != std::string::npos) {
            const std::size_t start = at + marker.size();
            std::size_t number = 0;
            const char* digits = key.data() + start;
            const char* end = std::from_chars(digits, key.data() + key.size(), number).ptr;
            const std::optional<std::size_t> renumbered = renumber(number);
            if (!renumbered) continue;
            key.replace(start, static_cast<std::size_t>(end - digits), std::to_string(*renumbered));
        }
        scene.forgotten.insert(std::move(key));
    }
}

/// A part's own name may end as if it picked one of several calls.
bool concerns(std::string_view key, const Field& part) {
    return isWithin(forgottenField(key), part) || key.substr(key.find(' ') + 1) == part;
}

void dropForgottenElement(Scene& scene, const Field& list, std::size_t gone) {
    renumberForgotten(scene, list, [gone](std::size_t number) -> std::optional<std::size_t> {
        if (number == gone) return std::nullopt;
        return number > gone ? number - 1 : number;
    });
}

template <class Part>
void eraseNamed(Scene& scene, std::vector<Part>& parts, const Field& field,
                const std::string& name) {
    std::erase_if(scene.forgotten, [&](std::string_view key) { return concerns(key, field); });
    std::erase_if(parts, [&](const Part& part) { return part.name == name; });
}

/// Renames the part itself, and the calls of it that are switched off.
template <class Part>
void renameNamed(Scene& scene, std::vector<Part>& parts, std::string_view noun,
                 const std::string& from, const std::string& to) {
    if (to.find_first_not_of(' ') == std::string::npos) {
        throw FieldError(fmt::format("A {} needs a name.", noun));
    }
    if (to != from && indexOfName(parts, to)) {
        throw FieldError(fmt::format("There is already a {} named \"{}\".", noun, to));
    }
    findByName(parts, from)->name = to;
    const Field field = fmt::format("{}.{}", noun, from);
    for (std::string key : std::exchange(scene.forgotten, {})) {
        const std::size_t start = key.find(' ') + 1;
        if (concerns(key, field)) {
            key.replace(start + noun.size() + 1, from.size(), to);
        }
        scene.forgotten.insert(std::move(key));
    }
}

void removeDrawsWith(Scene& scene, std::string Draw::* part, const std::string& name) {
    for (std::size_t i = scene.draws.size(); i-- > 0;) {
        if (scene.draws[i].*part == name) removeDraw(scene, i);
    }
}

}  // namespace

void removeBuffer(Scene& scene, std::string_view buffer) {
    const std::string name(buffer);  // The argument may live in what is removed.
    for (Mesh& mesh : scene.meshes) {
        for (std::size_t i = mesh.attributes.size(); i-- > 0;) {
            if (mesh.attributes[i].buffer == name) removeAttribute(scene, mesh.name, i);
        }
        if (mesh.indexBuffer != name) continue;
        mesh.indexBuffer.clear();
        for (Draw& draw : scene.draws) {
            if (draw.mesh == mesh.name && draw.range.indexType) {
                draw.range = wholeRange(scene, mesh, draw.range.mode);
            }
        }
    }
    eraseNamed(scene, scene.buffers, bufferField(name), name);
}

void addAttribute(Scene& scene, std::string_view mesh, const std::string& input, int size) {
    Mesh& target = *findByName(scene.meshes, mesh);
    Buffer buffer = inventBuffer(scene, target, input, size);
    buffer.name = unusedName(scene.buffers, input);
    target.attributes.push_back({.name = input, .buffer = buffer.name, .layout = {.size = size}});
    scene.buffers.push_back(std::move(buffer));
}

void removeAttribute(Scene& scene, std::string_view mesh, std::size_t attribute) {
    std::vector<Attribute>& attributes = findByName(scene.meshes, mesh)->attributes;
    attributes.erase(attributes.begin() + static_cast<std::ptrdiff_t>(attribute));
    dropForgottenElement(scene, meshField(mesh, "attribute"), attribute);
}

std::string addTriangleMesh(Scene& scene) {
    constexpr double kVertices[] = {-0.5, -0.5, 0, 1, 0,   0, 0.5, -0.5, 0,
                                    0,    1,    0, 0, 0.5, 0, 0,   0,    1};
    std::string name = unusedName(scene.meshes, "triangle");
    const std::string buffer = unusedName(scene.buffers, name + "_vertices");
    scene.buffers.push_back(
        Buffer(buffer, {"x", "y", "z", "r", "g", "b"}, {Scalar::F32}, kVertices));
    const Attribute position{
        .name = "position", .buffer = buffer, .layout = {.size = 3, .stride = 24}};
    const Attribute colour{
        .name = "colour", .buffer = buffer, .layout = {.size = 3, .stride = 24, .offset = 12}};
    scene.meshes.push_back({.name = name, .attributes = {position, colour}});
    return name;
}

void removeMesh(Scene& scene, std::string_view mesh) {
    const Mesh gone = *findByName(scene.meshes, mesh);
    removeDrawsWith(scene, &Draw::mesh, gone.name);
    eraseNamed(scene, scene.meshes, meshField(gone.name), gone.name);
    std::vector<std::string> buffers{gone.indexBuffer};
    for (const Attribute& attribute : gone.attributes) buffers.push_back(attribute.buffer);
    for (const std::string& buffer : buffers) {
        if (!buffer.empty() && !isReadByAMesh(scene, buffer)) removeBuffer(scene, buffer);
    }
}

std::string addProgram(Scene& scene, Program program) {
    program.name = unusedName(scene.programs, program.name);
    return scene.programs.emplace_back(std::move(program)).name;
}

void removeProgram(Scene& scene, std::string_view program) {
    const std::string name(program);
    removeDrawsWith(scene, &Draw::program, name);
    if (scene.crowd) std::erase(scene.crowd->programs, name);
    eraseNamed(scene, scene.programs, programField(name), name);
}

void removeTexture(Scene& scene, std::string_view texture) {
    const std::string name(texture);
    for (Draw& draw : scene.draws) {
        std::erase_if(draw.textures, [&](const auto& binding) { return binding.second == name; });
    }
    eraseNamed(scene, scene.textures, textureField(name), name);
}

void renamePart(Scene& scene, PartKind kind, std::string_view part, const std::string& to) {
    const std::string from(part);
    const auto follow = [&](std::string& reference) {
        if (reference == from) reference = to;
    };
    switch (kind) {
        case PartKind::Buffer:
            renameNamed(scene, scene.buffers, "buffer", from, to);
            for (Mesh& mesh : scene.meshes) {
                follow(mesh.indexBuffer);
                for (Attribute& attribute : mesh.attributes) follow(attribute.buffer);
            }
            break;
        case PartKind::Mesh:
            renameNamed(scene, scene.meshes, "mesh", from, to);
            for (Draw& draw : scene.draws) follow(draw.mesh);
            break;
        case PartKind::Program:
            renameNamed(scene, scene.programs, "program", from, to);
            for (Draw& draw : scene.draws) follow(draw.program);
            if (scene.crowd) std::ranges::for_each(scene.crowd->programs, follow);
            break;
        case PartKind::Texture:
            renameNamed(scene, scene.textures, "texture", from, to);
            for (Draw& draw : scene.draws) {
                for (auto& binding : draw.textures) follow(binding.second);
            }
            break;
    }
}

DrawRange wholeRange(const Scene& scene, const Mesh& mesh, Mode mode) {
    const Buffer* indices = findByName(scene.buffers, mesh.indexBuffer);
    if (!indices)
        return {.mode = mode, .count = static_cast<std::int64_t>(vertexCount(scene, mesh))};
    DataType type = DataType::UnsignedInt;
    for (const DataType narrow : {DataType::UnsignedByte, DataType::UnsignedShort}) {
        if (sizeOf(narrow) == sizeOf(indices->typeOf(0))) type = narrow;
    }
    return {.mode = mode, .count = static_cast<std::int64_t>(indices->size()), .indexType = type};
}

void setMesh(Scene& scene, std::size_t draw, const std::string& mesh) {
    Draw& target = scene.draws[draw];
    if (target.mesh == mesh) return;
    // Another draw of that mesh knows which mode it was made for.
    const auto other = std::ranges::find(scene.draws, mesh, &Draw::mesh);
    const Mode mode = (other == scene.draws.end() ? target : *other).range.mode;
    target.range = wholeRange(scene, *findByName(scene.meshes, mesh), mode);
    target.mesh = mesh;
}

void duplicateDraw(Scene& scene, std::size_t draw) {
    scene.draws.push_back(scene.draws[draw]);
    moveDraw(scene, scene.draws.size() - 1, draw + 1);
}

void removeDraw(Scene& scene, std::size_t draw) {
    scene.draws.erase(scene.draws.begin() + static_cast<std::ptrdiff_t>(draw));
    dropForgottenElement(scene, "draw", draw);
    if (scene.draws.empty()) scene.crowd.reset();  // It has nothing left to copy.
}

void moveDraw(Scene& scene, std::size_t from, std::size_t to) {
    moveElement(scene.draws, from, to);
    renumberForgotten(scene, "draw", [&](std::size_t n) { return placeAfterMove(n, from, to); });
}

}  // namespace glassbox
