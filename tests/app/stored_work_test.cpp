#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "format/files.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"
#include "workspace/backup.h"
#include "workspace/workspace.h"

// Users hold files like those in tests/data/format-1 and format-2, so those are never edited.

namespace glassbox {
namespace {

const std::filesystem::path kStoredData = toPath(GLASSBOX_SOURCE_DIR "/tests/data");

/// The samples hold the same work: the released program saved it, and format 2 was made of that.
void expectTheWorkOfAClass(Workspace& workspace) {
    const auto open = [&](const char* step) -> const StepWork& {
        workspace.open(workspace.catalog().open(step));
        return workspace.work();
    };
    const auto describe = [](const Scene& scene) {
        return fmt::format("{} of {}", scene.draws[0].range.count,
                           scene.meshes[0].attributes[0].layout.stride);
    };
    std::multiset<std::string> listed;
    for (const WorkItem& item : workspace.workList().items()) {
        listed.insert(item.name + ", " +
                      describe(workspace.autosave().saved().sceneOf(item.version)));
    }
    const std::string stride =
        "Interleaved square: Stride is the step from one vertex to the next, 6 of ";
    const std::string triangle = "Triangle: Three vertices make a triangle, ";
    EXPECT_EQ(
        listed,
        (std::multiset<std::string>{
            stride + "24", stride + "48", "Interleaved square: Indices are bytes too, 3 of 24",
            "Interleaved square: Interleave: one vertex, one row, 6 of 28",
            "Interleaved square: Read someone else's layout, 6 of 12", "Sandbox scene, 5 of 24",
            "Sandbox scene, " + describe(workspace.catalog().scene("star:4")), triangle + "4 of 0",
            triangle + "5 of 0", triangle + "6 of 0"}));

    EXPECT_EQ(describe(open("triangle:1").history.current()), "6 of 0");
    EXPECT_FALSE(open("square:interleaved").edited());
    EXPECT_TRUE(open("square:foreign").progress.shown);
    EXPECT_EQ(open("square:stride").progress, (StepProgress{.passed = true, .hints = 1}));
    EXPECT_EQ(describe(workspace.scene()), "6 of 48");
    const Homework homework = workspace.homework();
    ASSERT_EQ(homework.answers.size(), 2U);
    EXPECT_EQ(describe(homework.answers.at("stride")), "6 of 24");
    EXPECT_EQ(describe(homework.answers.at("elements")), "3 of 24");
    EXPECT_EQ(homework.shown, std::set<std::string>{"foreign"});
    workspace.openSandbox();
    EXPECT_TRUE(workspace.scene() == workspace.catalog().scene("star:4"));
}

TEST(StoredWork, AFolderOfEitherFormatOpensWholeAndAgainAfterARestart) {
    for (const char* sample : {"format-1/saved-in-class", "format-2/saved"}) {
        SCOPED_TRACE(sample);
        const ScratchFolder folder;
        std::filesystem::copy(kStoredData / sample, folder.path(),
                              std::filesystem::copy_options::recursive);
        for (int start = 0; start < 2; ++start) {
            FolderStorage storage(folder.path());
            Catalog catalog;
            Workspace workspace(catalog, testGpu(), storage);
            EXPECT_EQ(workspace.settings().learner, "Learner A");
            expectTheWorkOfAClass(workspace);
        }
    }
}

TEST(StoredWork, AnOpenedSceneAndHomeworkOfFormatTwoOpenWhole) {
    const ScratchFolder folder;
    std::filesystem::copy(kStoredData / "format-2/saved-with-homework", folder.path(),
                          std::filesystem::copy_options::recursive);
    FolderStorage storage(folder.path());
    Catalog catalog;
    Workspace workspace(catalog, testGpu(), storage);
    EXPECT_EQ(workspace.scene().draws[0].range.count, 6);
    EXPECT_TRUE(workspace.step().scene == catalog.scene("star:4"));
    const std::vector<WorkItem> items = workspace.workList().items();
    ASSERT_EQ(items.size(), 5U);
    EXPECT_EQ(items[1].name + ", " + items[1].detail, "Star, Before a reset");
    workspace.open(catalog.open("square"));
    EXPECT_EQ(workspace.homework(),
              parseHomework(readFile(kStoredData / "format-2/homework.toml"), "homework"));
    workspace.openSaved(items.back().version);
    EXPECT_TRUE(workspace.visiting());
    EXPECT_EQ(workspace.scene().meshes[0].attributes[0].layout.stride, 48);
}

TEST(StoredWork, ADownloadOfFormatTwoOpensWhole) {
    const ScratchFolder folder;
    FolderStorage storage(folder.path());
    Catalog catalog;
    Workspace workspace(catalog, testGpu(), storage);
    EXPECT_EQ(
        restoreBackup(workspace.autosave().saved(), kStoredData / "format-2/glassbox-work.zip"),
        10U);
    expectTheWorkOfAClass(workspace);
    workspace.open(catalog.open("square"));
    EXPECT_EQ(workspace.homework(),
              parseHomework(readFile(kStoredData / "format-2/homework.toml"), "homework"));
}

}  // namespace
}  // namespace glassbox
