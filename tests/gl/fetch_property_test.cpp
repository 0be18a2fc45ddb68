#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "calls/fetch.h"
#include "gl/random_scene.h"
#include "pipeline/read_map.h"
#include "pipeline/scene_pointer.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

// The driver compiles code for each new set of pointers, so every scene tries many at once.
constexpr int kFloatInputs = 10;
constexpr int kInputs = 14;

const char* typeOfInput(int input) {
    if (input < kFloatInputs) return "vec4";
    return input % 2 == 0 ? "ivec4" : "uvec4";
}

Program passThroughProgram() {
    std::string declarations, body, received, sum;
    for (int i = 0; i < kInputs; ++i) {
        declarations += fmt::format("layout(location = {0}) in {1} in{0};\nout vec4 out{0};\n", i,
                                    typeOfInput(i));
        body += fmt::format("out{0} = vec4(in{0});\n", i);
        // The linker would drop an input that does not reach the picture.
        received += fmt::format("in vec4 out{};\n", i);
        sum += fmt::format(" + out{}", i);
    }
    return {
        "main",
        fmt::format("#version 330 core\n{}void main() {{\n{}gl_Position = vec4(0, 0, 0, 1);\n}}",
                    declarations, body),
        fmt::format("#version 330 core\n{}out vec4 pixel;\nvoid main() {{ pixel = 0.0{}; }}",
                    received, sum)};
}

/// Any layout that desktop GL takes, misaligned and overlapping ones included.
Layout randomLayout(Dice& dice, int input) {
    Layout layout{.size = dice.whole(1, 4), .integer = input >= kFloatInputs};
    if (layout.integer) {
        // The signed and unsigned types alternate, as the inputs do.
        layout.type = static_cast<DataType>(static_cast<int>(DataType::Byte) +
                                            2 * dice.whole(0, 2) + input % 2);
    } else {
        layout.type = dice.named<DataType>();
        layout.normalized = dice.oneIn(2);
    }
    const auto unit = static_cast<std::int64_t>(dice.oneIn(4) ? 1 : sizeOf(layout.type));
    layout.stride = dice.oneIn(20) ? dice.whole(256, 300) : unit * dice.whole(0, 12);
    layout.offset = unit * dice.whole(0, 12);
    return layout;
}

Scene randomPointers(Dice& dice) {
    Scene scene;
    for (const char* name : {"one", "two"}) {
        std::vector<double> bytes(dice.whole(600, 2000));
        for (double& byte : bytes) byte = dice.whole(0, 255);
        scene.buffers.push_back(Buffer(name, {}, {Scalar::U8}, bytes));
    }
    Mesh mesh{"shape"};
    for (int i = 0; i < kInputs; ++i) {
        mesh.attributes.push_back({.location = i,
                                   .buffer = dice.oneIn(2) ? "one" : "two",
                                   .layout = randomLayout(dice, i),
                                   .enabled = i >= kFloatInputs || !dice.oneIn(20)});
    }
    scene.meshes.push_back(mesh);
    scene.programs.push_back(passThroughProgram());
    const DrawRange range{Mode::Points, dice.whole(0, 2), dice.whole(3, 8)};
    scene.draws.push_back({.program = "main", .mesh = "shape", .range = range});
    return scene;
}

bool agrees(double cpu, float driver, const Layout& layout) {
    if (std::isnan(cpu)) return std::isnan(driver);
    if (std::abs(cpu) > std::numeric_limits<float>::max()) return std::abs(driver) > 1e38;
    // Drivers may keep only 23 bits of a normalized integer, and flush the smallest floats to zero.
    const double slack = layout.normalized && isInteger(layout.type) ? 0x1p-22 : 1e-37;
    return std::abs(cpu - driver) <= 1e-6 * std::abs(cpu) + slack;
}

TEST(FetchProperty, TheCpuReadsWhatTheVertexShaderReceives) {
    int compared = 0, missing = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        const Scene scene = randomPointers(dice);
        const Analysis analysis = testGpu().analyse(scene, {.size = {8, 8}}, std::nullopt);
        const DrawAnalysis& draw = analysis.draws.at(0);
        for (const std::uint32_t vertex : verticesAsked(draw.assembly)) {
            const std::optional<std::size_t> position = draw.shaded.find(vertex);
            bool hasAllInputs = true;
            for (int i = 0; i < kInputs; ++i) {
                const auto cpu = fetch(pointerOf(scene, scene.meshes[0], i), vertex);
                hasAllInputs &= cpu.has_value();
                if (!cpu || !position) continue;
                const auto varying = indexOfName(draw.shaded.varyings, fmt::format("out{}", i));
                const std::span<const float> driver =
                    draw.shaded.varying(*position, varying.value());
                const Layout& layout = scene.meshes[0].attributes[i].layout;
                for (int c = 0; c < 4; ++c) {
                    EXPECT_TRUE(agrees((*cpu)[c], driver[c], layout))
                        << fmt::format("seed {}, input {} ({}), vertex {}: {} against {}", seed, i,
                                       nameOf(layout.type), vertex, (*cpu)[c], driver[c]);
                }
                ++compared;
            }
            ASSERT_EQ(position.has_value(), hasAllInputs) << "seed " << seed;
            missing += !hasAllInputs;
        }
    }
    EXPECT_GT(compared, 8000);
    EXPECT_GT(missing, 10);
    EXPECT_EQ(gl::takeDriverError(), 0U);
}

}  // namespace
}  // namespace glassbox
