#include <gtest/gtest.h>

#include "course/catalog.h"
#include "course/homework.h"
#include "format/files.h"
#include "format/share.h"
#include "support/memory_storage.h"
#include "support/samples.h"
#include "workspace/autosave.h"
#include "workspace/work_list.h"

// Users hold files like those in tests/data/format-1, so the files there are never edited.

namespace glassbox {
namespace {

std::string storedFile(const std::string& name) {
    return readFile(toPath(GLASSBOX_SOURCE_DIR "/tests/data/format-1/" + name));
}

TEST(FormatOne, LinksAndHomeworkOpenWhole) {
    const Scene star = sampleScene("scenes/star");
    EXPECT_TRUE(fromShareLine(storedFile("link.txt")) == star);
    EXPECT_TRUE(parseHomework(storedFile("homework.toml"), "homework.toml") ==
                (Homework{"Learner A", "lines", {{"first", star}}}));
}

TEST(FormatOne, ALessonAndTheWorkSavedOnAnOlderVersionOfItOpenWhole) {
    const Scene star = sampleScene("scenes/star");
    const auto lesson =
        Catalog().openLesson(GLASSBOX_SOURCE_DIR "/tests/data/format-1/lesson.toml");
    const Step& step = lesson->steps.at(0);
    EXPECT_EQ(step.scene.buffers, star.buffers);
    EXPECT_EQ(step.scene.draws.at(0).range.mode, Mode::LineLoop);

    MemoryStorage storage;
    for (const char* name : {"settings.toml", "progress.toml", "work/lines/first.toml"}) {
        storage.texts[name] = storedFile(std::string("saved/") + name);
    }
    Autosave autosave(storage);
    EXPECT_TRUE(autosave.settings() ==
                (Settings{.dark = true,
                          .zoomPercent = 150,
                          .learner = "Learner A",
                          .bookmark = {.lesson = "lines", .step = "first"}}));
    const StepWork& work = autosave.open(kFirstNotebook, lesson, 0);
    EXPECT_TRUE(work.progress == (StepProgress{.passed = true, .hints = 2}));
    EXPECT_FALSE(work.edited());
    const Catalog catalog;
    WorkList list(autosave.saved(), catalog);
    ASSERT_EQ(list.items().size(), 1U);
    EXPECT_TRUE(autosave.saved().sceneOf(list.items()[0].version) == star);
}

}  // namespace
}  // namespace glassbox
