#include <algorithm>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "course/catalog.h"
#include "course/exercise.h"
#include "course/marking.h"
#include "course/review.h"
#include "diagnose/diagnose.h"
#include "frame/record.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

std::size_t pixelsCovered(const Scene& scene) {
    return countUnlike(testGpu().render(scene, {}), toRgba(scene.state.clearColor));
}

Step stepOf(std::string_view argument) {
    Catalog catalog;
    const auto [lesson, step] = std::get<StepRef>(catalog.open(argument));
    return catalog.lesson(lesson)->steps[step];
}

std::string rootCauseOf(const Scene& scene) {
    const std::vector<Finding> findings =
        diagnose(scene, testGpu().analyse(scene, {}, std::nullopt), testGpu(), {});
    return findings.empty() ? "" : findings.front().message;
}

TEST(Curriculum, TheWrongPicturesThatItShowsAreExplained) {
    for (const Scene& glass :
         {stepOf("objects:glass").prediction->after, stepOf("objects:glass-order").scene}) {
        EXPECT_NE(rootCauseOf(glass).find("far to near"), std::string::npos);
    }
    const Scene justOutside = stepOf("triangle:clipping").walk.stops.back().scene;
    EXPECT_NE(rootCauseOf(justOutside).find("-1.0000001"), std::string::npos);
}

TEST(Curriculum, AQuestionMayStartBrokenIfItRevealsTheRepair) {
    Lesson lesson = *Catalog().openLesson("culling");
    Step swap = stepOf("culling:swap");
    std::swap(swap.scene, swap.prediction->after);
    for (Choice& choice : swap.prediction->choices) choice = {.text = "Words", .why = "Why"};
    lesson.steps = {swap};
    EXPECT_TRUE(reviewLesson(lesson, testGpu()).empty());
    lesson.steps[0].prediction->after = swap.scene;
    EXPECT_FALSE(reviewLesson(lesson, testGpu()).empty());
}

