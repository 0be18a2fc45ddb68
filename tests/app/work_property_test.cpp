// Random lives of a shared computer, held against a model that knows only what the users did.

#include <array>
#include <cstdlib>
#include <map>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "format/scene_file.h"
#include "format/share.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"
#include "workspace/workspace.h"

namespace glassbox {
namespace {

/// The desktop's storage in a process that can be killed between any two changes of a file.
class MortalStorage final : public Storage {
public:
    explicit MortalStorage(const std::filesystem::path& folder) : disk_(folder) {}

    std::optional<int> changesLeft;
    std::string locate(const std::string& name) const override { return name; }

private:
    bool lives() { return !changesLeft || (*changesLeft)-- > 0; }

    std::vector<std::string> list() override {
        disk_.refresh();
        return {disk_.names().begin(), disk_.names().end()};
    }
    std::optional<std::string> load(const std::string& name, std::size_t most) override {
        return disk_.read(name, most);
    }
    void store(const std::string& name, std::string_view text,
               std::span<const std::string> replaced) override {
        if (!lives()) return;
        if (!changesLeft) {
            disk_.write(name, std::string(text), {replaced.begin(), replaced.end()});
        } else {
            disk_.write(name, std::string(text));
            for (const std::string& old : replaced) erase(old);
        }
        finish(name, disk_.failure());
    }
    void erase(const std::string& name) override {
        if (lives()) disk_.remove(name);
    }

    FolderStorage disk_;
};

/// Every edit leaves its own number in the scene, where it changes no picture.
using Tag = int;
constexpr double kTagStep = 0x1p-20;
Tag tagOf(const Scene& scene) { return static_cast<Tag>((1 - scene.state.clearDepth) / kTagStep); }

class Computer {
public:
    explicit Computer(unsigned seed) : random_(seed) {
        for (std::size_t i = 0; i < windows_.size(); ++i) start(i);
    }

    void act() {
        const std::size_t which = below(windows_.size());
        Window& window = *windows_[which];
        // A window looks for news twice a second, so it sometimes acts before it has heard.
        if (below(4) > 0) window.workspace.followOthers();
        const bool killed = below(12) == 0;
        if (killed) window.storage.changesLeft = static_cast<int>(below(4));
        dying_ = killed;
        operate(window.workspace);
        if (killed) window.storage.changesLeft = 0;
        if (killed || below(15) == 0) start(which);
    }

    /// In a window that has just started, as the next user would.
    void expectNothingLost() {
        Window fresh(folder_.path());
        std::set<Tag> listed;
        for (const WorkItem& item : fresh.workspace.workList().items())
            listed.insert(tagOf(fresh.workspace.autosave().saved().sceneOf(item.version)));
        for (const Tag tag : wanted_)
            EXPECT_TRUE(listed.contains(tag)) << "edit " << tag << " is lost";
        for (const auto& [before, after] : interrupted_) {
            EXPECT_TRUE(listed.contains(before) || listed.contains(after))
                << before << " and " << after;
            if (listed.contains(before) != listed.contains(after))
                wanted_.insert(listed.contains(before) ? before : after);
        }
        interrupted_.clear();
        fresh.storage.changesLeft = 0;
    }

    std::size_t wanted() const { return wanted_.size(); }

private:
    struct Window {
        explicit Window(const std::filesystem::path& folder) : storage(folder) {}
        MortalStorage storage;
        Catalog catalog = sharedCatalog();
        Workspace workspace{catalog, testGpu(), storage};
    };

    static const Catalog& sharedCatalog() {
        static const Catalog catalog = [] {
            Catalog parsed;
            for (std::size_t i = 0; i < parsed.size(); ++i) parsed.lesson(i);
            return parsed;
        }();
        return catalog;
    }

    std::size_t below(std::size_t count) { return random_() % count; }

    void start(std::size_t which) {
        windows_[which].reset();
        windows_[which] = std::make_unique<Window>(folder_.path());
    }

    void operate(Workspace& workspace) {
        constexpr std::array kSteps{"square:stride", "square:stride", "square:strides",
                                    "triangle:1"};
        switch (below(24)) {
            case 0:
            case 1:
            case 2: workspace.open(workspace.catalog().open(kSteps[below(kSteps.size())])); break;
            case 3: workspace.openSandbox(); break;
            case 4:
                workspace.open(workspace.catalog().open(
                    toShareLine(workspace.catalog().scene(kSteps[below(kSteps.size())]))));
                break;
            case 5: workspace.reset(); break;
            case 6: workspace.showSolution(); break;
            case 7: workspace.goToStop(below(3)); break;
            case 8: undo(workspace); break;
            case 9: openHomework(workspace); break;
            case 10: workspace.carryOn(); break;
            case 11: below(3) == 0 ? workspace.startAfresh() : workspace.stopVisiting(); break;
            case 12:
            case 13: useTheList(workspace); break;
            case 14: saveHomework(workspace); break;
            default: edit(workspace);
        }
    }

