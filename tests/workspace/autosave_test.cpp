#include "workspace/autosave.h"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "course/catalog.h"
#include "format/scene_file.h"
#include "support/memory_storage.h"
#include "support/scratch_folder.h"
#include "workspace/backup.h"
#include "workspace/work_list.h"

// Autosave saves nothing when it is destroyed, so letting one go is as sudden as being killed.

namespace glassbox {
namespace {

using Counts = std::multiset<std::int64_t>;

Scene sceneWithCount(std::int64_t count) {
    Scene scene = sandboxScene();
    scene.draws[0].range.count = count;
    return scene;
}

std::shared_ptr<const Lesson> lessonWithCount(std::int64_t count) {
    return std::make_shared<const Lesson>(
        Lesson{"shapes",
               "Shapes",
               {Step{.id = "first", .title = "First", .scene = sceneWithCount(count)}}});
}

/// One running copy, with one step open.
template <class Kept>
struct Window {
    template <class... Place>
    explicit Window(const std::shared_ptr<const Lesson>& lesson, Place&&... place)
        : storage(std::forward<Place>(place)...),
          autosave(storage),
          work(&autosave.open(kFirstNotebook, lesson, 0)) {}

    void edit(std::int64_t count) {
        work->history.push(sceneWithCount(count));
        work->unsaved = true;
    }
    void save(std::int64_t count) {
        edit(count);
        autosave.save();
    }
    std::int64_t count() {
        storage.refresh();
        autosave.follow(*work);
        return work->history.current().draws[0].range.count;
    }
    Counts listed() {
        storage.refresh();
        Counts counts;
        for (const WorkItem& item : list.items()) {
            counts.insert(item.version.damaged
                              ? -1
                              : autosave.saved().sceneOf(item.version).draws[0].range.count);
        }
        return counts;
    }

    Kept storage;
    Autosave autosave;
    StepWork* work;
    Catalog catalog;
    WorkList list{autosave.saved(), catalog};
};

class Saving : public testing::Test {
protected:
    Window<FolderStorage> window() { return Window<FolderStorage>(lesson, folder / "données"); }
    std::vector<std::filesystem::path> files() { return listFiles(folder / "données/work"); }

