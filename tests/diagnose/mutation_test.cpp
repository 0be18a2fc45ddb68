// Changes every field of every lesson scene, and asks that a broken picture is traced to that
// field. A sample runs by default; for all of them, with and without columns:
//   diagnose_tests --gtest_also_run_disabled_tests --gtest_filter='*EveryField*'

#include <cmath>

#include <random>

#include <gtest/gtest.h>

#include "course/catalog.h"
#include "examined.h"
#include "mutation_causes.h"
#include "scene/overloaded.h"

namespace glassbox {
namespace {

struct NamedScene {
    std::string name;
    Scene scene;
};

/// The lessons' scenes, but for those that a step breaks on purpose.
std::vector<NamedScene> rightLessonScenes() {
    std::vector<NamedScene> scenes;
    const Catalog catalog;
    for (std::size_t i = 0; i < catalog.size(); ++i) {
        const std::shared_ptr<const Lesson> lesson = catalog.lesson(i);
        for (const Step& step : lesson->steps) {
            const Scene& scene = step.exercise ? step.exercise->solution : step.scene;
            const bool asksAboutIt =
                !step.exercise && step.prediction && step.prediction->hidesPicture;
            if (asksAboutIt || std::ranges::count(scenes, scene, &NamedScene::scene) > 0) continue;
            scenes.push_back({lesson->id + ":" + step.id, scene});
        }
    }
    return scenes;
}

std::vector<FieldValue> mutationsOf(const Scene& scene, const Field& field) {
    const std::vector<std::string> choices = choicesOf(scene, field);
    using Values = std::vector<FieldValue>;
    return std::visit(
        Overloaded{[](bool flag) { return Values{!flag}; },
                   [](std::int64_t n) {
                       return Values{n + 1, n - 1, n * 2,           n * 4,
                                     n / 2, n / 4, std::int64_t{0}, std::int64_t{-4},
                                     n + 4};
                   },
                   [](double x) { return Values{0.0, -x, x * 100, x / 100, std::nan("")}; },
                   [&](const std::string& text) {
                       if (choices.empty())
                           return Values{text + "x", text.substr(0, text.size() / 2)};
                       return Values(choices.begin(), choices.end());
                   },
                   [](const Numbers& numbers) {
                       Values values{
                           Numbers(numbers.begin(), numbers.begin() + std::ssize(numbers) / 2)};
                       for (const double factor : {0.0, -1.0, 100.0}) {
                           Numbers scaled = numbers;
                           for (double& x : scaled) x *= factor;
                           values.emplace_back(std::move(scaled));
                       }
                       return values;
                   },
                   [](const std::vector<std::string>& names) {
                       return Values{std::vector<std::string>(names.rbegin(), names.rend()),
                                     std::vector<std::string>{"ZERO", "ONE"}};
                   }},
        readField(scene, field).value());
}

/// Whether a change in this field that alters the picture is always a mistake, rather than another
/// picture that someone may want.
bool mustBeExplained(std::string_view field) {
    return std::ranges::any_of(
        std::array{".stride", ".offset", ".size", ".enabled", ".integer", ".index_type",
                   ".index_buffer", ".index_offset", ".first", ".vertex", ".fragment", ".location"},
        [&](const char* key) { return field.ends_with(key); });
}

bool drawsNothing(const Scene& scene) {
    return pixelsShown(scene) == 0 && countUnlike(testGpu().render(scene, viewFor(scene)),
                                                  toRgba(scene.state.clearColor)) == 0;
}

/// Whether the mutation breaks the picture. If so, the first finding must name its cause.
bool checkMutation(const NamedScene& right, const Image& before, const Field& field,
                   const FieldValue& value) {
    Scene scene = right.scene;
    try {
        writeField(scene, field, value);
    } catch (const FieldError&) {
        return false;  // No file or control can hold it either.
    }
    const bool isEmpty = drawsNothing(scene);
    const auto differs = [&] {
        return countDifferences(before, testGpu().render(scene, {.size = before.size}), 8) > 8;
    };
    if (!isEmpty && !(mustBeExplained(field) && differs())) return false;

    const std::vector<Finding> findings = findingsOf(scene);
    // A part of the data, a constant input or a moment out of sight may be meant, so a note will
    // do.
    const auto first = std::ranges::find_if(findings, [&](const Finding& finding) {
        return finding.severity != Severity::Note ||
               (isEmpty ? finding.id == "out-of-sight"
                        : finding.id == "vertices-unused" || finding.id == "input-constant");
    });
    EXPECT_TRUE(first != findings.end() && namesCause(*first, field))
        << right.name << " " << field << " = " << testing::PrintToString(value).substr(0, 120)
        << (isEmpty ? " (empty)" : "") << " gets "
        << (first == findings.end() ? "nothing" : first->id + " at " + first->field);
    return true;
}

void checkMutations(std::size_t oneIn) {
    std::size_t seen = 0, broken = 0;
    std::vector<NamedScene> scenes = rightLessonScenes();
    for (std::size_t i = 0, lessons = scenes.size(); i < lessons; ++i) {
        Scene bare = spellingsOf(scenes[i].scene)[1];
        if (bare != scenes[i].scene && oneIn == 1)
            scenes.push_back({scenes[i].name + " without columns", std::move(bare)});
    }
    for (NamedScene& right : scenes) {
        Scene& scene = right.scene;
        if (scene.crowd) scene.crowd->count = std::min<std::int64_t>(scene.crowd->count, 30);
        if (pixelsShown(scene) == 0) continue;
        const Image before = pictureOf(scene);
        for (const Field& field : allFields(scene)) {
            for (const FieldValue& value : mutationsOf(scene, field)) {
                if (++seen % oneIn == 0) broken += checkMutation(right, before, field, value);
            }
        }
    }
    std::cout << broken << " broken pictures from " << seen / oneIn << " mutations\n";
    EXPECT_GT(broken, 20U);
}

TEST(Mutations, EveryOfferedFixRemovesItsFindingHoweverBrokenTheScene) {
    // With --gtest_shuffle, each run tries other scenes.
    std::mt19937 dice(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed()
                                              : 0);
    std::size_t fixes = 0;
    std::vector<std::filesystem::path> files = scenesIn("right");
    std::ranges::copy(scenesIn("tutorials"), std::back_inserter(files));
    for (const std::filesystem::path& file : files) {
        const std::vector<Scene> spellings = spellingsOf(readScene(file));
        if (spellings[0].buffers.empty()) continue;  // Those have the slow shaders.
        for (int round = 0; round < 12; ++round) {
            Scene scene = spellings[dice() % spellings.size()];
            std::string edits = file.stem().string();
            for (int i = 0; i < 4; ++i) {
                const std::vector<Field> fields = allFields(scene);
                const Field& field = fields[dice() % fields.size()];
                std::vector<FieldValue> values = mutationsOf(scene, field);
                if (std::holds_alternative<std::int64_t>(values[0]))
                    values.emplace_back(std::int64_t{2'000'000'000});
                try {
                    writeField(scene, field, values[dice() % values.size()]);
                    edits += " " + field;
                } catch (const FieldError&) {
                    continue;
                }
            }
            for (const Finding& finding : findingsOf(scene)) {
                if (!finding.fix) continue;
                ++fixes;
                Scene mended = scene;
                finding.fix->apply(mended);
                EXPECT_EQ(parseScene(formatScene(mended)).draws.size(), scene.draws.size());
                for (const Finding& left : findingsOf(mended)) {
                    EXPECT_FALSE(left.field == finding.field && left.message == finding.message &&
                                 left.item == finding.item)
                        << edits << ": " << left.message;
                }
            }
        }
    }
    EXPECT_GT(fixes, 50U);
}

TEST(Lessons, NoSceneThatIsMeantToBeRightWarns) {
    for (const auto& [name, scene] : rightLessonScenes()) EXPECT_EQ(problemsOf(scene), "") << name;
}

TEST(Lessons, BreakingASampleOfFieldsIsExplained) { checkMutations(23); }

TEST(Lessons, DISABLED_BreakingEveryFieldIsExplained) { checkMutations(1); }

}  // namespace
}  // namespace glassbox
