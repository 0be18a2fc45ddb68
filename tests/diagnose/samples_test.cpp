#include <map>

#include <gtest/gtest.h>

#include "diagnose/kinds.h"
#include "examined.h"
#include "format/files.h"

namespace glassbox {
namespace {

const std::map<std::string, std::string> kTrueCauses{
    {"alpha-zero", "blended-away"},
    {"attribute-not-enabled", "attribute-disabled"},
    {"bytes-not-normalized", "not-normalized"},
    {"clockwise-culled", "all-culled"},
    {"count-in-bytes", "count-in-bytes"},
    {"depth-one-less", "depth-test-fails"},
    {"fov-in-degrees", "fov-in-degrees"},
    {"index-offset-in-elements", "index-offset-in-elements"},
    {"index-past-colour-buffer", "buffer-too-short"},
    {"index-type-mismatch", "index-type-mismatch"},
    {"int-input-float-pointer", "integer-pointer"},
    {"location-mismatch", "inputs-swapped"},
    {"lookat-parallel-up", "lookat-parallel-up"},
    {"multiplication-order", "multiplication-order"},
    {"old-glsl-in-core", "old-glsl-in-core"},
    {"outside-clip-xy", "outside-clip-volume"},
    {"point-size-unset", "point-size-unset"},
    {"same-as-background", "same-as-background"},
    {"stride-in-floats", "stride-in-components"},
    {"strip-order", "strip-order"},
    {"varying-name-mismatch", "varying-unmatched"},
    {"w-zero", "w-zero"},
    {"wrong-size", "size-mismatch"},
    {"z-outside-range", "behind-camera"},
    {"zero-matrix", "matrix-zero"},
};

Scene sampleMistake(const std::string& name) {
    return readScene(kTestData / "mistakes" / (name + ".toml"));
}

TEST(Samples, EachMistakeGetsItsTrueCauseAndNothingBeside) {
    ASSERT_EQ(scenesIn("mistakes").size(), 2 * kTrueCauses.size());
    for (const auto& [name, cause] : kTrueCauses) {
        const std::vector<Scene> spellings = spellingsOf(sampleMistake(name));
        for (const Scene& scene : {spellings[0], spellings[1]}) {
            const std::string problems = problemsOf(scene);
            EXPECT_TRUE(problems.starts_with(cause + ":")) << name << "\n" << problems;
            EXPECT_EQ(std::ranges::count(problems, '\n'), 1) << name << "\n" << problems;
        }
    }
}

TEST(Samples, TheOfferedFixesLeaveAPictureWithoutWarnings) {
    for (const auto& [name, cause] : kTrueCauses) {
        const Scene mended = repair(sampleMistake(name), testGpu(), {}).scene;
        EXPECT_EQ(problemsOf(mended), "") << name;
        EXPECT_GT(pixelsShown(mended), 100U) << name;
    }
}

TEST(Samples, NoRightSceneGetsMoreThanANote) {
    for (const char* folder : {"mistakes", "scenes", "right", "tutorials"}) {
        for (const std::filesystem::path& file : scenesIn(folder)) {
            if (kTrueCauses.contains(file.stem().string())) continue;
            for (const Scene& scene : spellingsOf(readScene(file))) {
                EXPECT_EQ(problemsOf(scene) + problemsOf(scene, Effort::Quick), "") << file;
            }
        }
    }
}

TEST(Samples, WhatFollowsFromACauseIsFoldedUnderIt) {
    for (const Effort effort : {Effort::Quick, Effort::Thorough}) {
        const std::vector<Finding> findings = findingsOf(sampleMistake("zero-matrix"), effort);
        ASSERT_EQ(findings.size(), 1U);
        ASSERT_EQ(findings[0].consequences.size(), 1U);
        EXPECT_EQ(findings[0].consequences[0].id, "all-degenerate");
        EXPECT_EQ(findings[0].fix.has_value(), effort == Effort::Thorough);
    }
}

TEST(Samples, AFixNamesAFieldInWordsAndNotByItsKey) {
    EXPECT_EQ(findingsOf(sampleMistake("depth-one-less")).at(0).fix.value().label,
              "Set depth func to LEQUAL");
}

TEST(Samples, TheManualListsEveryFindingWithItsSeverity) {
    const std::string manual = readFile(GLASSBOX_SOURCE_DIR "/docs/findings.md");
    for (const rules::Kind& kind : rules::kKinds) {
        const std::string row =
            "| `" + std::string(kind.id) + "` | " + std::string(nameOf(kind.severity));
        EXPECT_NE(manual.find(row), std::string::npos) << row;
    }
}

}  // namespace
}  // namespace glassbox
