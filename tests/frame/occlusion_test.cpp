#include <gtest/gtest.h>
#include <glm/gtc/matrix_transform.hpp>

#include "frame/occlusion_grid.h"
#include "frame/shader_traits.h"
#include "pipeline/scene_pointer.h"
#include "scene/shapes.h"

namespace glassbox {
namespace {

Hull hullOfShape(Shape shape, std::int64_t indicesLeftOut = 0) {
    Scene scene;
    auto program = std::make_shared<LinkedProgram>();
    program->inputs = {{.name = "position", .type = {.rows = 3}, .location = 0}};
    DrawInput input{.range = addShape(scene, "shape", shape, 1), .program = program};
    input.range.count -= indicesLeftOut;
    input.indices = scene.buffers[1].bytes();
    input.pointers[0] = pointerOf(scene, scene.meshes[0], 0);
    return hullOf(input, 0);
}

TEST(Hull, EveryBuiltInShapeIsClosedConvexAndWoundOutwards) {
    for (const auto& [shape, faces] :
         {std::pair{Shape::Sphere, 72U}, {Shape::Cube, 6U}, {Shape::Cone, 13U}}) {
        const Hull hull = hullOfShape(shape);
        EXPECT_TRUE(hull.closed);
        EXPECT_EQ(hull.faces.size(), faces);
        for (const Hull::Face& face : hull.faces) {
            EXPECT_GT(face.inner, 0.4);
            EXPECT_NEAR(face.inner, face.outer, 1e-3);
        }
    }
}

TEST(Hull, AMeshWithAHoleHasNoInside) { EXPECT_FALSE(hullOfShape(Shape::Cube, 3).closed); }

TEST(OcclusionGrid, HidesOnlyWhatIsWhollyBehind) {
    const Hull cube = hullOfShape(Shape::Cube);
    OcclusionGrid grid({333, 200});
    const auto place = [](glm::vec3 centre, float half) {
        const OcclusionGrid::Extent extent{glm::vec2(centre) - half, glm::vec2(centre) + half,
                                           centre.z - half};
        return std::pair(extent, glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / half)),
                                                -glm::dvec3(centre)));
    };
    const auto mayShow = [&](glm::vec3 centre) {
        const auto [extent, ndcToObject] = place(centre, 0.1F);
        return grid.mayShow(extent) && grid.mayShow(extent, cube, ndcToObject);
    };
    const auto [extent, ndcToObject] = place({0, 0, 0}, 0.5F);
    grid.cover(extent, cube, ndcToObject);
    EXPECT_FALSE(mayShow({0, 0, 0.8}));
    EXPECT_FALSE(mayShow({0.3, -0.3, 0}));
    EXPECT_FALSE(mayShow({1.5, 0, 0}));
    EXPECT_TRUE(mayShow({0, 0, -0.41}));
    EXPECT_TRUE(mayShow({0.41, 0, 0.8}));
}

Program placing(const std::string& body) {
    return {"p",
            "#version 330 core\nin vec3 position;\nuniform mat4 projection;\nuniform mat4 "
            "view;\nuniform mat4 model;\n"
            "void main() {" +
                body + "}",
            ""};
}

TEST(ShaderTraits, OnlyTheOnePlacementThatAlwaysRunsIsStandard) {
    const std::string standard(kStandardPlacement);
    EXPECT_TRUE(traitsOf(placing(standard)).standardPlacement);
    EXPECT_TRUE(traitsOf(placing("gl_Position=projection*view/**/*model*vec4(position,1);"))
                    .standardPlacement);
    for (const std::string& body :
         {"if (position.x > 0.0) " + standard, "if (true) {" + standard + "}", "return;" + standard,
          standard + "gl_Position.x = 0.0;", "mat4 a, model;" + standard,
          "\n#define view model\n" + standard, std::string("gl_Position")}) {
        EXPECT_FALSE(traitsOf(placing(body)).standardPlacement) << body;
    }
}

TEST(ShaderTraits, InstancingTurnsTheModelMatrixIntoAnInput) {
    const Program instanced =
        std::get<Program>(instancedProgram(placing(std::string(kStandardPlacement))));
    EXPECT_NE(instanced.vertex.find("uniform mat4 view;\nin mat4 model;"), std::string::npos);
}

}  // namespace
}  // namespace glassbox