    /// The user has made `after` of `before`, and wants only that.
    void succeed(Tag before, Tag after) {
        const bool was = wanted_.erase(before) > 0;
        if (dying_ && was && after != 0) interrupted_.emplace_back(before, after);
        if (!dying_ && after != 0) wanted_.insert(after);
    }

    void edit(Workspace& workspace) {
        const Tag before = tagOf(workspace.scene()), tag = ++lastTag_;
        const std::optional<Exercise>& exercise = workspace.step().exercise;
        if (shown_.contains(before) || (exercise && workspace.scene() == exercise->solution))
            shown_.insert(tag);
        notebooks_[tag] = workspace.work().slot.notebook;
        workspace.beginGesture();
        workspace.change([&](Scene& scene) {
            scene.state.clearDepth = 1 - tag * kTagStep;
            scene.meshes[0].attributes[0].layout.stride = below(2) == 0 ? 24 : 12;
        });
        workspace.endGesture();
        parents_[tag] = before;
        succeed(before, tag);
    }

    void undo(Workspace& workspace) {
        const Tag before = tagOf(workspace.scene());
        const bool ownEdit = !workspace.work().history.source().jump;
        workspace.undo();
        if (ownEdit && before != tagOf(workspace.scene())) {
            ASSERT_EQ(tagOf(workspace.scene()), parents_.at(before));
            succeed(before, notebooks_.contains(parents_.at(before)) ? parents_.at(before) : 0);
        }
    }

    std::set<std::string> filesOnDisk() const {
        std::set<std::string> files;
        for (const auto& file : std::filesystem::recursive_directory_iterator(folder_.path())) {
            if (file.is_regular_file()) files.insert(toUtf8(file.path()) + readFile(file.path()));
        }
        return files;
    }

    void openHomework(Workspace& workspace) {
        const bool passes = below(2) == 0;
        Scene answer = workspace.catalog().scene("square:stride");
        answer.meshes[0].attributes[0].layout.stride = passes ? 24 : 48;
        answer.state.clearDepth = 1 - ++lastTag_ * kTagStep;
        Homework homework{"Learner " + std::to_string(lastTag_),
                          "square",
                          {{"stride", answer}},
                          std::set<std::string>()};
        if (below(2) == 0) homework.shown->insert("foreign");
        workspace.autosave().save();
        workspace.crashGuard().survived();
        const std::set<std::string> before = filesOnDisk();
        workspace.open(Answers{homework});
        handedIn_[lastTag_] = workspace.work().slot.notebook;
        if (dying_) return;
        EXPECT_EQ(workspace.work().progress.passed, passes);
        EXPECT_TRUE(workspace.homework() == homework);
        EXPECT_TRUE(filesOnDisk() == before) << "looking changed something";
    }

    void saveHomework(Workspace& workspace) {
        if (dying_) return;
        for (const auto& [step, scene] : workspace.homework().answers) {
            const Tag tag = tagOf(scene);
            EXPECT_EQ((notebooks_.contains(tag) ? notebooks_ : handedIn_).at(tag),
                      workspace.work().slot.notebook)
                << "another learner's answer";
            EXPECT_FALSE(shown_.contains(tag)) << "an answer that came of Show me";
        }
    }

    void useTheList(Workspace& workspace) {
        workspace.followOthers();
        const std::vector<WorkItem> items = workspace.workList().items();
        if (items.empty() || dying_) return;
        const Version& version = items[below(items.size())].version;
        const Scene scene = workspace.autosave().saved().sceneOf(version);
        const std::size_t action = below(6);
        if (action < 2) {
            workspace.workList().remove(version);
            if (action == 0) workspace.workList().undoRemove();
            if (action == 1) wanted_.erase(tagOf(scene));
        } else if (action == 2) {
            workspace.workList().rename(version, "Mine");
        } else {
            workspace.openSaved(version);
            EXPECT_TRUE(workspace.scene() == scene);
        }
        workspace.followOthers();
    }

    std::mt19937 random_;
    const ScratchFolder folder_;
    std::array<std::unique_ptr<Window>, 2> windows_;
    bool dying_ = false;

    Tag lastTag_ = 0;
    std::set<Tag> wanted_, shown_;
    std::vector<std::pair<Tag, Tag>> interrupted_;
    std::map<Tag, Tag> parents_;
    std::map<Tag, std::string> notebooks_, handedIn_;
};

TEST(Work, IsNeverLostOrMixedWhateverHappens) {
    const char* wanted = std::getenv("GLASSBOX_WORK_SEEDS");
    const auto seeds = static_cast<unsigned>(wanted ? std::stoul(wanted) : 12);
    std::size_t kept = 0;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        Computer computer(seed);
        for (int event = 0; event < 150; ++event) {
            SCOPED_TRACE(testing::Message() << "event " << event << " of seed " << seed);
            computer.act();
            computer.expectNothingLost();
            if (HasFailure()) return;
        }
        kept += computer.wanted();
    }
    EXPECT_GT(kept, 5 * seeds) << "too little was edited to prove anything";
}

}  // namespace
}  // namespace glassbox
