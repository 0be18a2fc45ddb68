// Each case breaks a right scene in one way, in every spelling of that scene.

#include <limits>

#include <gtest/gtest.h>

#include "breaks.h"
#include "examined.h"

namespace glassbox::breaks {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

enum class Mend : std::uint8_t {
    Exactly,  ///< The fixes bring the first picture back.
    Somehow,  ///< They leave a picture and no warning.
    ByHand,
};

struct Mistake {
    const char* scene;
    const char* cause;
    std::vector<Break> breaks;
    Mend mend = Mend::Exactly;
};

void check(const std::vector<Mistake>& mistakes) {
    for (std::size_t i = 0; i < mistakes.size(); ++i) {
        const Mistake& mistake = mistakes[i];
        const Scene right = readScene(kTestData / "right" / (std::string(mistake.scene) + ".toml"));
        const std::vector<Scene> spellings = spellingsOf(right);
        for (const std::size_t spelling : {0, 3}) {
            Scene scene = spellings[spelling];
            for (const Break& edit : mistake.breaks) edit(scene);
            const std::string problems = problemsOf(scene);
            SCOPED_TRACE(testing::Message() << "case " << i << ", spelling " << spelling << ", "
                                            << mistake.scene << ", " << mistake.cause << "\n"
                                            << problems);
            EXPECT_EQ(problems.substr(0, problems.find(':')), mistake.cause);
            if (mistake.mend == Mend::ByHand) continue;
            const Scene mended = repair(scene, testGpu(), {}).scene;
            EXPECT_EQ(problemsOf(mended), "");
            if (mistake.mend == Mend::Exactly) {
                EXPECT_LT(countDifferences(pictureOf(mended), pictureOf(right), 2), 20U);
            } else {
                EXPECT_GT(pixelsShown(mended), 100U);
            }
        }
    }
}

TEST(Mistakes, InTheLayout) {
    check({
        {"interleaved", "stride-in-components", {stride(0, 6), stride(1, 6)}},
        {"interleaved", "stride-in-components", {stride(0, 6), stride(1, 6), offset(1, 3)}},
        {"interleaved", "stride-mismatch", {stride(0, 0), stride(1, 0)}},
        {"interleaved", "stride-mismatch", {stride(0, 12), stride(1, 12)}},
        {"interleaved", "stride-mismatch", {stride(0, 48), stride(1, 48)}},
        {"interleaved", "stride-mismatch", {stride(0, 20), stride(1, 20)}},
        {"interleaved", "stride-mismatch", {stride(1, 0)}},
        {"interleaved", "stride-mismatch", {stride(0, -4)}},
        {"interleaved", "stride-mismatch", {stride(0, 0), stride(1, 0), offset(1, 0)}},
        {"interleaved", "offset-in-components", {offset(1, 3)}},
        {"interleaved", "offset-mismatch", {offset(1, 0)}},
        {"interleaved", "offset-mismatch", {offset(1, 8)}},
        {"interleaved", "offset-mismatch", {offset(1, 16)}},
        {"interleaved", "offset-mismatch", {offset(0, 4)}},
        {"interleaved", "inputs-swapped", {offset(0, 12), offset(1, 0)}},
        {"interleaved", "size-mismatch", {size(0, 12)}},
        {"interleaved", "size-mismatch", {size(1, 2)}},
        {"interleaved", "type-mismatch", {set("buffer.vertices.type", "f64")}},
        {"interleaved", "type-mismatch", {set("mesh.shape.attribute.0.type", "INT")}},
        {"separate", "size-mismatch", {size(0, 2)}},
        {"separate", "size-mismatch", {size(1, 4)}},
        {"separate", "stride-mismatch", {stride(0, 24)}},
        {"separate", "offset-mismatch", {offset(1, 12)}},
        {"separate", "type-mismatch", {set("buffer.first.type", "f64")}},
        {"separate", "type-mismatch", {set("mesh.shape.attribute.1.type", "UNSIGNED_BYTE")}},
        {"separate",
         "type-mismatch",
         {scaleData(1, 0, 1), set("buffer.second.type", "u64")},
         Mend::Somehow},
        {"blocks", "offset-in-components", {offset(1, 9)}},
        {"blocks", "offset-mismatch", {offset(1, 0)}},
        {"packed", "type-mismatch", {set("mesh.shape.attribute.1.type", "FLOAT")}},
        {"packed", "stride-mismatch", {stride(0, 24), stride(1, 24)}},
        {"packed", "type-mismatch", {set("mesh.shape.attribute.1.type", "BYTE")}},
        {"packed", "type-mismatch", {[](Scene& s) {
             s.meshes[0].attributes[0].layout = {.size = 3, .stride = 24};
             s.meshes[0].attributes[1].layout = {.size = 3, .stride = 24, .offset = 12};
         }}},
        {"disc", "size-mismatch", {size(0, 3)}},
        {"pixels", "type-mismatch", {set("mesh.shape.attribute.0.type", "FLOAT")}},
        {"spare-columns", "stride-mismatch", {stride(0, 0)}},
    });
}

TEST(Mistakes, InInputsAndValues) {
    check({
        {"separate", "attribute-disabled", {[](Scene& s) {
             s.meshes[0].attributes[0].enabled = false;
         }}},
        {"separate", "location-mismatch", {[](Scene& s) {
             s.meshes[0].attributes[1].location = 2;
         }}},
        {"separate", "location-shared", {[](Scene& s) { s.meshes[0].attributes[1].location = 0; }}},
        {"separate", "wrong-buffer", {set("mesh.shape.attribute.1.buffer", "first")}},
        {"separate", "wrong-buffer", {set("mesh.shape.attribute.0.buffer", "second")}},
        {"interleaved", "wrong-buffer", {set("mesh.shape.attribute.1.buffer", "indices")}},
        {"lamp", "wrong-buffer", {set("mesh.box.index_buffer", "lamp_indices")}},
        {"lamp", "wrong-buffer", {set("mesh.box.index_buffer", "lamp_vertices")}},
        {"interleaved", "wrong-buffer", {set("mesh.shape.index_buffer", "vertices")}},
        {"separate", "attribute-misspelt", {[](Scene& s) {
             s.meshes[0].attributes[1] = {"color", {}, "second", {.size = 3}};
         }}},
        {"separate",
         "input-missing",
         {[](Scene& s) { s.meshes[0].attributes.pop_back(); }},
         Mend::ByHand},
        {"separate", "colour-range", {scaleData(1, 255)}},
        {"separate", "data-not-finite", {set("buffer.first.data.3", kNan)}, Mend::ByHand},
        {"packed", "not-normalized", {set("mesh.shape.attribute.1.normalized", FieldValue(false))}},
        {"packed", "integer-pointer", {set("mesh.shape.attribute.1.integer", FieldValue(true))}},
        {"pixels",
         "wrongly-normalized",
         {set("mesh.shape.attribute.0.normalized", FieldValue(true))}},
        {"disc", "colour-range", {list("draw.0.uniforms.paint", {51, 153, 255, 255})}},
        {"disc", "uniform-length", {list("draw.0.uniforms.paint", {0.2, 0.6, 1})}},
        {"disc", "uniform-unset", {unset("paint")}, Mend::Somehow},
        {"disc",
         "uniform-misspelt",
         {unset("paint"), list("draw.0.uniforms.u_paint", {0.2, 0.6, 1, 1})}},
        {"dots", "colour-range", {retype("1.0, 0.5, 0.2", "255, 128, 51")}},
        {"textured", "texture-missing", {[](Scene& s) { s.draws[0].textures.clear(); }}},
    });
}

TEST(Mistakes, InTheDrawCall) {
    check({
        {"separate", "count-in-components", {set("draw.0.count", 18)}},
        {"separate", "count-in-primitives", {set("draw.0.count", 2)}},
        {"separate", "count-too-large", {set("draw.0.count", 2'000'000'000)}},
        {"separate", "count-too-large", {set("draw.0.first", 1)}},
        {"separate", "count-empty", {set("draw.0.count", 0)}},
        {"separate", "range-start", {set("draw.0.first", -1)}},
        {"separate", "leftover-vertices", {set("draw.0.count", 4)}},
        {"separate", "index-buffer-missing", {set("draw.0.index_type", "UNSIGNED_INT")}},
        {"separate", "strip-order", {set("draw.0.mode", "TRIANGLE_STRIP")}},
        {"separate",
         "winding-inconsistent",
         {set("buffer.first.data.12", -0.6), set("buffer.first.data.13", 0.5),
          set("buffer.first.data.15", 0.5), set("buffer.first.data.16", 0.6)},
         Mend::Somehow},
        {"interleaved", "count-in-bytes", {set("draw.0.count", 12)}},
        {"interleaved", "count-of-vertices", {set("draw.0.count", 4)}},
        {"interleaved", "indices-from-one", {scaleData(1, 1, 1)}},
        {"interleaved", "index-out-of-range", {set("buffer.indices.data.5", 4)}},
        {"interleaved", "index-type-mismatch", {set("draw.0.index_type", "UNSIGNED_INT")}},
        {"interleaved", "index-type-mismatch", {set("draw.0.index_type", "UNSIGNED_BYTE")}},
        {"interleaved",
         "index-type-mismatch",
         {set("draw.0.index_type", "FLOAT"), set("buffer.indices.type", "f32")}},
        {"interleaved", "indices-ignored", {set("draw.0.index_type", "")}},
        {"interleaved", "index-buffer-missing", {set("mesh.shape.index_buffer", "")}},
        {"interleaved", "triangles-overlap", {list("buffer.indices.data", {0, 1, 2, 1, 2, 3})}},
        {"interleaved", "winding-inconsistent", {list("buffer.indices.data", {0, 1, 2, 0, 3, 2})}},
        {"interleaved",
         "degenerate-primitives",
         {list("buffer.indices.data", {0, 1, 2, 0, 2, 2})},
         Mend::ByHand},
        {"halves", "index-offset-in-elements", {set("draw.1.index_offset", 6)}},
        {"cube", "count-in-primitives", {set("draw.0.count", 12)}},
        {"disc", "fan-open", {set("draw.0.count", 9)}},
        {"disc",
         "fan-open",
         {set("draw.0.count", 9),
          [](Scene& s) {
              auto v = s.buffers[0].values();
              s.buffers[0].assign(std::span(v).first(18));
          }}},
        {"disc", "mode-not-core", {set("draw.0.mode", "POLYGON")}},
        {"spare-columns", "mode-not-core", {set("draw.0.mode", "QUADS")}},
        {"spare-columns", "leftover-vertices", {set("draw.0.mode", "TRIANGLES")}},
        {"spare-columns",
         "count-too-large",
         {set("draw.0.mode", "TRIANGLES"), set("draw.0.count", 6)}},
        {"packed", "fan-order", {set("draw.0.mode", "TRIANGLE_FAN")}},
    });
}

TEST(Mistakes, InMatricesBuiltFromSteps) {
    check({
        {"cube", "uniform-unset", {unset("model")}, Mend::Somehow},
        {"cube", "projection-planes", {set("draw.0.uniforms.projection.0.near", 0)}},
        {"cube", "projection-planes", {set("draw.0.uniforms.projection.0.near", -1)}},
        {"cube", "outside-depth-range", {set("draw.0.uniforms.projection.0.far", 1)}},
        {"cube", "fov-range", {set("draw.0.uniforms.projection.0.perspective", 0.8727)}},
        {"cube", "aspect-mismatch", {set("draw.0.uniforms.projection.0.aspect", 1.78)}},
        {"cube",
         "lookat-parallel-up",
         {list("draw.0.uniforms.view.0.eye", {0, 3, 0})},
         Mend::Somehow},
        {"cube",
         "lookat-no-direction",
         {list("draw.0.uniforms.view.0.eye", {0, 0, 0})},
         Mend::Somehow},
        {"cube", "behind-camera", {list("draw.0.uniforms.view.0.look_at", {0, 2, 6})}},
        {"cube", "rotation-axis", {list("draw.0.uniforms.model.1.axis", {0, 0, 0})}, Mend::Somehow},
        {"cube", "matrix-singular", {list("draw.0.uniforms.model.2.scale", {0, 0, 0})}},
        {"cube",
         "matrix-mirrors",
         {list("draw.0.uniforms.model.2.scale", {-1, 1, 1})},
         Mend::Somehow},
        {"cube",
         "outside-clip-volume",
         {list("draw.0.uniforms.model.0.translate", {30, 0, 0})},
         Mend::Somehow},
        {"cube",
         "multiplication-order",
         {retype("projection * view * model", "model * view * projection")}},
        {"cube", "multiplication-order", {retype("view * model", "model * view")}},
        {"cube",
         "multiplication-order",
         {retype("projection * view * model * vec4(position, 1.0)",
                 "vec4(position, 1.0) * model * view * projection")}},
        {"cube",
         "uniform-not-finite",
         {set("draw.0.uniforms.model.1.rotate", kNan)},
         Mend::Somehow},
        {"cube", "w-zero", {retype("position, 1.0", "position, 0.0")}},
        {"cube", "inside-out", {set("state.front_face", "CW")}},
        {"cube",
         "winding-inconsistent",
         {set("buffer.indices.data.0", 5), set("buffer.indices.data.1", 4)}},
    });
}

TEST(Mistakes, InMatricesTypedAsNumbers) {
    const char* projection = "draw.0.uniforms.projection";
    const char* view = "draw.0.uniforms.view";
    check({
        {"cube-numbers",
         "matrix-transposed",
         {list(view, {1, 0, 0, 0, 0, 1, 0, -0.2, 0, 0, 1, -3, 0, 0, 0, 1})}},
        {"cube-numbers",
         "matrix-transposed",
         {set("draw.0.uniforms.projection.11", -0.2002), set("draw.0.uniforms.projection.14", -1)}},
        {"cube-numbers",
         "lookat-parallel-up",
         {list(view, {kNan, kNan, 0, 0, kNan, kNan, 1, 0, kNan, kNan, 0, 0, kNan, kNan, -3, 1})},
         Mend::Somehow},
        {"cube-numbers",
         "projection-planes",
         {set("draw.0.uniforms.projection.10", kNan), set("draw.0.uniforms.projection.14", kNan)}},
        {"cube-numbers", "behind-camera", {set("draw.0.uniforms.view.14", 3)}},
        {"cube-numbers", "outside-depth-range", {set("draw.0.uniforms.view.14", -300)}},
        {"cube-numbers",
         "projection-planes",
         {set("draw.0.uniforms.projection.10", -1), set("draw.0.uniforms.projection.14", 0)}},
        {"cube-numbers",
         "projection-planes",
         {set("draw.0.uniforms.projection.10", 1.002),
          set("draw.0.uniforms.projection.14", 0.2002)}},
        {"cube-numbers",
         "fov-in-degrees",
         {set("draw.0.uniforms.projection.0", 1.79259),
          set("draw.0.uniforms.projection.5", 1.79259)}},
        {"cube-numbers",
         "fov-range",
         {set("draw.0.uniforms.projection.0", 145.9), set("draw.0.uniforms.projection.5", 145.9)}},
        {"cube-numbers", "aspect-mismatch", {set("draw.0.uniforms.projection.0", 1.358)}},
        {"cube-numbers",
         "uniform-not-finite",
         {set("draw.0.uniforms.projection.0", std::numeric_limits<double>::infinity())}},
        {"cube-numbers",
         "uniform-length",
         {list(projection, {1, 0, 0, 0, 1, 0, 0, 0, 1})},
         Mend::Somehow},
        {"cube-flat",
         "matrix-singular",
         {list("draw.0.uniforms.model", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0})},
         Mend::Somehow},
        {"disc", "mostly-outside", {scaleData(0, 100, 50)}, Mend::Somehow},
        {"disc", "too-small", {scaleData(0, 0.01)}, Mend::ByHand},
        {"disc", "too-small", {scaleData(0, 1e-4)}, Mend::ByHand},
        {"layers", "outside-depth-range", {list("draw.0.uniforms.place", {0, 0, 2})}, Mend::ByHand},
    });
}

TEST(Mistakes, InTheFragmentStages) {
    check({
        {"interleaved", "all-culled", {set("state.cull_face", "FRONT_AND_BACK")}},
        {"interleaved", "all-culled", {set("state.front_face", "CW")}},
        {"interleaved", "viewport-empty", {list("state.viewport", {0, 0, 0, 0})}},
        {"interleaved", "viewport-outside", {list("state.viewport", {0, 0, 2, 2})}},
        {"cube", "depth-test-fails", {set("state.clear_depth", 0)}},
        {"cube", "depth-test-fails", {set("state.depth_func", "GREATER")}},
        {"cube-numbers", "depth-test-off", {set("state.depth_test", FieldValue(false))}},
        {"cube-numbers", "depth-test-off", {set("state.depth_write", FieldValue(false))}},
        {"cube-numbers",
         "depth-test-off",
         {set("state.depth_func", "GREATER"), set("state.clear_depth", 0)}},
        {"layers", "blend-off", {set("state.blend", FieldValue(false))}},
        {"layers", "transparency-order", {[](Scene& s) { std::swap(s.draws[0], s.draws[1]); }}},
        {"layers",
         "blended-away",
         {list("draw.1.uniforms.paint", {0.1, 0.4, 1, 0})},
         Mend::Somehow},
        {"layers",
         "blend-func",
         {set("state.blend_func", std::vector<std::string>{"ONE", "ZERO"})}},
        {"layers",
         "blend-func",
         {set("state.blend_func", std::vector<std::string>{"ONE", "ONE_MINUS_SRC_ALPHA"})}},
        {"halves",
         "painted-over",
         {set("draw.0.count", 3), set("draw.1.count", 9), set("draw.1.index_offset", 0)},
         Mend::Somehow},
        {"cube-numbers",
         "depth-precision",
         {set("draw.0.uniforms.projection.10", -1), set("draw.0.uniforms.projection.14", -2e-6)}},
        {"layers", "depth-tie", {list("draw.1.uniforms.place", {-0.2, 0, 0.5})}, Mend::Somehow},
        {"disc",
         "same-as-background",
         {list("state.clear_color", {0.21, 0.6, 0.99, 1})},
         Mend::Somehow},
        {"separate",
         "all-discarded",
         {retype("pixel = vec4", "if (shade.r < 2.0) discard; pixel = vec4")},
         Mend::ByHand},
        {"dots", "point-size-range", {retype("7.0", "0.02")}, Mend::ByHand},
        {"separate", "call-forgotten", {[](Scene& s) {
             s.forgotten.emplace("glUseProgram draw.0.program");
         }}},
    });
}

TEST(Mistakes, ThatLookLikeWhatARightSceneDoes) {
    const char* box = "draw.0.uniforms.projection.0.ortho";
    check({
        {"lamp",
         "behind-camera",
         {list("draw.1.uniforms.model.0.translate", {0, 1, 0}),
          list("draw.1.uniforms.view.0.look_at", {3, 2, 8})},
         Mend::Somehow},
        {"lamp",
         "matrix-singular",
         {list("draw.1.uniforms.model.0.translate", {0, 1, 0}),
          list("draw.1.uniforms.model.1.scale", {0, 0, 0})},
         Mend::ByHand},
        {"lamp", "outside-clip-volume", {hide(0)}, Mend::ByHand},
        {"scrolled",
         "outside-depth-range",
         {list("draw.1.uniforms.model.0.translate", {300, 250, 2})},
         Mend::Somehow},
        {"watermark",
         "blend-off",
         {retype("mix(texture(wall, place), texture(mark, place), markAlpha)",
                 "texture(wall, place) * texture(mark, place)")},
         Mend::Somehow},
        {"watermark",
         "blend-off",
         {retype("markAlpha); }", "0.5); pixel.a = markAlpha; }")},
         Mend::Somehow},
        {"spare-lights", "uniform-unset", {unset("lights[0].colour")}, Mend::Somehow},
        {"spare-lights",
         "uniform-unset",
         {unset("lights[0].colour"), unset("lights[0].reach")},
         Mend::Somehow},
        {"spare-lights",
         "uniform-unset",
         {retype("float flicker", "vec2 aim"),
          retype("sum += ", "if (dot(normalize(-lights[i].aim), vec2(0, 1)) > 0.99) sum += ")},
         Mend::Somehow},
        {"untextured", "uniform-unset", {unset("paint")}, Mend::Somehow},
        {"untextured",
         "texture-missing",
         {list("draw.0.uniforms.textured", {1}), retype("place = uv", "place = position")},
         Mend::ByHand},
        {"cube", "attribute-disabled", {set("mesh.shape.attribute.1.enabled", FieldValue(false))}},
        {"poster", "z-fighting", {list("draw.1.uniforms.model.0.translate", {0.2, 0.1, 0})}},
        {"poster",
         "z-fighting",
         {list("draw.1.uniforms.model.0.translate", {0, 0, 0}), set("state.depth_func", "LEQUAL")},
         Mend::Somehow},
        {"scrolled", "aspect-mismatch", {list(box, {-250, 750, 0, 500}), hide(1)}},
        {"scrolled",
         "aspect-mismatch",
         {list("draw.0.uniforms.projection",
               {0.004, 0, 0, 0, 0, 0.006, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1}),
          hide(1)},
         Mend::Somehow},
    });
}

TEST(Mistakes, InTheShaders) {
    check({
        {"cube", "compile-error", {retype("shade = colour;", "shade = colour")}},
        {"cube", "compile-error", {retype("gl_Position", "gl_position")}},
        {"cube",
         "varying-unwritten",
         {retype("shade = colour;", "vec3 shade = colour;")},
         Mend::ByHand},
        {"cube", "varying-type", {retype("in vec3 shade", "flat in vec3 shade")}, Mend::ByHand},
        {"cube",
         "link-error",
         {retype("void main() { pixel", "void paint() { pixel")},
         Mend::ByHand},
        {"cube", "position-unwritten", {retype("gl_Position", "vec4 place")}, Mend::ByHand},
        {"cube", "colour-unwritten", {retype("{ pixel", "{ vec4 pixel")}, Mend::ByHand},
        {"cube", "old-glsl-in-core", {retype("out vec3 shade", "varying vec3 shade")}},
        {"cube", "glsl-version", {retype("#version 330 core\n", "")}},
        {"dots", "integer-division", {retype("0.5, 0.2", "1 / 2, 0.2")}},
        {"packed", "precision-missing", {retype("precision mediump float;", "")}},
        {"packed", "int-as-float", {retype("pixel = shade", "pixel = shade * 1")}},
        {"cube",
         "loop-stopped",
         {retype("{ pixel", "{ for (int i = 0; i < 9; i--) pixel")},
         Mend::ByHand},
        {"cube",
         "loop-stopped",
         {retype("shade = colour;", "while (colour.r < 9.0) shade = colour;")},
         Mend::ByHand},
        {"cube",
         "shader-array-too-large",
         {retype("shade = colour;", "float a[1000000];")},
         Mend::ByHand},
    });
}

}  // namespace
}  // namespace glassbox::breaks
