#include <numeric>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <fmt/format.h>

#include "course/catalog.h"
#include "course/homework.h"
#include "course/lesson_file.h"
#include "format/files.h"
#include "format/share.h"
#include "support/memory_storage.h"
#include "support/samples.h"
#include "workspace/autosave.h"

namespace glassbox {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string frozenBinaryScene() {
    return readText(toPath(GLASSBOX_SOURCE_DIR "/tests/data/format-2/binary-scene.toml"));
}

Scene sceneWithFloats(std::size_t count) {
    Scene scene = sampleScene("scenes/star");
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 0.1);
    scene.buffers[0].assign(values);
    return scene;
}

TEST(BinaryForm, TheFrozenSampleOpensWhole) {
    const Scene scene = parseScene(frozenBinaryScene());
    std::vector<double> rows;
    for (int i = 0; i < 1700; ++i) rows.insert(rows.end(), {i / 4.0, -1.0 * i, 7.0 * i});
    EXPECT_EQ(scene.buffers.at(0).values(), rows);
    EXPECT_EQ(scene.buffers.at(1).values(), (std::vector<double>{0, 1, 2}));
    const Texture& ramp = scene.textures.at(0);
    ASSERT_EQ(ramp.width, 65);
    ASSERT_EQ(ramp.height, 64);
    EXPECT_EQ(ramp.pixels[3 * 65 + 9], (Rgba{9, 3, 10, 252})) << "the bottom row comes first";
    EXPECT_TRUE(parseScene(formatScene(scene)) == scene);
    EXPECT_THAT(formatScene(scene), HasSubstr("data = [\n  0, 1, 2,\n]"));
    EXPECT_THAT(formatScene(scene), Not(HasSubstr("pixels")));
}

TEST(BinaryForm, StartsAboveSixteenKibibytes) {
    const Scene small = sceneWithFloats(4096), large = sceneWithFloats(4097);
    EXPECT_THAT(formatScene(small), StartsWith("format = 1\n"));
    EXPECT_THAT(formatScene(small), Not(HasSubstr("bytes")));
    EXPECT_THAT(formatScene(large), StartsWith("format = 2\n"));
    EXPECT_THAT(formatScene(large), Not(HasSubstr("data")));
    EXPECT_TRUE(parseScene(formatScene(large)) == large);
}

