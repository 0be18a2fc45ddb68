#pragma once

#include <map>
#include <string>
#include <vector>

#include "frame/frame.h"

namespace glassbox {

/// Hands out identifiers that are valid in C++ and JavaScript and differ from each other.
class NamePool {
public:
    /// "my mesh" and "Vao" give "myMeshVao", then "myMeshVao_2". The suffix rules keywords out.
    std::string take(std::string_view name, std::string_view suffix);

private:
    std::map<std::string, int> uses_;
};

/// The variables of the program that makes a frame's calls. The lists are parallel to the frame's.
struct Identifiers {
    explicit Identifiers(const Frame& frame);

    struct OfShader {
        std::string shader, source;
    };
    struct OfUniform {
        std::string location, value;
    };
    struct OfProgram {
        std::string program;
        OfShader vertex, fragment;
        std::vector<OfUniform> uniforms;
    };

    std::vector<std::string> buffers, data, vertexArrays, textures, pixels;
    std::vector<OfProgram> programs;

    const OfShader& shader(Name name) const {
        const OfProgram& names = programs[programOfShader(name)];
        return stageOfShader(name) == ShaderStage::Vertex ? names.vertex : names.fragment;
    }
    const OfUniform& uniform(const Origin& origin) const {
        return programs[origin.program].uniforms[origin.uniform];
    }
    const std::string& of(Object kind, Name name) const;
};

}  // namespace glassbox
