#pragma once

#include <string>

#include "support/samples.h"

namespace glassbox {

/// A square that fills the picture. Line 5 of the fragment shader has `inFragment`, which may read
/// `uv` and change `x`. Line 5 of the vertex shader has `inVertex`, which may change `x` too.
inline Scene squareRunning(const std::string& inFragment, const std::string& inVertex = "") {
    Scene scene = sampleScene("shaders/blur31");
    scene.programs[0].vertex =
        "#version 330 core\nlayout(location = 0) in vec2 position;\nout vec2 uv;\n"
        "void main() { float x = position.x;\n" +
        inVertex + "\nuv = vec2(x, position.y); gl_Position = vec4(position, 0.0, 1.0); }\n";
    scene.programs[0].fragment =
        "#version 330 core\nin vec2 uv;\nout vec4 pixel;\nvoid main() { float x = uv.x;\n" +
        inFragment + "\npixel = vec4(fract(x), uv * 0.5 + 0.5, 1.0); }\n";
    return scene;
}

inline constexpr const char* kEndlessLoop = "while (x < 9.0) x = sin(x);";

}  // namespace glassbox
