#include "codegen/identifiers.h"

#include "codegen/literals.h"

namespace glassbox {

std::string NamePool::take(std::string_view name, std::string_view suffix) {
    std::string identifier = camelCase(name);
    if (!identifier.ends_with(suffix)) identifier += suffix;
    // camelCase leaves no underscore, so a numbered name is nobody else's.
    const int use = ++uses_[identifier];
    return use == 1 ? identifier : identifier + "_" + std::to_string(use);
}

Identifiers::Identifiers(const Frame& frame) {
    NamePool pool;
    for (const std::string& name : frame.bufferNames) {
        buffers.push_back(pool.take(name, "Buffer"));
        data.push_back(pool.take(name, "Data"));
    }
    for (const std::string& name : frame.vertexArrayNames)
        vertexArrays.push_back(pool.take(name, "Vao"));
    for (const std::string& name : frame.textureNames) {
        textures.push_back(pool.take(name, "Texture"));
        pixels.push_back(pool.take(name, "Pixels"));
    }
    for (std::size_t i = 0; i < frame.programs.size(); ++i) {
        // With one program there is no need to say whose shader or uniform it is.
        const std::string owner =
            frame.programs.size() > 1 ? camelCase(frame.programNames[i]) + " " : "";
        const auto shaderNames = [&](const std::string& stage) {
            return OfShader{pool.take(owner + stage, "Shader"), pool.take(owner + stage, "Source")};
        };
        OfProgram names{pool.take(frame.programNames[i], "Program"), shaderNames("vertex"),
                        shaderNames("fragment")};
        NamePool values;  // Each lives in a block of its own, beside this program's others.
        for (const Variable& uniform : frame.programs[i]->uniforms) {
            names.uniforms.push_back(
                {pool.take(owner + uniform.name, "Location"),
                 values.take(uniform.name, uniform.type.columns > 1 ? "Matrix" : "Values")});
        }
        programs.push_back(std::move(names));
    }
}

const std::string& Identifiers::of(Object kind, Name name) const {
    switch (kind) {
        case Object::Buffer: return buffers[indexOfNamed(name)];
        case Object::VertexArray: return vertexArrays[indexOfNamed(name)];
        case Object::Texture: return textures[indexOfNamed(name)];
        case Object::Shader: return shader(name).shader;
        case Object::Program: break;
    }
    return programs[indexOfNamed(name)].program;
}

}  // namespace glassbox
