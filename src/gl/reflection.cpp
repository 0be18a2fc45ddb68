#include "gl/reflection.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "glsl/initialisers.h"

namespace glassbox::gl {
namespace {

GlslType glslTypeOf(GLenum type) {
    using enum BaseType;
    constexpr std::pair<GLenum, GlslType> kTypes[] = {{GL_FLOAT, {Float, 1}},
                                                      {GL_FLOAT_VEC2, {Float, 2}},
                                                      {GL_FLOAT_VEC3, {Float, 3}},
                                                      {GL_FLOAT_VEC4, {Float, 4}},
                                                      {GL_INT, {Int, 1}},
                                                      {GL_INT_VEC2, {Int, 2}},
                                                      {GL_INT_VEC3, {Int, 3}},
                                                      {GL_INT_VEC4, {Int, 4}},
                                                      {GL_UNSIGNED_INT, {Uint, 1}},
                                                      {GL_UNSIGNED_INT_VEC2, {Uint, 2}},
                                                      {GL_UNSIGNED_INT_VEC3, {Uint, 3}},
                                                      {GL_UNSIGNED_INT_VEC4, {Uint, 4}},
                                                      {GL_BOOL, {Bool, 1}},
                                                      {GL_BOOL_VEC2, {Bool, 2}},
                                                      {GL_BOOL_VEC3, {Bool, 3}},
                                                      {GL_BOOL_VEC4, {Bool, 4}},
                                                      {GL_FLOAT_MAT2, {Float, 2, 2}},
                                                      {GL_FLOAT_MAT2x3, {Float, 3, 2}},
                                                      {GL_FLOAT_MAT2x4, {Float, 4, 2}},
                                                      {GL_FLOAT_MAT3x2, {Float, 2, 3}},
                                                      {GL_FLOAT_MAT3, {Float, 3, 3}},
                                                      {GL_FLOAT_MAT3x4, {Float, 4, 3}},
                                                      {GL_FLOAT_MAT4x2, {Float, 2, 4}},
                                                      {GL_FLOAT_MAT4x3, {Float, 3, 4}},
                                                      {GL_FLOAT_MAT4, {Float, 4, 4}},
                                                      {GL_SAMPLER_2D, {Sampler2D}}};
    const auto* found = std::ranges::find(kTypes, type, &std::pair<GLenum, GlslType>::first);
    return found == std::end(kTypes) ? GlslType{OtherSampler} : found->second;
}

/// GLSL 4's doubles, images and counters, which no call of the model sets.
bool isBeyondModel(GLuint program, GLuint uniform) {
    constexpr std::pair<GLint, GLint> kRanges[] = {
        {0x140A, 0x140A}, {0x8F46, 0x8F4E}, {0x8FFC, 0x8FFE}, {0x904C, 0x906C}, {0x92DB, 0x92DB}};
    GLint type = 0;
    glGetActiveUniformsiv(program, 1, &uniform, GL_UNIFORM_TYPE, &type);
    return std::ranges::any_of(
        kRanges, [&](const auto& range) { return type >= range.first && type <= range.second; });
}

/// Variables under the driver's names. GL's three queries for them have one signature.
template <class Query>
std::vector<Variable> queryVariables(GLuint program, GLenum countName, Query query) {
    GLint count = 0;
    glGetProgramiv(program, countName, &count);
    std::vector<Variable> variables;
    for (GLuint i = 0; i < static_cast<GLuint>(count); ++i) {
        std::array<GLchar, 1025> text{};
        GLint size = 0;
        GLenum type = 0;
        query(program, i, static_cast<GLsizei>(text.size()), nullptr, &size, &type, text.data());
        std::string_view name = text.data();
        if (name.ends_with("[0]")) name.remove_suffix(3);
        variables.push_back(
            {.name = std::string(name), .type = glslTypeOf(type), .arraySize = size});
    }
    return variables;
}

std::vector<Variable> locatedInputs(GLuint program) {
    std::vector<Variable> inputs = queryVariables(program, GL_ACTIVE_ATTRIBUTES, glGetActiveAttrib);
    std::erase_if(inputs, [](const Variable& input) { return input.name.starts_with("gl_"); });
    for (Variable& input : inputs)
        input.location = glGetAttribLocation(program, input.name.c_str());
    return inputs;
}

Numbers readUniform(GLuint program, const Variable& uniform, const glsl::UniformValues& written) {
    Numbers values;
    if (const auto found = written.find(glsl::authorsName(uniform.name)); found != written.end()) {
        values = found->second;
        values.resize(static_cast<std::size_t>(uniform.arraySize) * uniform.type.components());
        return values;
    }
    for (int element = 0; element < uniform.arraySize; ++element) {
        const std::string name = uniform.name + "[" + std::to_string(element) + "]";
        const GLint location =
            element == 0 ? uniform.location : glGetUniformLocation(program, name.c_str());
        std::array<GLfloat, 16> components{};
        if (!kWebGl && location >= 0) glGetUniformfv(program, location, components.data());
        values.insert(values.end(), components.begin(),
                      components.begin() + uniform.type.components());
    }
    return values;
}

std::vector<int> elementLocations(GLuint program, const Variable& uniform) {
    std::vector<int> locations;
    for (int element = 0; uniform.arraySize > 1 && element < uniform.arraySize; ++element) {
        const std::string name = uniform.name + "[" + std::to_string(element) + "]";
        locations.push_back(glGetUniformLocation(program, name.c_str()));
    }
    return locations;
}

std::optional<BlockMember> placeInBlock(GLuint program, GLuint uniform) {
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        glGetActiveUniformsiv(program, 1, &uniform, name, &value);
        return value;
    };
    const GLint block = ask(GL_UNIFORM_BLOCK_INDEX);
    if (block < 0) return std::nullopt;
    return BlockMember{static_cast<std::size_t>(block), ask(GL_UNIFORM_OFFSET),
                       ask(GL_UNIFORM_ARRAY_STRIDE), ask(GL_UNIFORM_MATRIX_STRIDE),
                       ask(GL_UNIFORM_IS_ROW_MAJOR) != 0};
}

/// Also gives each the binding point of its own number, where the Mirror puts its bytes.
std::vector<UniformBlock> takeBlocks(GLuint program) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    std::vector<UniformBlock> blocks(static_cast<std::size_t>(count));
    for (GLuint i = 0; i < blocks.size(); ++i) {
        std::array<GLchar, 1025> name{};
        glGetActiveUniformBlockName(program, i, static_cast<GLsizei>(name.size()), nullptr,
                                    name.data());
        blocks[i].name = glsl::authorsName(name.data());
        glGetActiveUniformBlockiv(program, i, GL_UNIFORM_BLOCK_DATA_SIZE, &blocks[i].bytes);
        glGetActiveUniformBlockiv(program, i, GL_UNIFORM_BLOCK_BINDING, &blocks[i].binding);
        glUniformBlockBinding(program, i, i);
    }
    return blocks;
}

