#include "format/scene_reader.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "format/binary_form.h"
#include "format/files.h"
#include "format/scene_file.h"
#include "format/scene_values.h"
#include "scene/keys.h"
#include "scene/shapes.h"

namespace glassbox {
namespace {

class SceneReader {
public:
    SceneReader(Scene base, const ShaderFiles& files) : scene_(std::move(base)), files_(files) {}

    Scene read(TableReader& root) {
        const auto buffers = root.list("buffer"), shapes = root.list("shape"),
                   meshes = root.list("mesh"), programs = root.list("program"),
                   textures = root.list("texture"), draws = root.list("draw");
        const toml::node* state = root.find("state");
        const toml::node* crowd = root.find("crowd");
        const toml::node* strategy = root.find("strategy");
        if (const toml::node* format = root.find("format")) requireKnownFormat(*format);
        readKeys(root, scene_);
        root.finish();

        if (programs.size() > kMaxPrograms) {
            refuse(*programs[kMaxPrograms],
                   fmt::format("A scene can have at most {} programs.", kMaxPrograms));
        }

        // Each kind of part comes after those that it may name.
        readParts(buffers, "buffer", scene_.buffers, &SceneReader::readBuffer);
        readParts(programs, "program", scene_.programs, &SceneReader::readProgram);
        readParts(textures, "texture", scene_.textures, &SceneReader::readTexture);
        noteNames();
        readParts(meshes, "mesh", scene_.meshes, &SceneReader::readMesh);
        noteNames();
        for (const toml::node* shape : shapes) readShape(*shape);
        noteNames();
        if (state) readState(*state);
        if (!draws.empty()) scene_.draws.clear();
        for (const toml::node* draw : draws) scene_.draws.push_back(readDraw(*draw));
        if (crowd) scene_.crowd = readSettings(*crowd, "crowd", scene_.crowd.value_or(Crowd{}));
        if (strategy) scene_.strategy = readSettings(*strategy, "strategy", scene_.strategy);
        requireInheritedParts(root.table());
        return std::move(scene_);
    }

private:
    void noteNames() {
        using enum Refers;
        for (const Refers kind : {Buffer, BufferOrNone, Mesh, Program, Texture}) {
            names_[kind] = partNames(scene_, kind);
            std::ranges::sort(names_[kind]);
        }
    }

    /// Replacing one list of a base may take away a part that another list names.
    void requireInheritedParts(const toml::node& node) {
        const auto require = [&](const auto& part, const Field& parent) {
            for (const auto& key : keysOf(part)) {
                if (key.refers == Refers::Nothing) continue;
                blaming(node, fmt::format("{}.{}", parent, key.name),
                        [&] { requireParts(key.refers, key.read(part), names_[key.refers]); });
            }
        };
        for (const Mesh& mesh : scene_.meshes) {
            require(mesh, meshField(mesh.name));
            for (std::size_t i = 0; i < mesh.attributes.size(); ++i) {
                require(mesh.attributes[i], attributeField(mesh.name, i));
            }
        }
        for (std::size_t i = 0; i < scene_.draws.size(); ++i) {
            require(scene_.draws[i], drawField(i));
            for (const auto& bound : scene_.draws[i].textures) {
                blaming(node, drawField(i, "textures." + bound.first), [&] {
                    requireParts(Refers::Texture, bound.second, names_[Refers::Texture]);
                });
            }
        }
        if (scene_.crowd) require(*scene_.crowd, "crowd");
    }

    /// `presets` are required keys that a shorthand has already filled in.
    template <class Part>
    void readKeys(TableReader& table, Part& part,
                  std::initializer_list<std::string_view> presets = {}) {
        for (const Key<Part>& key : keysOf(part)) {
            const bool preset = std::ranges::find(presets, key.name) != presets.end();
            const toml::node* node =
                table.find(key.name, key.presence == Presence::Required && !preset);
            if (!node) continue;
            const FieldValue value = valueOrFile(*node, key.name, files_);
            blaming(*node, key.name, [&] {
                requireParts(key.refers, value, names_[key.refers]);
                key.write(part, value);
            });
        }
    }

    template <class Part>
    Part readSettings(const toml::node& node, std::string_view what, Part part) {
        TableReader table(node, what);
        readKeys(table, part);
        table.finish();
        return part;
    }

    template <class Part>
    void readParts(const std::vector<const toml::node*>& nodes, std::string_view what,
                   std::vector<Part>& parts, void (SceneReader::*readRest)(TableReader&, Part&)) {
        if (!nodes.empty()) parts.clear();
        std::set<std::string> taken;
        for (const toml::node* node : nodes) {
            TableReader table(*node, what);
            Part& part = parts.emplace_back();
            table.require("name", part.name);
            (this->*readRest)(table, part);
            table.finish();
            if (part.name.empty() || !taken.insert(part.name).second) {
                refuse(*table.find("name"), fmt::format("Each {} needs a name of its own.", what));
            }
        }
    }

