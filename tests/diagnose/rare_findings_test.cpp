// Notes, limits and other findings that no beginner's mistake leads to, and where findings point.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "breaks.h"
#include "calls/limits.h"
#include "course/catalog.h"
#include "examined.h"

namespace glassbox::breaks {
namespace {

struct Sighting {
    const char* scene;
    const char* id;
    const char* field;
    std::vector<Break> breaks;
};

Scene sceneOf(const Sighting& sighting) {
    Scene scene = readScene(kTestData / "right" / (std::string(sighting.scene) + ".toml"));
    for (const Break& edit : sighting.breaks) edit(scene);
    return scene;
}

/// A note must be all that is wrong, and anything worse must come first.
void expectSightings(const std::vector<Sighting>& sightings) {
    for (const Sighting& sighting : sightings) {
        const Scene scene = sceneOf(sighting);
        const std::vector<Finding> findings = findingsOf(scene);
        SCOPED_TRACE(testing::Message() << sighting.scene << ", " << sighting.id << "\n"
                                        << problemsOf(scene));
        const auto found = std::ranges::find(findings, sighting.id, &Finding::id);
        if (found == findings.end()) {
            ADD_FAILURE() << "not found";
            continue;
        }
        EXPECT_EQ(found->field, sighting.field);
        EXPECT_TRUE(found == findings.begin() || findings[0].severity == Severity::Note);
    }
}

TEST(RareFindings, NotesSayWhatARightSceneLeavesOut) {
    expectSightings({
        {"lamp", "out-of-sight", "draw.1.uniforms.model", {}},
        {"scrolled", "out-of-sight", "draw.1.uniforms.model", {}},
        {"one-of-two", "some-culled", "buffer.vertices.data", {}},
        {"still-flag", "input-constant", "mesh.quad.attribute.1.enabled", {}},
        {"untextured", "input-constant", "draw.0.mesh", {}},
        {"spare-lights", "uniform-default", "program.main", {}},
        {"spare-lights",
         "uniform-default",
         "program.main",
         {retype("i < lit", "i < 3"), retype("/ lights[i].reach", "* lights[i].reach")}},
        {"layers",
         "uniform-default",
         "draw.0.uniforms.time",
         {retype("uniform vec3 place;", "uniform vec3 place; uniform float time;"),
          retype("+ place", "+ place + time")}},
        {"disc", "uniform-unused", "draw.0.uniforms.spare", {list("draw.0.uniforms.spare", {1})}},
        {"separate",
         "attribute-unused",
         "mesh.shape.attribute.1.name",
         {retype("shade = colour", "shade = vec3(1.0)")}},
        {"stitched", "some-degenerate", "buffer.indices.data", {}},
        {"cube", "inside-shown", "state.cull_face", {set("state.cull_face", "FRONT")}},
        {"disc", "viewport-partial", "state.viewport", {list("state.viewport", {0, 0, 0.5, 0.5})}},
        {"disc", "partly-clipped", "buffer.vertices.data", {scaleData(0, 1, 0.6)}},
        {"poster", "covered", "draw.1", {list("draw.1.uniforms.model.0.translate", {0, 0, -0.1})}},
        {"scrolled",
         "box-stretches",
         "draw.0.uniforms.projection.0.ortho",
         {list("draw.0.uniforms.projection.0.ortho", {0, 1000, 0, 500}),
          list("draw.0.uniforms.model.1.scale", {150, 40, 1}), hide(1)}},
        {"disc",
         "call-not-needed",
         "state.clear_color",
         {list("state.clear_color", {0, 0, 0, 1}),
          [](Scene& s) { s.forgotten.emplace("glClearColor state.clear_color"); }}},
    });
}

TEST(RareFindings, LimitsAreNamed) {
    std::string doubling = "float f0(float x) { return x; }\n";
    for (int i = 1; i <= 30; ++i) {
        doubling += fmt::format("float f{0}(float x) {{ return f{1}(x) + f{1}(x); }}\n", i, i - 1);
    }
    expectSightings({
        {"disc", "nothing-to-draw", "draw.0.hidden", {hide(0)}},
        {"disc", "nothing-to-draw", "draw", {[](Scene& s) { s.draws.clear(); }}},
        {"cube", "crowd-count", "crowd.count", {[](Scene& s) { s.crowd = Crowd{.count = -1}; }}},
        {"disc", "shader-too-long", "program.main.vertex", {[](Scene& s) {
             s.programs[0].vertex.append(kMaxShaderBytes, ' ');
         }}},
        {"disc",
         "shader-too-complex",
         "program.main.vertex",
         {retype("void main() {", doubling + "void main() { f30(1.0);")}},
        {"dots", "count-over-limit", "draw.0.count", {[](Scene& s) {
             s.buffers[0].assign(std::vector<double>(4 * kMaxVerticesPerDraw, 0.5));
             s.draws[0].range.count = kMaxVerticesPerDraw + 1;
         }}},
        {"separate", "location-invalid", "mesh.shape.attribute.2.location", {[](Scene& s) {
             s.meshes[0].attributes.push_back({"", kAttributeLocations, "second", {.size = 3}});
         }}},
        {"separate", "pointer-refused", "mesh.shape.attribute.2.size", {[](Scene& s) {
             s.meshes[0].attributes.push_back({"", 5, "second", {.size = 7}});
         }}},
        {"interleaved",
         "index-restart",
         "buffer.indices.data.5",
         {set("buffer.indices.type", "u8"), set("draw.0.index_type", "UNSIGNED_BYTE"),
          set("buffer.indices.data.5", 255),
          [](Scene& s) {
              std::vector<double> values = s.buffers[0].values();
              values.resize(std::size_t{256} * 6, 0.5);
              s.buffers[0].assign(values);
          }}},
        {"interleaved",
         "no-primitives",
         "draw.0.count",
         {list("buffer.indices.data", Numbers(6, 65535)), set("draw.0.mode", "TRIANGLE_STRIP")}},
        {"cube",
         "position-not-finite",
         "draw.0.uniforms.model",
         {retype("vec4(position, 1.0)", "vec4(position / (position.x - abs(position.x)), 1.0)")}},
    });
}

TEST(RareFindings, WhatOtherDriversRefuseIsNamed) {
    expectSightings({
        {"separate",
         "glsl-version-newer",
         "program.main.vertex",
         {retype("330 core", "410 core"), retype("330 core", "410 core")}},
        {"separate",
         "location-unspecified",
         "mesh.shape.attribute.0.location",
         {retype("layout(location = 0) ", ""), set("mesh.shape.attribute.0.location", 0),
          set("mesh.shape.attribute.1.location", 1)}},
        {"disc",
         "desktop-only-type",
         "mesh.shape.attribute.0.type",
         {set("buffer.vertices.type", "f64"), set("mesh.shape.attribute.0.type", "DOUBLE")}},
        {"pixels",
         "webgl-refuses",
         "mesh.shape.attribute.0.type",
         {retype("in vec2 position", "in uvec2 position"),
          set("mesh.shape.attribute.0.integer", FieldValue(true))}},
    });
}

TEST(RareFindings, TrianglesOfOneDrawCanFightToo) {
    expectSightings(
        {{"poster",
          "z-fighting",
          "buffer.vertices.data",
          {hide(1),
           [](Scene& s) {
               s.buffers[0] =
                   Buffer("vertices", {"x", "y"}, {Scalar::F32},
                          std::vector<double>{-1, -1, 1, -1, 0, 1, -0.9, 0.7, 0.1, -0.9, 0.8, 0.6});
               s.draws[0].range = {.mode = Mode::Triangles, .count = 6};
           },
           retype("pixel = paint", "pixel = paint * shade"),
           retype("out vec4", "flat in float shade; out vec4"),
           retype(
               "void main() { gl_",
               "flat out float shade;\nvoid main() { shade = gl_VertexID < 3 ? 1.0 : 0.4; gl_")}}});
}

TEST(RareFindings, ASecondPassOverTheSameTrianglesIsNoFight) {
    Scene scene = readScene(kTestData / "right" / "poster.toml");
    scene.draws[1].uniforms["model"] = scene.draws[0].uniforms["model"];
    scene.state.raster.depthFunc = DepthFunc::LessOrEqual;
    EXPECT_EQ(problemsOf(scene), "");
}

TEST(RareFindings, AnAlphaOfZeroIsMendedWhereItIsWritten) {
    expectSightings({
        {"layers",
         "blended-away",
         "draw.1.uniforms.paint",
         {list("draw.1.uniforms.paint", {0, 0, 1, 0})}},
        {"packed",
         "blended-away",
         "program.main.fragment",
         {set("state.blend", FieldValue(true)),
          retype("pixel = shade", "pixel = shade; pixel.a = 0.0")}},
    });
    const Scene broken = readScene(kTestData / "mistakes" / "alpha-zero.toml");
    EXPECT_EQ(repair(broken, testGpu(), {}).scene,
              readScene(kTestData / "mistakes" / "alpha-zero.fixed.toml"));
}

TEST(RareFindings, ALostShapeIsBlamedOnTheMatrixThatLostIt) {
    for (const Effort effort : {Effort::Quick, Effort::Thorough}) {
        EXPECT_EQ(findingsOf(Catalog().scene("clinic:camera"), effort).at(0).field,
                  "draw.0.uniforms.view");
    }
}

TEST(RareFindings, ManyDrawsThatLeaveOutTheSameShareOneNote) {
    Scene scene = readScene(kTestData / "right" / "spare-lights.toml");
    scene.draws.resize(30, Draw(scene.draws[0]));
    EXPECT_EQ(findingsOf(scene).size(), 1U);
    scene.draws.back().uniforms.erase("lights[0].colour");
    EXPECT_EQ(findingsOf(scene).at(0).field, "draw.29.uniforms.lights[0].colour");
}

TEST(RareFindings, ChoosingATriangleByCullingIsNoMistake) {
    Scene scene = Catalog().scene("culling:settings");
    scene.state.raster.cull = true;
    for (const Face face : {Face::Back, Face::Front}) {
        for (const Winding front : {Winding::CounterClockwise, Winding::Clockwise}) {
            scene.state.raster.cullFace = face;
            scene.state.raster.frontFace = front;
            EXPECT_EQ(problemsOf(scene) + problemsOf(scene, Effort::Quick), "");
        }
    }
}

}  // namespace
}  // namespace glassbox::breaks
