#include "diagnose/fixes.h"

#include <algorithm>

#include <fmt/core.h>

#include "calls/fetch.h"

namespace glassbox::rules {
namespace {

/// In words: "cull face".
std::string lastKey(std::string_view field) {
    std::string key(field.substr(field.rfind('.') + 1));
    std::ranges::replace(key, '_', ' ');
    return key;
}

}  // namespace

Fix setField(std::string label, Field field, FieldValue value) {
    return {std::move(label), [field = std::move(field), value = std::move(value)](Scene& scene) {
                writeField(scene, field, value);
            }};
}

Fix setNumber(const Field& field, std::int64_t value) {
    return setField(fmt::format("Set {} to {}", lastKey(field), value), field, value);
}

Fix setName(const Field& field, std::string_view glName) {
    return setField(fmt::format("Set {} to {}", lastKey(field), glName), field,
                    std::string(glName));
}

Fix both(Fix first, Fix second) {
    const std::string_view rest = second.label;
    const bool sameVerb = first.label.starts_with("Set ") && rest.starts_with("Set ");
    return {fmt::format("{} and {}{}", first.label,
                        sameVerb ? "" : std::string(1, static_cast<char>(rest.front() | 0x20)),
                        rest.substr(sameVerb ? 4 : 1)),
            [a = std::move(first.apply), b = std::move(second.apply)](Scene& scene) {
                a(scene);
                b(scene);
            }};
}

Fix setUniform(std::string label, std::size_t draw, std::string name, UniformValue value) {
    Field field = uniformField(draw, name);
    return {std::move(label),
            [draw, name = std::move(name), value = std::move(value)](Scene& scene) {
                scene.draws.at(draw).uniforms[name] = value;
            },
            std::move(field)};
}

Fix editShader(std::string label, const ProgramEvidence& program, glsl::Stage stage,
               std::vector<glsl::Splice> splices) {
    return setField(std::move(label), program.field(stage),
                    glsl::applySplices(program.text(stage), std::move(splices)));
}

std::optional<Fix> startMainWith(std::string label, const ProgramEvidence& program,
                                 std::string_view statement) {
    const std::vector<glsl::Token> tokens = glsl::tokenize(program.source.vertex);
    const auto main = std::ranges::find(tokens, "main", &glsl::Token::text);
    const auto brace = std::ranges::find(main, tokens.end(), "{", &glsl::Token::text);
    if (brace == tokens.end() || brace + 1 == tokens.end()) return std::nullopt;
    const char* space = (brace + 1)->line > brace->line ? "\n    " : " ";
    return editShader(std::move(label), program, glsl::Stage::Vertex,
                      {{brace->end(), 0, fmt::format("{}{}", space, statement)}});
}

Fix editValues(std::string label, std::string buffer,
               std::function<void(std::vector<double>&)> edit) {
    Field field = bufferField(buffer, "data");
    return {std::move(label),
            [name = std::move(buffer), edit = std::move(edit)](Scene& scene) {
                Buffer* edited = findByName(scene.buffers, name);
                if (!edited) return;
                std::vector<double> values = edited->values();
                edit(values);
                edited->assign(values);
            },
            std::move(field)};
}

std::optional<Fix> editAttributeValues(std::string label, const DrawEvidence& draw,
                                       std::size_t attribute,
                                       std::function<double(double, int)> edit) {
    const Layout layout = draw.mesh.attributes[attribute].layout;
    const Buffer& buffer = draw.bufferOf(attribute);
    if (isRefused(layout) || isInteger(layout.type)) return std::nullopt;
    // Past the vertices that are drawn, a buffer may go on with another attribute's block.
    std::int64_t vertices = verticesInside(layout, buffer.bytes()->size());
    if (draw.ownsMesh()) vertices = std::min(vertices, draw.verticesNeeded);
    if (vertices == 0 || buffer.typeOf(buffer.indexAt(layout.offset)) != scalarOf(layout.type)) {
        return std::nullopt;
    }
    return editValues(std::move(label), buffer.name,
                      [=, edit = std::move(edit)](std::vector<double>& values) {
                          for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
                              std::size_t at = buffer.indexAt(bytesRead(layout, vertex).begin);
                              for (int i = 0; i < layout.size && at < values.size(); ++i, ++at) {
                                  values[at] = edit(values[at], i);
                              }
                          }
                      });
}

Fix editState(std::string label, std::size_t draw, std::function<void(RasterState&)> edit) {
    return {std::move(label), [draw, edit = std::move(edit)](Scene& scene) {
                std::optional<RasterState>& own = scene.draws.at(draw).state;
                edit(own ? *own : scene.state.raster);
            }};
}

Scene withFix(Scene scene, const Fix& fix) {
    fix.apply(scene);
    return scene;
}

}  // namespace glassbox::rules