    const ScratchFolder folder;
    std::shared_ptr<const Lesson> lesson = lessonWithCount(3);
};

TEST_F(Saving, WorkAndSettingsAreStoredWithinASecondUnasked) {
    auto one = window();
    one.edit(7);
    one.autosave.settings() = {.dark = true,
                               .zoomPercent = 150,
                               .splits = {0.25, 0, 0.5},
                               .learner = "Zoë \"Z\" \\",
                               .bookmark = {.lesson = "shapes", .step = "first", .scene = "a"}};
    one.autosave.attend(10);
    one.autosave.attend(11);
    EXPECT_EQ(one.autosave.due(), std::nullopt);
    EXPECT_EQ(window().count(), 7);
    EXPECT_EQ(window().autosave.settings(), one.autosave.settings());
}

TEST_F(Saving, SavedWorkIsOneOrdinarySceneFileAndCanBeUndone) {
    window().save(6);
    window().save(7);
    ASSERT_EQ(files().size(), 1U);
    EXPECT_EQ(readScene(files()[0]), sceneWithCount(7));
    auto later = window();
    later.work->history.undo();
    EXPECT_EQ(later.count(), 3);
}

TEST_F(Saving, AStepPutBackAsItWasLeavesTheList) {
    window().save(7);
    window().save(3);
    EXPECT_EQ(window().listed(), Counts{});
}

TEST_F(Saving, AFullDiskKeepsTheOldSaveAndTheNewWorkUntilThereIsRoom) {
    Window<MemoryStorage> one(lesson);
    one.save(7);
    const auto before = one.storage.texts;
    one.storage.full = true;
    one.save(8);
    one.autosave.setAside(*one.work, Aside::Reset);
    one.save(9);
    EXPECT_NE(one.autosave.failure().find("No space"), std::string::npos);
    EXPECT_EQ(one.storage.texts, before);
    EXPECT_EQ(one.listed(), (Counts{8, 9}));

    one.storage.full = false;
    one.autosave.attend(0);
    one.autosave.attend(10);
    EXPECT_EQ(one.autosave.failure(), "");
    EXPECT_EQ(one.storage.texts.size(), 2U);
    EXPECT_EQ(one.listed(), (Counts{8, 9}));
}

TEST_F(Saving, TwoWindowsFollowEachOtherAndLoseNeitherWorkWhenTheyCross) {
    auto one = window(), other = window();
    one.save(7);
    EXPECT_EQ(other.count(), 7);
    other.save(8);
    EXPECT_EQ(one.count(), 8);
    EXPECT_EQ(one.listed(), Counts{8});

    one.save(9);
    other.save(10);
    EXPECT_EQ(one.count(), 10);
    EXPECT_EQ(one.autosave.takeNotices().size(), 1U);
    EXPECT_EQ(one.listed(), (Counts{9, 10}));
}

TEST_F(Saving, APassInOneWindowSurvivesTheOther) {
    auto one = window(), other = window();
    one.edit(7);
    one.autosave.noteAnswer(*one.work);
    other.work->progress.hints = 1;
    other.work->unsaved = true;
    other.autosave.save();
    EXPECT_TRUE(window().work->progress.passed);
}

TEST_F(Saving, ShowMeInOneWindowEarnsNoTickInAnotherThatHasNotHeardOfIt) {
    auto one = window(), other = window();
    one.work->progress.shown = one.work->progress.everShown = one.work->unsaved = true;
    one.autosave.save();
    other.edit(7);
    other.autosave.noteAnswer(*other.work);
    EXPECT_FALSE(window().work->progress.passed);
}

TEST_F(Saving, ADamagedSaveIsSpokenOfAndNeverWrittenOver) {
    for (const bool headerToo : {true, false}) {
        std::filesystem::remove_all(folder / "données");
        window().save(7);
        const std::filesystem::path file = files()[0];
        const std::string damaged = (headerToo ? "" : readFile(file)) + "[[broken";
        writeFile(file, damaged);
        auto later = window();
        EXPECT_EQ(later.count(), 3);
        later.save(8);
        EXPECT_EQ(later.autosave.takeNotices().size(), 1U);
        EXPECT_EQ(readFile(file), damaged);
        EXPECT_EQ(later.list.items().size(), 2U);
    }
}

TEST_F(Saving, AChangedStepStartsAfreshAndTheOldWorkStaysInTheList) {
    window().save(7);
    lesson = lessonWithCount(6);
    auto later = window();
    EXPECT_EQ(later.count(), 6);
    EXPECT_EQ(later.autosave.takeNotices().size(), 1U);
    EXPECT_TRUE(window().autosave.takeNotices().empty()) << "said once";
    later.save(8);
    EXPECT_EQ(later.listed(), (Counts{7, 8}));
}

TEST_F(Saving, AReloadKeepsEditsUnlessItChangesTheStepsScene) {
    auto one = window();
    one.edit(7);
    one.autosave.open(kFirstNotebook, lessonWithCount(3), 0);
    EXPECT_EQ(one.count(), 7);
    one.autosave.open(kFirstNotebook, lessonWithCount(6), 0);
    EXPECT_EQ(one.count(), 6);
    EXPECT_EQ(one.listed(), Counts{7});
}

TEST_F(Saving, ADeletedSceneDoesNotBringBackAnOlderOneAndItsDeletionCanBeUndone) {
    auto one = window();
    one.save(7);
    one.autosave.setAside(*one.work, Aside::Reset);
    one.save(8);
    one.list.rename(one.list.items()[0].version, "Zoë's\n\"eight\" \xFF");
    one.list.remove(Version(one.list.items()[0].version));
    EXPECT_EQ(one.count(), 3);
    EXPECT_EQ(one.listed(), Counts{7});
    one.list.undoRemove();
    EXPECT_EQ(one.count(), 8);
    EXPECT_TRUE(window().list.items()[0].name.starts_with("Zo"));
}

TEST_F(Saving, ADownloadRestoresEverythingAndMergesWithNothing) {
    auto one = window();
    one.save(7);
    one.autosave.setAside(*one.work, Aside::Reset);
    one.save(8);
    const auto backup = folder.write("work.zip", packBackup(one.autosave.saved()));
    EXPECT_EQ(restoreBackup(one.autosave.saved(), backup), 0U);

    Window<MemoryStorage> empty(lesson), used(lesson);
    EXPECT_EQ(restoreBackup(empty.autosave.saved(), backup), 2U);
    EXPECT_EQ(empty.count(), 8);
    used.save(9);
    EXPECT_EQ(restoreBackup(used.autosave.saved(), backup), 2U);
    EXPECT_EQ(restoreBackup(used.autosave.saved(), backup), 0U);
    EXPECT_EQ(used.autosave.saved().currentCover("shapes").slot.notebook, kFirstNotebook);
    EXPECT_EQ(used.count(), 9);
    EXPECT_EQ(used.listed(), (Counts{7, 8, 9}));

    const std::string whole = readFile(backup);
    EXPECT_THROW(restoreBackup(used.autosave.saved(),
                               folder.write("cut.zip", whole.substr(0, whole.size() / 2))),
                 FileError);
}

TEST(Slots, AreDistinctFileNamesWhateverTheIds) {
    std::set<std::string> names;
    for (const char* id : {"a b", "a_b", "A b", "../x", "", "ü", "a/b", "a.b"}) {
        const Version version{.slot = slotOf(kFirstNotebook, {.id = id}, {.id = id})};
        EXPECT_TRUE(names.insert(version.fileName()).second) << id;
        EXPECT_EQ(parseVersionName(version.fileName()), version);
    }
}

TEST_F(Saving, AFolderThatCannotBeWrittenIsReportedAndStopsNothing) {
    Window<FolderStorage> one(lesson, folder.write("a file", ""));
    one.save(7);
    EXPECT_NE(one.autosave.failure().find("a file"), std::string::npos);
    EXPECT_EQ(one.listed(), Counts{7});
}

}  // namespace
}  // namespace glassbox