TEST(BinaryForm, EveryTypeComesBackWithALastRowThatIsNotFull) {
    for (const Named<Scalar>& type : namesOf(Scalar{})) {
        std::vector<double> values(20'001);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i % 101);
        values[0] = rangeOf(type.value).lowest;
        values[2] = rangeOf(type.value).highest;
        Scene scene;
        scene.buffers.emplace_back("b", std::vector<std::string>{"a", "b"},
                                   std::vector{type.value, Scalar::U8}, values);
        EXPECT_TRUE(parseScene(formatScene(scene)) == scene) << type.name;
    }
}

TEST(BinaryForm, LongListsOfFormatOneStillOpenWhole) {
    Scene scene = sceneWithFloats(50'000);
    scene.textures = parseScene(frozenBinaryScene()).textures;
    const std::string text = formatSceneReadably(scene);
    EXPECT_THAT(text, StartsWith("format = 1\n"));
    EXPECT_THAT(text, Not(HasSubstr("bytes")));
    EXPECT_TRUE(parseScene(text) == scene);
}

TEST(BinaryForm, NoBuiltInLessonTakesIt) {
    const Catalog catalog;
    for (std::size_t i = 0; i < catalog.size(); ++i) {
        for (const Step& step : catalog.lesson(i)->steps)
            EXPECT_TRUE(formatScene(step.scene) == formatSceneReadably(step.scene)) << step.id;
    }
}

TEST(BinaryForm, ASmallSceneIsWrittenAsInFormatOne) {
    const std::string stored =
        readText(toPath(GLASSBOX_SOURCE_DIR "/tests/data/format-1/homework.toml"));
    EXPECT_EQ(formatHomework(parseHomework(stored, "homework.toml")), stored);
}

TEST(BinaryForm, WorkSavedOnALargeStepBeforeItStillBelongsToThatStep) {
    const Scene scene = sceneWithFloats(5000);
    const std::string text = formatSceneReadably(scene);
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
    EXPECT_EQ(startMarkOf(scene), fmt::format("{:08x}", checksum));
}

TEST(BinaryForm, WhateverHoldsItNamesFormatTwo) {
    const Scene small = sceneWithFloats(30), large = sceneWithFloats(5000);
    EXPECT_TRUE(fromShareLine(toShareLine(large)) == large);

    Homework homework{"Learner A", "lines", {{"first", small}}};
    EXPECT_THAT(formatHomework(homework), StartsWith("format = 1\n"));
    homework.answers["second"] = large;
    EXPECT_THAT(formatHomework(homework), StartsWith("format = 2\n"));
    EXPECT_TRUE(parseHomework(formatHomework(homework), "homework.toml") == homework);

    EXPECT_THAT(formatAsStep(small), Not(HasSubstr("format")));
    EXPECT_THAT(formatAsStep(large), HasSubstr("[step.scene]\nformat = 2\n"));
    const Lesson lesson = parseLesson("title = 'Large'\n" + formatAsStep(large), "large.toml", ".");
    EXPECT_TRUE(lesson.steps.at(0).scene == large);

    MemoryStorage storage;
    Autosave(storage).addScene(large, "Large", {});
    const auto holdsIt = testing::Pair(testing::_, HasSubstr("}\nformat = 2\n"));
    EXPECT_THAT(storage.texts, testing::Contains(holdsIt));
}

TEST(BinaryForm, DamageIsRefusedAtItsLine) {
    const std::pair<std::string, std::string> cases[] = {
        {"[[buffer]]\nname = 'b'\nbytes = 'AAAA*AAA'", "s:3:9: bytes: Expected base64"},
        {"[[buffer]]\nname = 'b'\nbytes = 'AAAAAA==AAAA'", "s:3:9: bytes: Expected base64"},
        {"[[buffer]]\nname = 'b'\nbytes = [1]", "s:3:9: bytes: Expected base64"},
        {"[[buffer]]\nname = 'b'\nbytes = 'AAAAAAAA'", "6 bytes end in the middle of a number"},
        {"[[buffer]]\nname = 'b'\nbytes = ''\ndata = [1]", R"(either "data" or "bytes")"},
        {"[[texture]]\nname = 't'\nbytes = 'AAAAAA=='\nwidth = 1", R"(needs "height")"},
        {"[[texture]]\nname = 't'\nbytes = ''\nwidth = 0\nheight = 1", "s:4:9: width: A texture"},
        {"[[texture]]\nname = 't'\nbytes = 'AAAAAA=='\nwidth = 2\nheight = 1", "take 8 bytes"},
    };
    for (const auto& damaged : cases) {
        EXPECT_THAT([&] { parseScene(damaged.first, "s"); },
                    testing::ThrowsMessage<FileError>(HasSubstr(damaged.second)));
    }
}

TEST(Texels, AreSharedUntilOneIsPaintedAndCountOnceInTheHistory) {
    Scene scene;
    const std::vector<Rgba> black(std::size_t{256} * 256);
    for (const char* name : {"a", "b"})
        scene.textures.push_back(
            {.name = name, .width = 256, .height = 256, .pixels = Texels(black)});
    History shared(scene), painted(scene);
    for (int i = 0; i < 150; ++i) shared.push(scene);
    EXPECT_EQ(shared.size(), 151U);

    for (int i = 0; i < 150; ++i) {
        for (Texture& texture : scene.textures) texture.pixels.set(i, {1, 2, 3, 4});
        painted.push(scene);
    }
    EXPECT_LT(painted.size(), 100U) << "48 MiB hold 96 such scenes";
    EXPECT_EQ(shared.current().textures[0].pixels[0], Rgba{});
}

}  // namespace
}  // namespace glassbox
