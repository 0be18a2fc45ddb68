#include "format/scene_writer.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "format/binary_form.h"
#include "format/files.h"
#include "format/scene_file.h"
#include "scene/keys.h"
#include "scene/overloaded.h"
#include "scene/text.h"

namespace glassbox {
namespace {

constexpr std::size_t kLineWidth = 100;

/// The shortest spelling that reads back as the same value of that type.
std::string tomlNumber(double value, Scalar type = Scalar::F64) {
    if (value == 0 && std::signbit(value)) return "-0.0";  // "-0" is an integer and has no sign.
    // The one float whose shortest spelling rounds to its neighbour on the way through a double.
    const bool roundsTwice = std::abs(value) > 7.03853e-26 && std::abs(value) < 7.03854e-26;
    if (isInteger(type) || type == Scalar::F64 || roundsTwice) return fmt::to_string(value);
    return fmt::to_string(static_cast<float>(value));
}

/// On one line if it is short, else one item a line.
std::string tomlList(const std::vector<std::string>& items, bool mayBreak) {
    std::string line = fmt::format("[{}]", fmt::join(items, ", "));
    if (!mayBreak || line.size() < kLineWidth - 20) return line;
    return fmt::format("[\n  {},\n]", fmt::join(items, ",\n  "));
}

/// One row of the table a line. Without columns it is three values: a triangle's indices.
std::string tomlData(const Buffer& buffer) {
    const std::size_t perLine = buffer.rowLength() > 1 ? buffer.rowLength() : 3;
    std::string text = "[";
    for (std::size_t i = 0; i < buffer.size(); ++i) {
        text += i % perLine == 0 ? "\n  " : " ";
        text += tomlNumber(buffer.value(i), buffer.typeOf(i));
        text += ',';
    }
    return text + "\n]";
}

/// "key = value" for each key that is always written or differs from `usual`.
template <class Part>
std::vector<std::string> assignmentsOf(const Part& part, const Part& usual = {},
                                       std::string_view leftOut = {}) {
    std::vector<std::string> lines;
    for (const Key<Part>& key : keysOf(part)) {
        if (key.name == leftOut) continue;
        if (key.presence == Presence::Optional && key.read(part) == key.read(usual)) continue;
        lines.push_back(fmt::format("{} = {}", key.name, tomlValue(key.read(part))));
    }
    return lines;
}

std::string inlineTable(const std::vector<std::string>& assignments) {
    return assignments.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(assignments, ", "));
}

std::string tomlUniform(const UniformValue& uniform) {
    if (const Numbers* numbers = std::get_if<Numbers>(&uniform)) {
        return numbers->size() == 1 ? tomlNumber(numbers->front()) : tomlValue(*numbers);
    }
    const Transform* transform = std::get_if<Transform>(&uniform);
    if (!transform) return tomlString(kClockValue);
    if (transform->empty()) return "{}";
    std::vector<std::string> steps;
    for (const TransformStep& step : *transform) {
        steps.push_back(
            std::visit([](const auto& part) { return inlineTable(assignmentsOf(part)); }, step));
    }
    return tomlList(steps, true);
}

class SceneWriter {
public:
    SceneWriter(std::string_view path, std::int64_t format)
        : prefix_(path.empty() ? "" : std::string(path) + "."), format_(format) {}

    std::string write(const Scene& scene) {
        add(assignmentsOf(scene));
        for (const Buffer& buffer : scene.buffers) addBuffer(buffer);
        for (const Mesh& mesh : scene.meshes) addMesh(mesh);
        for (const Program& program : scene.programs) addNamed("program", program);
        for (const Texture& texture : scene.textures) addTexture(texture);
        for (const Draw& draw : scene.draws) addDraw(draw, scene.state.raster);
        std::vector<std::string> state = assignmentsOf(scene.state);
        std::ranges::move(assignmentsOf(scene.state.raster), std::back_inserter(state));
        addTable("state", state);
        if (scene.crowd) addTable("crowd", assignmentsOf(*scene.crowd));
        addTable("strategy", assignmentsOf(scene.strategy));
        return std::move(text_);
    }

private:
    void add(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) text_.append(line).append("\n");
    }

    void addTable(std::string_view key, const std::vector<std::string>& lines) {
        if (!lines.empty()) text_ += fmt::format("\n[{}{}]\n", prefix_, key);
        add(lines);
    }

    void startListed(std::string_view key) { text_ += fmt::format("\n[[{}{}]]\n", prefix_, key); }

    void addNamed(std::string_view key, const auto& part, std::string_view leftOut = {}) {
        startListed(key);
        add({"name = " + tomlString(part.name)});
        add(assignmentsOf(part, {}, leftOut));
    }