    void readProgram(TableReader& table, Program& program) { readKeys(table, program); }

    void readBuffer(TableReader& table, Buffer& buffer) {
        const bool binary = table.find(kBytesKey) != nullptr;
        try {
            readKeys(table, buffer, {binary ? "data" : ""});
        } catch (const FileError& error) {
            // Point at the value that does not fit, not at the start of a long list.
            const toml::node* data = table.table().get("data");
            if (!data || !error.cause.starts_with("data")) throw;
            const auto values = valueAs<std::vector<double>>(*data, "data");
            for (std::size_t i = 0; i < values.size(); ++i) {
                if (!fits(buffer.typeOf(i), values[i]))
                    refuse(data->is_array() ? data->as_array()->at(i) : *data, error.cause);
            }
            throw;
        }
        if (binary) readBinaryForm(table, buffer);
    }

    void readTexture(TableReader& table, Texture& texture) {
        std::optional<Pattern> pattern;
        table.read("pattern", pattern);
        if (pattern) texture = patternTexture(texture.name, *pattern);
        const bool binary = !pattern && table.find(kBytesKey) != nullptr;
        readKeys(table, texture, {pattern || binary ? "pixels" : ""});
        if (binary) readBinaryForm(table, texture);
    }

    void readMesh(TableReader& table, Mesh& mesh) {
        readKeys(table, mesh);
        for (const toml::node* node : table.list("attribute")) {
            mesh.attributes.push_back(readSettings(*node, "attribute", Attribute{}));
            if (!node->as_table()->contains("name") && !mesh.attributes.back().location) {
                refuse(*node, R"(This attribute needs "name" or "location".)");
            }
        }
    }

    void readShape(const toml::node& node) {
        TableReader table(node, "shape");
        std::string name;
        Shape kind{};
        double radius = 1;
        table.require("name", name);
        table.require("kind", kind);
        table.read("radius", radius);
        table.finish();
        const auto taken = [&](Refers part, const std::string& wanted) {
            return std::ranges::binary_search(names_[part], wanted);
        };
        if (name.empty() || shapeRanges_.contains(name) || taken(Refers::Mesh, name) ||
            taken(Refers::Buffer, name + "_vertices") || taken(Refers::Buffer, name + "_indices")) {
            refuse(node, "This shape needs a name that no other mesh or buffer has.");
        }
        if (shapeRanges_.size() == kMaxShapes) {
            refuse(node, fmt::format("A scene can have at most {} shapes.", kMaxShapes));
        }
        shapeRanges_[name] = addShape(scene_, name, kind, radius);
    }

    void readState(const toml::node& node) {
        TableReader table(node, "state");
        readKeys(table, scene_.state);
        readKeys(table, scene_.state.raster);
        table.finish();
    }

    Draw readDraw(const toml::node& node) {
        TableReader table(node, "draw");
        Draw draw;
        const auto shape = shapeRanges_.find(table.table()["mesh"].value_or(std::string()));
        if (shape == shapeRanges_.end()) {
            readKeys(table, draw);
        } else {
            draw.range = shape->second;
            readKeys(table, draw, {"mode", "count"});
        }
        if (const toml::node* uniforms = table.find("uniforms")) {
            for (const auto& [name, value] : dottedEntriesOf(*uniforms, "uniforms")) {
                draw.uniforms[name] = readUniform(*value, name);
            }
        }
        if (const toml::node* textures = table.find("textures")) {
            for (const TomlEntry& entry : dottedEntriesOf(*textures, "textures")) {
                const auto texture = valueAs<std::string>(*entry.second, entry.first);
                blaming(*entry.second, entry.first,
                        [&] { requireParts(Refers::Texture, texture, names_[Refers::Texture]); });
                draw.textures[entry.first] = texture;
            }
        }
        if (const toml::node* state = table.find("state")) {
            draw.state = readSettings(*state, "draw's state", scene_.state.raster);
        }
        table.finish();
        return draw;
    }

    /// A line of text makes kilobytes of vertices, so the limit on a file's size is not enough.
    static constexpr std::size_t kMaxShapes = 1000;
    /// A software driver takes 10 ms and half a megabyte for each.
    static constexpr std::size_t kMaxPrograms = 1000;

    Scene scene_;
    const ShaderFiles& files_;
    std::map<Refers, std::vector<std::string>> names_;
    std::map<std::string, DrawRange> shapeRanges_;
};

}  // namespace

Scene readSceneTable(TableReader& table, Scene base, const ShaderFiles& files) {
    return SceneReader(std::move(base), files).read(table);
}

Scene parseScene(std::string_view text, std::string_view file) {
    const toml::table root = parseToml(text, file);
    TableReader table(root, "scene file");
    return readSceneTable(table);
}

Scene readScene(const std::filesystem::path& path) {
    return parseScene(readText(path), toUtf8(path));
}

}  // namespace glassbox
