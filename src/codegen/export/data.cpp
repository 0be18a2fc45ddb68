#include "codegen/export/data.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "codegen/literals.h"
#include "glsl/tokens.h"
#include "glsl/translate.h"

namespace glassbox::exporter {
namespace {

struct ScalarNames {
    std::string_view cpp, javaScript;
};

/// Neither language has half floats, so those are written as their bits.
ScalarNames namesOfScalar(Scalar type) {
    constexpr ScalarNames kNames[] = {{"GLbyte", "Int8"},        {"GLubyte", "Uint8"},
                                      {"GLshort", "Int16"},      {"GLushort", "Uint16"},
                                      {"GLint", "Int32"},        {"GLuint", "Uint32"},
                                      {"GLuint64", "BigUint64"}, {"GLhalf", "Uint16"},
                                      {"GLfloat", "Float32"},    {"GLdouble", "Float64"}};
    return kNames[static_cast<std::size_t>(type)];
}

std::string valueLiteral(const Buffer& buffer, std::size_t index, Language language) {
    const double value = buffer.value(index);
    switch (buffer.typeOf(index)) {
        case Scalar::F32: return floatLiteral(value, language);
        case Scalar::F64: return doubleLiteral(value, language);
        case Scalar::F16:
            return fmt::format("0x{:04X}",
                               static_cast<int>(loadScalar(
                                   Scalar::U16, &(*buffer.bytes())[buffer.offsetOf(index)])));
        case Scalar::U64:
            return fmt::format("{:.0f}{}", value, language == Language::Cpp ? "u" : "n");
        default: return fmt::format("{:.0f}", value);
    }
}

/// Columns of several types: a packed struct in C++, and a helper's work in JavaScript.
void writeMixedBuffer(Parts& parts, const Buffer& buffer, const std::string& name,
                      std::vector<std::string> values) {
    SourceText& out = parts.data;
    const std::size_t width = buffer.types().size();
    if (!parts.cpp()) {
        parts.needs.insert(Need::Pack);
        std::vector<std::string> types;
        for (const Scalar type : buffer.types())
            types.push_back(fmt::format("\"{}\"", namesOfScalar(type).javaScript));
        out.line(fmt::format("const {} = pack([{}], [", name, fmt::join(types, ", ")));
        writeRows(out, values, width);
        return out.line("]);");
    }
    out.line("#pragma pack(push, 1)  // No padding between the members.");
    out.open(fmt::format("struct {}Row", name));
    std::map<std::string, int> uses;
    for (const std::string& column : buffer.columns) ++uses[camelCase(column)];
    for (std::size_t i = 0; i < width; ++i) {
        // A single letter is no keyword.
        std::string member = i < buffer.columns.size() ? camelCase(buffer.columns[i]) : "";
        if (member.size() != 1 || uses[member] != 1) member = fmt::format("column{}", i);
        out.line(fmt::format("{} {};", namesOfScalar(buffer.types()[i]).cpp, member));
    }
    out.close("};");
    out.line("#pragma pack(pop)");
    values.resize((values.size() + width - 1) / width * width, "0");
    for (std::size_t i = 0; i < values.size(); i += width) {
        values[i].insert(0, "{");
        values[i + width - 1] += "}";
    }
    out.line(fmt::format("const {0}Row {0}[] = {{", name));
    writeRows(out, values, width);
    out.line("};");
}

void writeBuffer(Parts& parts, const Buffer& buffer, const std::string& name) {
    SourceText& out = parts.data;
    out.blank();
    if (!buffer.columns.empty()) out.comment(fmt::format("{}", fmt::join(buffer.columns, ", ")));
    if (std::ranges::count(buffer.types(), Scalar::F16) > 0)
        out.comment("Half floats are given as their bits.");
    if (buffer.size() == 0) {
        return out.line(parts.spell("const void* " + name + " = nullptr;",
                                    "const " + name + " = new Uint8Array();"));
    }
    std::vector<std::string> values;
    values.reserve(buffer.size());
    for (std::size_t i = 0; i < buffer.size(); ++i)
        values.push_back(valueLiteral(buffer, i, parts.language));
    const Scalar type = buffer.types()[0];
    if (std::ranges::count(buffer.types(), type) < std::ssize(buffer.types())) {
        return writeMixedBuffer(parts, buffer, name, std::move(values));
    }
    out.line(parts.cpp()
                 ? fmt::format("const {} {}[] = {{", namesOfScalar(type).cpp, name)
                 : fmt::format("const {} = new {}Array([", name, namesOfScalar(type).javaScript));
    writeRows(out, values,
              buffer.rowLength() > 1 ? buffer.rowLength()
              : values.size() > 36   ? 12
                                     : 3);
    out.line(parts.spell("};", "]);"));
}

void writePixels(Parts& parts, const Texture& texture, const std::string& name) {
    SourceText& out = parts.data;
    out.blank();
    out.comment(fmt::format("{} by {} pixels of red, green, blue and alpha, bottom row first.",
                            texture.width, texture.height));
    std::vector<std::string> pixels;
    pixels.reserve(texture.pixels.size());
    for (const Rgba& pixel : texture.pixels)
        pixels.push_back(fmt::format("{}", fmt::join(pixel, ",")));
    out.line(
        parts.spell("const GLubyte " + name + "[] = {", "const " + name + " = new Uint8Array(["));
    writeRows(out, pixels, 4);
    out.line(parts.spell("};", "]);"));
}

glsl::Translation translatedForExport(std::string_view source, glsl::Stage stage,
                                      Language language) {
    const auto target = language == Language::Cpp ? glsl::Target::Core330 : glsl::Target::Es300;
    return glsl::translate(source, stage, target, glsl::Guards::Off,
                           {.newestVersion = glsl::kNewestCoreVersion});
}

std::string exportedSource(std::string_view source, glsl::Stage stage, Language language) {
    const std::string translated = translatedForExport(source, stage, language).source;
    // Line numbers should now be those of the exported text, so the gap where #version stood goes.
    constexpr std::string_view kRenumbering = "#line 1\n";
    const std::size_t body = translated.find(kRenumbering);
    const std::size_t first = translated.find_first_not_of('\n', body + kRenumbering.size());
    std::string text =
        translated.substr(0, body) + translated.substr(std::min(first, translated.size()));
    std::ranges::replace(text, '\0', ' ');
    return text;
}

void writeShader(Parts& parts, std::string_view source, glsl::Stage stage,
                 const std::string& name) {
    SourceText& out = parts.data;
    out.blank();
    if (const auto refusal = glsl::translate(source, stage, glsl::Target::Core330).refusal) {
        parts.warn(out, fmt::format("Glassbox does not run {}, which may hang a driver. {}", name,
                                    refusal->message));
    }
    const glsl::Translation translation = translatedForExport(source, stage, parts.language);
    parts.glslVersion = std::max(parts.glslVersion, translation.version);
    if (translation.lackedVersion != 0) {
        parts.warn(out, fmt::format("{} asks for GLSL {}, and WebGL2 has only 300 es.", name,
                                    translation.lackedVersion));
    }
    out.line(fmt::format(
        "{} {} = {};", parts.spell("const char*", "const"), name,
        multilineLiteral(exportedSource(source, stage, parts.language), parts.language)));
}

}  // namespace

void writeRows(SourceText& out, const std::vector<std::string>& items, std::size_t perLine) {
    std::vector<std::size_t> widths(perLine);
    for (std::size_t i = 0; i < items.size(); ++i)
        widths[i % perLine] = std::max(widths[i % perLine], items[i].size());
    for (std::size_t first = 0; first < items.size(); first += perLine) {
        std::string row = "   ";
        for (std::size_t i = first; i < std::min(first + perLine, items.size()); ++i) {
            row += fmt::format(" {:>{}},", items[i], widths[i - first]);
        }
        out.line(row);
    }
}

std::string exportedName(const Program& program, const std::string& name, Language language) {
    const std::string sources = exportedSource(program.vertex, glsl::Stage::Vertex, language) +
                                exportedSource(program.fragment, glsl::Stage::Fragment, language);
    for (const glsl::Token& token : glsl::tokenize(sources)) {
        if (token.text != name && token.text.ends_with(name) &&
            glsl::authorsName(token.text) == name) {
            return std::string(token.text);
        }
    }
    return name;
}

void writeData(Parts& parts, const Scene& scene, const Frame& frame, const Identifiers& names,
               std::size_t firstProgram) {
    for (std::size_t i = firstProgram; i < frame.programs.size(); ++i) {
        const Program& source = frame.programs[i]->source;
        writeShader(parts, source.vertex, glsl::Stage::Vertex, names.programs[i].vertex.source);
        writeShader(parts, source.fragment, glsl::Stage::Fragment,
                    names.programs[i].fragment.source);
    }
    for (std::size_t i = 0; i < scene.buffers.size(); ++i)
        writeBuffer(parts, scene.buffers[i], names.data[i]);
    for (std::size_t i = 0; i < scene.textures.size(); ++i)
        writePixels(parts, scene.textures[i], names.pixels[i]);
}

}  // namespace glassbox::exporter