    bool isBinary(const Bytes& bytes) const {
        return format_ == kBinaryFormat && takesBinaryForm(bytes);
    }

    void addBytes(const Bytes& bytes) {
        text_.append(kBytesKey).append(" = ").append(tomlBytes(bytes)).append("\n");
    }

    void addBuffer(const Buffer& buffer) {
        addNamed("buffer", buffer, "data");
        if (isBinary(buffer.bytes())) return addBytes(buffer.bytes());
        text_.append("data = ").append(tomlData(buffer)).append("\n");
    }

    void addTexture(const Texture& texture) {
        if (!isBinary(texture.pixels.bytes())) return addNamed("texture", texture);
        addNamed("texture", texture, "pixels");
        text_ += fmt::format("width = {}\nheight = {}\n", texture.width, texture.height);
        addBytes(texture.pixels.bytes());
    }

    void addMesh(const Mesh& mesh) {
        addNamed("mesh", mesh);
        for (const Attribute& attribute : mesh.attributes) {
            startListed("mesh.attribute");
            if (attribute.name.empty() && !attribute.location) add({R"(name = "")"});
            add(assignmentsOf(attribute));
        }
    }

    void addDraw(const Draw& draw, const RasterState& inherited) {
        startListed("draw");
        add(assignmentsOf(draw));
        for (const auto& [name, uniform] : draw.uniforms) {
            add({fmt::format("uniforms.{} = {}", tomlKey(name), tomlUniform(uniform))});
        }
        for (const auto& [name, texture] : draw.textures) {
            add({fmt::format("textures.{} = {}", tomlKey(name), tomlString(texture))});
        }
        if (draw.state) add({"state = " + inlineTable(assignmentsOf(*draw.state, inherited))});
    }

    std::string prefix_;
    std::int64_t format_;
    std::string text_;
};

std::string wholeFile(const Scene& scene, std::int64_t format) {
    return fmt::format("format = {}\n", format) + SceneWriter("", format).write(scene);
}

std::string escapedString(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        if (c == '\n') {
            quoted += "\\n";
        } else if (isControl(c)) {
            quoted += fmt::format("\\u{:04X}", static_cast<int>(c));
        } else {
            quoted += c;
        }
    }
    return quoted + '"';
}

}  // namespace

std::string tomlString(std::string_view text) {
    const bool readsAsTyped =
        text.find('\n') != std::string_view::npos && text.find("'''") == std::string_view::npos &&
        !text.ends_with('\'') &&
        std::ranges::none_of(text, [](char c) { return isControl(c) && c != '\n' && c != '\t'; });
    return readsAsTyped ? fmt::format("'''\n{}'''", text) : escapedString(text);
}

std::string tomlValue(const FieldValue& value) {
    std::vector<std::string> items;
    return std::visit(Overloaded{[](double number) { return tomlNumber(number); },
                                 [](const std::string& text) { return tomlString(text); },
                                 [&](const std::vector<double>& numbers) {
                                     for (const double x : numbers) items.push_back(tomlNumber(x));
                                     return tomlList(items, false);
                                 },
                                 [&](const std::vector<std::string>& texts) {
                                     for (const auto& text : texts)
                                         items.push_back(tomlString(text));
                                     return tomlList(items, true);
                                 },
                                 [](auto single) { return fmt::to_string(single); }},
                      value);
}

std::string tomlKey(std::string_view text) {
    const bool bare = !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
        return (c < 0x80 && std::isalnum(c)) || c == '_' || c == '-';
    });
    return bare ? std::string(text) : escapedString(text);
}

std::string formatSceneTable(const Scene& scene, std::string_view path) {
    return SceneWriter(path, kBinaryFormat).write(scene);
}

std::int64_t formatFor(const Scene& scene) {
    const auto hasLargeData = [](const Buffer& buffer) { return takesBinaryForm(buffer.bytes()); };
    const auto hasManyPixels = [](const Texture& texture) {
        return takesBinaryForm(texture.pixels.bytes());
    };
    const bool binary = std::ranges::any_of(scene.buffers, hasLargeData) ||
                        std::ranges::any_of(scene.textures, hasManyPixels);
    return binary ? kBinaryFormat : kReadableFormat;
}

std::string formatScene(const Scene& scene) { return wholeFile(scene, formatFor(scene)); }

std::string formatSceneReadably(const Scene& scene) { return wholeFile(scene, kReadableFormat); }

void writeScene(const std::filesystem::path& path, const Scene& scene) {
    const std::string text = formatScene(scene);
    requireWithinFileLimit(text.size(), toUtf8(path));  // Or it could never be opened again.
    writeFile(path, text);
}

}  // namespace glassbox
