#include "codegen/listing.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "codegen/export.h"
#include "codegen/story.h"
#include "course/catalog.h"
#include "frame/record.h"
#include "support/awkward_scenes.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string listed(const Scene& scene, Language language) {
    return Listing(scene, record(scene, {.profile = profileOf(language)}, testGpu())).text();
}

Exported exported(const Scene& scene, Language language) {
    return exportProgram(scene, language, {500, 500}, testGpu());
}

TEST(Listing, CallsAreSpelledAsEachLanguageHasThem) {
    const Scene scene = sampleScene("scenes/square");
    const std::string cpp = listed(scene, Language::Cpp), web = listed(scene, Language::WebGl);
    EXPECT_THAT(cpp, HasSubstr(", 3, GL_FLOAT, GL_FALSE, 24, (void*)12);  // colour\n"));
    EXPECT_THAT(web, HasSubstr(", 3, gl.FLOAT, false, 24, 12);  // colour\n"));
    EXPECT_THAT(cpp, HasSubstr("\nglGenVertexArrays(1, &shapeVao);\n"));
    EXPECT_THAT(web, HasSubstr("\nconst shapeVao = gl.createVertexArray();\n"));
    EXPECT_THAT(cpp,
                HasSubstr("\nglDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, (void*)0);\n"));
}

TEST(Story, ADrawWithoutAProgramIsAnErrorOnlyInWebGl) {
    Scene scene = Catalog().openLesson("triangle")->steps[0].scene;
    scene.forgotten = {"glUseProgram draw.0.program"};
    const auto storyOfDraw = [&](Profile profile) {
        const Frame frame = record(scene, {.profile = profile}, testGpu());
        return storyOf(frame, stateAfter(frame, frame.size() - 1), frame[frame.size() - 1]);
    };
    EXPECT_THAT(storyOfDraw(Profile::Desktop), HasSubstr("undefined"));
    EXPECT_THAT(storyOfDraw(Profile::Desktop), Not(HasSubstr("GL_INVALID_OPERATION")));
    EXPECT_THAT(storyOfDraw(Profile::WebGl2), HasSubstr("gl.INVALID_OPERATION"));
}

TEST(Listing, EveryArgumentOfEveryLessonShowsTheFieldThatItEdits) {
    const Catalog catalog;
    std::size_t checked = 0;
    for (std::size_t lesson = 0; lesson < catalog.size(); ++lesson) {
        for (const Step& step : catalog.lesson(lesson)->steps) {
            Scene scene = step.scene;
            if (scene.crowd) scene.crowd->count = 12;
            const Frame frame = record(scene, {}, testGpu());
            const Listing listing(scene, frame);
            GlState state(frame);
            for (std::size_t i = 0; i < frame.size(); state.apply(frame[i], i), ++i) {
                EXPECT_THAT(storyOf(frame, state, frame[i]), testing::EndsWith("."));
                for (const CodeSpan& span : listing.line(i)) {
                    if (span.field.empty()) continue;
                    const std::optional<FieldValue> value = readField(scene, span.field);
                    ASSERT_TRUE(value) << step.title << ": " << span.field;
                    ++checked;
                    if (const auto* whole = std::get_if<std::int64_t>(&*value)) {
                        EXPECT_EQ(span.text, std::to_string(*whole)) << span.field;
                    } else if (const auto* numbers = std::get_if<Numbers>(&*value)) {
                        const double number = numbers->at(span.element);
                        EXPECT_NEAR(std::stod(span.text), number, std::abs(number) / 1000)
                            << span.field;
                    }
                }
            }
        }
    }
    EXPECT_GT(checked, 500U);
}

TEST(Listing, NamesBecomeDistinctIdentifiers) {
    NamePool pool;
    EXPECT_EQ(pool.take("my mesh", "Vao"), "myMeshVao");
    EXPECT_EQ(pool.take("My-mesh", "Vao"), "myMeshVao_2");
    EXPECT_EQ(pool.take("3d", "Vao"), "my3dVao");
    EXPECT_EQ(pool.take("é", "Vao"), "unnamedVao");
    EXPECT_EQ(pool.take("gl bind", "Buffer"), "myGlBindBuffer");
}