std::vector<Variable> underAuthorsNames(std::vector<Variable> variables) {
    for (Variable& variable : variables) variable.name = glsl::authorsName(variable.name);
    return variables;
}

}  // namespace

void reflect(GLuint program, LinkedProgram& into) {
    into.inputs = underAuthorsNames(locatedInputs(program));
    std::ranges::sort(into.inputs, {}, &Variable::location);

    std::vector<Variable> uniforms =
        queryVariables(program, GL_ACTIVE_UNIFORMS, glGetActiveUniform);
    into.blocks = takeBlocks(program);
    for (GLuint i = 0; i < uniforms.size(); ++i) {
        Variable& uniform = uniforms[i];
        if (uniform.type.base == BaseType::OtherSampler && isBeyondModel(program, i)) continue;
        uniform.location = glGetUniformLocation(program, uniform.name.c_str());
        if (uniform.location >= 0) uniform.elementLocations = elementLocations(program, uniform);
        if (uniform.location < 0 && !into.blocks.empty()) uniform.member = placeInBlock(program, i);
    }
    // Built-ins have neither, nor has what was passed over.
    std::erase_if(uniforms,
                  [](const Variable& uniform) { return uniform.location < 0 && !uniform.member; });
    // GLSL ES has no initial values for uniforms, so there they are read from the text.
    glsl::UniformValues written;
    if (kWebGl) {
        written = glsl::initialUniforms(into.source.vertex);
        written.merge(glsl::initialUniforms(into.source.fragment));
    }
    for (Variable& uniform : uniforms) uniform.initial = readUniform(program, uniform, written);
    into.uniforms = underAuthorsNames(std::move(uniforms));
    std::ranges::sort(into.uniforms, {}, &Variable::name);
}

std::vector<Variable> capturedVariables(GLuint program) {
    return underAuthorsNames(
        queryVariables(program, GL_TRANSFORM_FEEDBACK_VARYINGS, glGetTransformFeedbackVarying));
}

void copyInputLocations(GLuint from, GLuint to) {
    for (const Variable& input : locatedInputs(from)) {
        glBindAttribLocation(to, static_cast<GLuint>(input.location), input.name.c_str());
    }
}

}  // namespace glassbox::gl
