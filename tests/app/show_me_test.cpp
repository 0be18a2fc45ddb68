#include <gtest/gtest.h>

#include "support/scratch_folder.h"
#include "support/test_gpu.h"
#include "workspace/workspace.h"

namespace glassbox {
namespace {

TEST(ShowMe, EarnsNoTickByUndoingTheResetAfterIt) {
    const ScratchFolder folder;
    FolderStorage storage(folder.path());
    Catalog catalog;
    Workspace workspace(catalog, testGpu(), storage, catalog.open("culling:mirror"));
    workspace.showSolution();
    workspace.change([](Scene& scene) { scene.state.clearDepth = 0.5; });
    workspace.reset();
    workspace.undo();
    ASSERT_TRUE(workspace.grade()->passed);
    EXPECT_FALSE(workspace.work().progress.passed);
    EXPECT_TRUE(workspace.homework().answers.empty());

    workspace.reset();
    workspace.change([&](Scene& scene) { scene = workspace.step().exercise->solution; });
    ASSERT_TRUE(workspace.grade()->passed);
    EXPECT_TRUE(workspace.work().progress.passed);
    EXPECT_EQ(workspace.homework().shown, std::set<std::string>{"mirror"});
}

}  // namespace
}  // namespace glassbox