TEST(Export, UsersTextCannotEndTheScript) {
    Scene scene = squareWithAwkwardText();
    scene.meshes[0].attributes[0].layout.stride = 300;  // Puts the mesh's name in a warning.
    const std::string page = exported(scene, Language::WebGl).text;
    EXPECT_EQ(page.find("</script"), page.rfind("</script"));
    EXPECT_THAT(page, Not(HasSubstr("<!--")));
    EXPECT_THAT(page, HasSubstr("&lt;/script&gt;"));
}

TEST(Export, ADrawThatCouldCrashADriverIsCommentedOutWithTheReason) {
    Scene noPointer = sampleScene("scenes/square");
    noPointer.forgotten.insert("glVertexAttribPointer mesh.shape.attribute.0");
    for (const Scene& scene : {noPointer, squareWith("mesh.shape.index_buffer", std::string()),
                               squareWith("draw.0.count", std::int64_t{2'000'000'000}),
                               squareWith("draw.0.count", std::int64_t{12})}) {
        const Exported program = exported(scene, Language::Cpp);
        EXPECT_THAT(program.text, HasSubstr("// glDrawElements(GL_TRIANGLES"));
        EXPECT_THAT(program.warnings, Contains(testing::StartsWith("glDrawElements (draw.0)")));
    }
}

TEST(Export, AMisalignedPointerIsAnErrorInThePageAndUndefinedInCpp) {
    const Scene scene = squareWith("mesh.shape.attribute.1.offset", std::int64_t{3});
    EXPECT_THAT(exported(scene, Language::WebGl).warnings,
                Contains(HasSubstr("offset must be multiples")));
    EXPECT_THAT(exported(scene, Language::Cpp).warnings,
                testing::ElementsAre(HasSubstr("is undefined")));
}

TEST(Export, ACrowdIsALoopWhateverItsSize) {
    const std::vector<Step> steps = Catalog().openLesson("objects")->steps;
    Scene scene = std::ranges::find_if(steps, [](const Step& step) {
                      return step.scene.crowd.has_value();
                  })->scene;
    scene.crowd->count = 3;
    const std::string few = exported(scene, Language::Cpp).text;
    scene.crowd->count = 30000;
    EXPECT_EQ(exported(scene, Language::Cpp).text.size(), few.size() + 4);
}

TEST(Export, AnInstancedCrowdIsInstancedOrSaysWhyNot) {
    Scene scene = Catalog().scene("objects:repeats");
    scene.strategy = {.instance = true, .skipHidden = true};
    for (const Language language : {Language::Cpp, Language::WebGl}) {
        const Exported program = exported(scene, language);
        EXPECT_THAT(program.warnings, testing::IsEmpty());
        EXPECT_THAT(program.text, HasSubstr("rawElementsInstanced("));
        EXPECT_THAT(program.text, HasSubstr("This program draws them all"));
        EXPECT_THAT(program.text, Not(HasSubstr("uniform mat4 model")));
    }
    scene.state.raster.depthTest = false;
    const std::string heldBack = exported(scene, Language::Cpp).text;
    EXPECT_THAT(heldBack, Not(HasSubstr("Instanced(")));
    EXPECT_THAT(heldBack, HasSubstr("strategy.instance, which is held back"));
}

TEST(Export, GlmIsIncludedOnlyForMatrices) {
    EXPECT_THAT(exported(sampleScene("scenes/square"), Language::Cpp).text, Not(HasSubstr("glm")));
}

TEST(Export, ABackslashInANameCannotCompleteAClosingTag) {
    Scene scene = sampleScene("scenes/square");
    scene.buffers[0].columns[0] = "<\\script>";
    const std::string page = exported(scene, Language::WebGl).text;
    EXPECT_EQ(page.find("</script"), page.rfind("</script"));
    EXPECT_THAT(page, HasSubstr("// < /script>"));
}

TEST(Export, IntegerUniformsAreTheNumbersThatGlReceives) {
    Scene scene = sampleScene("scenes/square");
    scene.programs[0].fragment = R"(#version 330 core
uniform int one;
uniform uint two[2];
out vec4 pixel;
void main() { pixel = vec4(one, two[0], two[1], 1); })";
    scene.draws[0].uniforms = {{"one", Numbers{2.7}}, {"two", Numbers{-1, 1e12}}};
    EXPECT_THAT(listed(scene, Language::Cpp), HasSubstr("(oneLocation, 2)"));
    const std::string program = exported(scene, Language::Cpp).text;
    EXPECT_THAT(program, HasSubstr(" 0u,"));
    EXPECT_THAT(program, HasSubstr(" 4294967295u,"));
}

}  // namespace
}  // namespace glassbox