TEST(Curriculum, ScenesCoverTheirPixelCounts) {
    EXPECT_EQ(pixelsCovered(stepOf("triangle:1").scene), 61'125U);
    EXPECT_EQ(pixelsCovered(stepOf("triangle:clipping").walk.stops.back().scene), 0U);
    EXPECT_EQ(pixelsCovered(stepOf("triangle:projection").scene), 119'598U);
    EXPECT_EQ(pixelsCovered(stepOf("triangle:matrix").scene), 11'544U);
    EXPECT_EQ(pixelsCovered(stepOf("culling:swap").prediction->after), 0U);
    EXPECT_EQ(pixelsCovered(stepOf("star:star").scene), 25'000U);
    EXPECT_EQ(pixelsCovered(stepOf("star:closing").prediction->after), 21'875U);
    EXPECT_EQ(pixelsCovered(stepOf("square:interleaved").scene), 62'500U);
}

TEST(Curriculum, TheBuildingNeverShowsMoreThanTwoWalls) {
    const Scene scene = stepOf("culling:building").scene;
    std::set<std::size_t> culled;
    for (int tick = 0; tick < 60; ++tick) {
        const View view{.time = tick * 0.25};
        culled.insert(
            testGpu().analyse(scene, view, std::nullopt).draws[0].counts[Verdict::Culled]);
    }
    EXPECT_EQ(culled, (std::set<std::size_t>{4, 6}));
}

TEST(Curriculum, TheStarAsTrianglesLosesOneTriangleAndOneVertex) {
    const Scene scene = stepOf("star:as-triangles").prediction->after;
    const DrawAnalysis draw = testGpu().analyse(scene, {}, std::nullopt).draws[0];
    EXPECT_EQ(draw.counts[Verdict::Drawn], 2U);
    EXPECT_EQ(draw.primitives[1].judgement.verdict, Verdict::Culled);
    EXPECT_EQ(draw.assembly.leftovers, std::vector<std::uint32_t>{9});
}

TEST(Curriculum, TheObjectsLessonQuotesTrueCounts) {
    const auto calls = [](const Scene& scene) {
        return countCalls(record(scene, {.size = {640, 360}}, testGpu()));
    };
    const Step repeats = stepOf("objects:repeats"), hidden = stepOf("objects:hidden");
    EXPECT_EQ(calls(repeats.scene).programBinds, 200U);
    EXPECT_NEAR(static_cast<double>(calls(repeats.prediction->after).programBinds), 135, 7);
    EXPECT_EQ(calls(stepOf("objects:instancing").walk.stops[0].scene).draws, 3U);
    EXPECT_LT(calls(hidden.walk.stops[0].scene).triangles, calls(hidden.scene).triangles * 9 / 10);
}

std::vector<std::pair<Field, double>> changedNumbers(const Scene& start, const Scene& solution) {
    std::vector<std::pair<Field, double>> changed;
    for (const Field& field : differingFields(start, solution)) {
        const FieldValue value = readField(solution, field).value_or(false);
        if (const auto* whole = std::get_if<std::int64_t>(&value))
            changed.emplace_back(field, *whole);
        if (const auto* real = std::get_if<double>(&value)) changed.emplace_back(field, *real);
        const auto* list = std::get_if<Numbers>(&value);
        for (std::size_t i = 0; list && i < list->size(); ++i) {
            const Field element = fmt::format("{}.{}", field, i);
            if (readField(start, element) != readField(solution, element))
                changed.emplace_back(element, (*list)[i]);
        }
    }
    return changed;
}

class EveryLesson : public testing::TestWithParam<std::string> {};

TEST_P(EveryLesson, PassesRightAnswersAndFailsTheStartAndTheCheat) {
    const std::shared_ptr<const Lesson> lesson = Catalog().openLesson(GetParam());
    for (const Step& step : lesson->steps) {
        if (!step.exercise) continue;
        SCOPED_TRACE(step.id);
        const Exercise& exercise = *step.exercise;
        ASSERT_TRUE(exercise.alternative && exercise.cheat);
        EXPECT_FALSE(*exercise.alternative == exercise.solution);
        EXPECT_GE(exercise.hints.size(), 2U);
        const Grader grader(step, testGpu());
        EXPECT_FALSE(grader.grade(step.scene).passed);
        EXPECT_TRUE(grader.grade(exercise.solution).passed);
        EXPECT_TRUE(grader.grade(*exercise.alternative).passed);
        EXPECT_FALSE(grader.grade(*exercise.cheat).passed);
        EXPECT_FALSE(grader.grade(Scene{}).passed);
    }
}

/// Each number that the solution changes, with the slips that learners make in it.
TEST_P(EveryLesson, RefusesPlausibleWrongNumbers) {
    const std::shared_ptr<const Lesson> lesson = Catalog().openLesson(GetParam());
    for (const Step* step : exercisesOf(*lesson)) {
        const Grader grader(*step, testGpu());
        const Scene& solution = step->exercise->solution;
        // Draws that have changed places differ in every number, none of which is asked for.
        if (std::is_permutation(solution.draws.begin(), solution.draws.end(),
                                step->scene.draws.begin(), step->scene.draws.end()) &&
            step->scene.draws != solution.draws)
            continue;
        for (const auto& [field, right] : changedNumbers(step->scene, solution)) {
            // The kite is flat, so any scale of z is right.
            if (step->id == "zero" && field.ends_with(".10")) continue;
            for (const double wrong : {-right, right + 1, right - 1, right * 2, right / 2, 0.0}) {
                Scene answer = solution;
                try {
                    writeField(answer, field, wrong);
                } catch (const FieldError&) {
                    continue;
                }
                EXPECT_TRUE(answer == solution || !grader.grade(answer).passed)
                    << step->id << ": " << field << " = " << wrong;
            }
        }
    }
}

TEST_P(EveryLesson, DrawsNoRemarkFromCheck) {
    for (const Remark& remark : reviewLesson(*Catalog().openLesson(GetParam()), testGpu())) {
        ADD_FAILURE() << describe(remark.place) << ": " << remark.message;
    }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, EveryLesson,
                         testing::Values("triangle", "culling", "star", "square", "objects",
                                         "clinic"),
                         [](const auto& lesson) { return lesson.param; });

TEST(Checks, SayInPlainWordsWhatIsStillWrong) {
    Step step = stepOf("square:interleaved");
    step.exercise = Exercise{.solution = step.scene};
    const auto reason = [&](const char* checker, const FieldValue& argument, const Field& field,
                            const FieldValue& value) {
        step.exercise->checks = {{checker, argument, ""}};
        Scene answer = step.scene;
        writeField(answer, field, value);
        return Grader(step, testGpu()).grade(answer).results[0].detail;
    };
    const Mesh& mesh = step.scene.meshes[0];
    const Field colourOffset = attributeField(mesh.name, 1, "offset");
    const std::vector<std::string> everything{"draw", "mesh"};
    EXPECT_EQ(reason("picture", true, "draw.0.count", std::int64_t{3}),
              "part of the shape is missing");
    EXPECT_EQ(reason("picture", true, "draw.0.count", std::int64_t{0}), "the picture is empty");
    EXPECT_EQ(reason("drawn", std::int64_t{2}, "draw.0.count", std::int64_t{3}),
              "1 is drawn, not 2");
    EXPECT_EQ(reason("unchanged", everything, "draw.0.count", std::int64_t{3}),
              "you have changed the count");
    EXPECT_EQ(reason("unchanged", everything, colourOffset, std::int64_t{0}),
              "you have changed the offset of '" + mesh.attributes[1].name + "'");
}

TEST(Checks, AnAnswerThatMovesIsJudgedAtSeveralMoments) {
    const Step step = stepOf("culling:wall");
    const Grader grader(step, testGpu());
    Scene frozen = step.exercise->solution;
    for (auto& [name, value] : frozen.draws[0].uniforms)
        value = evaluate(value, momentOf(frozen, checkingView(step)));
    ASSERT_EQ(testGpu().render(frozen, checkingView(step)),
              testGpu().render(step.exercise->solution, checkingView(step)));
    const Grade grade = grader.grade(frozen);
    EXPECT_FALSE(grade.passed);
    EXPECT_NE(grade.results[0].detail.find(" s on the clock"), std::string::npos);
}

TEST(Constraints, SeeCullingTurnedOffByAnyRoute) {
    const Step step = stepOf("clinic:half");
    const Grader grader(step, testGpu());
    std::vector<Scene> routes(3, step.exercise->solution);
    routes[0].state.raster.cull = false;
    routes[1].draws[0].state = RasterState{};
    routes[2].forgotten = {"glEnable state.cull"};
    for (const Scene& scene : routes) {
        const CheckResult result = grader.grade(scene).results.back();
        EXPECT_TRUE(result.constraint);
        EXPECT_FALSE(result.passed);
        EXPECT_EQ(result.detail, "you have changed culling");
    }
}

}  // namespace
}  // namespace glassbox
