#include "export/export_cases.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "course/catalog.h"
#include "format/files.h"
#include "support/awkward_scenes.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

Scene withMixedTypes() {
    Scene scene = sampleScene("scenes/square");
    using enum Scalar;
    const Numbers values{-0.5, -0.5, 255, 0, 0,   7, 0.5,  -0.5, 0,   255, 0, 7,
                         0.5,  0.5,  0,   0, 255, 7, -0.5, 0.5,  255, 255, 0};
    scene.buffers[0] =
        Buffer("vertices", {"x", "y", "r", "g", "b", "int"}, {F16, F16, U8, U8, U8, I8}, values);
    scene.meshes[0].attributes[0].layout = {.size = 2, .type = DataType::HalfFloat, .stride = 8};
    scene.meshes[0].attributes[1].layout = {
        .size = 3, .type = DataType::UnsignedByte, .normalized = true, .stride = 8, .offset = 4};
    return scene;
}

Scene withOldGlslAndEveryKindOfUniform() {
    Scene scene = squareWith("state.viewport", Numbers{0.25, 0, 0.5, 1});
    scene.programs[0].vertex =
        "attribute vec3 position; uniform mat2 turn; uniform mat4 m; uniform float t; uniform vec2 "
        "by[2];\n"
        "void main() { gl_Position = m * vec4(turn * position.xy * t + by[0] + by[1], 0.0, 1.0); }";
    scene.programs[0].fragment =
        "precision mediump float; uniform sampler2D texture; uniform int n;\n"
        "void main() { gl_FragColor = texture2D(texture, vec2(0.5)) * float(n) / 4.0; }";
    scene.textures = {{.name = "first"}, {.name = "red", .pixels = {Rgba{255, 0, 0, 255}}}};
    Draw& draw = scene.draws[0];
    draw.textures = {{"texture", "red"}};
    draw.uniforms = {{"turn", Numbers{0.8, 0.6, -0.6, 0.8}},
                     {"t", Clock{}},
                     {"n", Numbers{3}},
                     {"by", Numbers{0.1, 0, 0, 0.2}},
                     {"m", Transform{Perspective{}, LookAt{.eye = {1, 1, 2}},
                                     Rotate{10, {1, 2, 3}, 40}, Scale{{2, 1, 1}}}}};
    return scene;
}

Scene withRestart() {
    Scene scene = squareWith("buffer.indices.data", Numbers{0, 1, 2, 65535, 0, 2, 3});
    scene.draws[0].range.mode = Mode::TriangleStrip;
    scene.draws[0].range.count = 7;
    return scene;
}

Scene forgetting(const std::string& key) {
    Scene scene = sampleScene("scenes/square");
    scene.forgotten.insert(key);
    return scene;
}

}  // namespace

std::vector<ExportCase> exportCases(Language language) {
    std::vector<ExportCase> cases;
    const auto add = [&](const std::string& name, Scene scene) {
        if (scene.crowd) scene.crowd->count = std::min<std::int64_t>(scene.crowd->count, 200);
        if (std::ranges::count(cases, scene, &ExportCase::scene) > 0) return;
        cases.push_back({name, scene, exportProgram(scene, language, kExportSize, testGpu()),
                         profileOf(language)});
    };
    const Catalog catalog;
    for (std::size_t lesson = 0; lesson < catalog.size(); ++lesson) {
        const std::vector<Step>& steps = catalog.lesson(lesson)->steps;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const std::string name = fmt::format("{}:{}", catalog.id(lesson), i + 1);
            add(name, steps[i].scene);
            if (steps[i].prediction) add(name + " revealed", steps[i].prediction->after);
            if (steps[i].exercise && steps[i].scene.crowd)
                add(name + " solved", steps[i].exercise->solution);
        }
    }
    Scene crowd = Catalog().scene("objects:repeats");
    crowd.crowd->transparent = 0.3;
    crowd.strategy = {.sortTransparent = true, .instance = true};
    add("instanced", crowd);
    EXPECT_EQ(cases.back().program.warnings, std::vector<std::string>());
    crowd.state.raster.depthTest = false;
    crowd.strategy = {.sortByState = true, .instance = true};
    add("held back", crowd);
    add("awkward text", squareWithAwkwardText());
    add("mixed types", withMixedTypes());
    add("uniforms", withOldGlslAndEveryKindOfUniform());
    add("restart", withRestart());
    add("no index buffer", squareWith("mesh.shape.index_buffer", std::string()));
    add("negative stride", squareWith("mesh.shape.attribute.1.stride", std::int64_t{-4}));
    add("quads", squareWith("draw.0.mode", std::string("QUADS")));
    add("no program", forgetting("glCreateProgram program.main"));
    add("no buffer", forgetting("glGenBuffers buffer.vertices"));
    add("empty", Scene{});
    const auto addRight = [&](const std::string& name) {
        add(name, sampleScene("right/" + name));
        EXPECT_EQ(cases.back().program.warnings, std::vector<std::string>()) << name;
    };
    for (const char* name :
         {"instances", "constant-attribute", "mipmaps", "stencil-outline", "scissor",
          "polygon-offset", "array-elements", "uniform-block", "initial-value"})
        addRight(name);
    for (const char* name : {"base-vertex", "polygon-mode"}) {
        if (language == Language::Cpp) {
            addRight(name);
            continue;
        }
        add(name, sampleScene(std::string("right/") + name));
        EXPECT_FALSE(cases.back().program.warnings.empty()) << name;
    }
    // Otherwise warnings could excuse everything from being compared.
    const auto warns = [](const ExportCase& each) { return !each.program.warnings.empty(); };
    EXPECT_LT(std::ranges::count_if(cases, warns), std::ssize(cases) / 4);
    testing::Test::RecordProperty("scenes", static_cast<int>(cases.size()));
    return cases;
}

void expectSamePicture(const ExportCase& exported, std::string_view rgba, std::size_t spared) {
    SCOPED_TRACE(exported.name);
    const std::size_t rowBytes = sizeof(Rgba) * kExportSize.width;
    ASSERT_EQ(rgba.size(), rowBytes * kExportSize.height) << exported.program.text;
    Image image{kExportSize, std::vector<Rgba>(rgba.size() / sizeof(Rgba))};
    for (std::size_t y = 0; y < kExportSize.height; ++y) {
        std::memcpy(&image.pixels[y * kExportSize.width], &rgba[rgba.size() - (y + 1) * rowBytes],
                    rowBytes);
    }
    const Image expected = testGpu().render(
        exported.scene, {.size = kExportSize, .time = kExportTime, .profile = exported.profile});
    // An export may differ only if it says so, and one that leaves out a failing call must not.
    const bool excused =
        std::ranges::any_of(exported.program.warnings, [](const std::string& warning) {
            return warning.find("raises ") == std::string::npos &&
                   warning.find("switched off") == std::string::npos;
        });
    if (excused) return;
    EXPECT_LE(countDifferences(image, expected, 8), spared);
}

bool runs(const std::string& command, const std::string& folder) {
    const bool fine =
        std::system(fmt::format("cd '{}' && {{ {}; }} > log 2>&1", folder, command).c_str()) == 0;
    EXPECT_TRUE(fine) << command << '\n' << readFile(folder + "/log").substr(0, 4000);
    return fine;
}

}  // namespace glassbox
