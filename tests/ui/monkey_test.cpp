#include <array>
#include <cstdlib>
#include <random>

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "format/scene_file.h"
#include "ui/ui_driver.h"

// GLASSBOX_MONKEY_EVENTS and GLASSBOX_MONKEY_SEED make a longer or a different run.

namespace glassbox::ui {
namespace {

unsigned numberFromEnvironment(const char* variable, unsigned usual) {
    const char* text = std::getenv(variable);
    return text ? static_cast<unsigned>(std::stoul(text)) : usual;
}

/// Random input, most of it aimed at controls so that it gets somewhere.
class Monkey {
public:
    Monkey(UiDriver& ui, unsigned seed) : ui_(ui), random_(seed) {}

    void act() {
        ImGuiIO& io = ImGui::GetIO();
        const unsigned roll = below(100);
        if (roll < 45) {
            pointSomewhere();
            button(below(20) == 0 ? ImGuiMouseButton_Right : ImGuiMouseButton_Left, true);
            if (below(3) == 0) wander();
            // Now and then the button stays down while other things happen.
            if (below(12) != 0) releaseButtons();
        } else if (roll < 55) {
            wander();
        } else if (roll < 60) {
            io.AddMouseWheelEvent(0, between(-4, 4));
        } else if (roll < 84) {
            pressKey();
        } else if (roll < 98) {
            io.AddInputCharactersUTF8(oneOf(kTexts));
            if (below(2) == 0) tap(ImGuiKey_Enter);
        } else if (roll < 99) {
            ui_.resize(oneOf(kSizes));
        } else {
            ui_.wait(0.5);
        }
        do {
            ui_.frames();
        } while (!ImGui::GetCurrentContext()->InputEventsQueue.empty());
    }

    void releaseButtons() {
        button(ImGuiMouseButton_Left, false);
        button(ImGuiMouseButton_Right, false);
    }

private:
    static constexpr std::array kTexts{
        "0",   "1",   "3",  "-1", "-4", "7",  "24", "256", "0.5", "1e38",    "2000000000",
        "nan", "inf", "%s", "##", ";",  "\"", "é→", "{",   "/*",  "for(;;);"};
    static constexpr std::array kSizes{Size{1280, 720}, Size{1280, 720}, Size{1920, 1080},
                                       Size{1024, 768}, Size{400, 700},  Size{40, 30}};
    static constexpr auto kKeys = std::to_array<ImGuiKeyChord>({ImGuiKey_PageDown,
                                                                ImGuiKey_PageDown,
                                                                ImGuiKey_PageDown,
                                                                ImGuiKey_PageUp,
                                                                ImGuiKey_Escape,
                                                                ImGuiKey_Escape,
                                                                ImGuiKey_Enter,
                                                                ImGuiKey_Space,
                                                                ImGuiKey_Tab,
                                                                withShift(ImGuiKey_Tab),
                                                                ImGuiKey_LeftArrow,
                                                                ImGuiKey_RightArrow,
                                                                ImGuiKey_UpArrow,
                                                                ImGuiKey_DownArrow,
                                                                ImGuiKey_Backspace,
                                                                ImGuiKey_Delete,
                                                                ImGuiKey_Home,
                                                                ImGuiKey_F1,
                                                                ImGuiKey_F5,
                                                                ImGuiKey_F6,
                                                                ImGuiKey_B,
                                                                ImGuiKey_H,
                                                                ImGuiKey_P,
                                                                ImGuiKey_R,
                                                                ImGuiKey_Y,
                                                                ImGuiKey_Z,
                                                                ImGuiKey_2,
                                                                withShift(ImGuiKey_3),
                                                                withCtrl(ImGuiKey_A),
                                                                withCtrl(ImGuiKey_C),
                                                                withCtrl(ImGuiKey_V),
                                                                withCtrl(ImGuiKey_L),
                                                                withCtrl(ImGuiKey_S),
                                                                withCtrl(ImGuiKey_Z),
                                                                withCtrl(ImGuiKey_D),
                                                                withCtrl(ImGuiKey_0),
                                                                withCtrl(ImGuiKey_Equal),
                                                                withCtrl(ImGuiKey_Minus),
                                                                withCtrl(ImGuiKey_PageDown)});

    // The standard distributions differ between libraries, and a seed must mean one run.
    unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1000)) / 1000;
    }
    template <class Items>
    typename Items::value_type oneOf(const Items& items) {
        return items[below(items.size())];
    }

    void pointSomewhere() {
        Rect box{{0, 0}, ImGui::GetIO().DisplaySize};
        std::vector<Rect> controls;
        for (const Control& control : ui_.shell().fields().controls()) {
            const bool inPopup =
                ImGui::FindWindowByID(control.window)->RootWindow->Flags & ImGuiWindowFlags_Popup;
            const bool reachable = inPopup || ImGui::GetCurrentContext()->OpenPopupStack.empty();
            if (reachable && !control.visible.empty()) controls.push_back(control.visible);
        }
        if (!controls.empty() && below(8) != 0) box = oneOf(controls);
        const float x = between(box.min.x, box.max.x);
        pointer_ = {x, between(box.min.y, box.max.y)};
        ImGui::GetIO().AddMousePosEvent(pointer_.x, pointer_.y);
        ui_.frames();
    }

    void wander() {
        const float reach = below(6) == 0 ? 1500 : 60;
        pointer_.x += between(-reach, reach);
        pointer_.y += between(-reach, reach);
        ImGui::GetIO().AddMousePosEvent(pointer_.x, pointer_.y);
    }

    static void button(ImGuiMouseButton which, bool down) {
        ImGui::GetIO().AddMouseButtonEvent(which, down);
    }

    static void tap(ImGuiKeyChord chord) {
        ImGuiIO& io = ImGui::GetIO();
        const auto key = static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_);
        io.AddKeyEvent(ImGuiMod_Ctrl, (chord & ImGuiMod_Ctrl) != 0);
        io.AddKeyEvent(ImGuiMod_Shift, (chord & ImGuiMod_Shift) != 0);
        for (const bool down : {true, false}) io.AddKeyEvent(key, down);
        for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift})
            io.AddKeyEvent(modifier, false);
    }

    void pressKey() { tap(oneOf(kKeys)); }

    UiDriver& ui_;
    std::mt19937 random_;
    ImVec2 pointer_;
};

/// The driver throws on a GL error, and a failed ImGui assertion ends the test.
TEST(Monkey, BreaksNothingAndUndoingEverythingRestoresEveryStep) {
    const unsigned events = numberFromEnvironment("GLASSBOX_MONKEY_EVENTS", 3000);
    const unsigned seed = numberFromEnvironment("GLASSBOX_MONKEY_SEED", 1);
    UiDriver ui("square:4");
    Workspace& workspace = ui.workspace();
    Monkey monkey(ui, seed);
    std::map<std::string, std::optional<StepRef>> visited;
    for (unsigned event = 0; event < events; ++event) {
        ASSERT_NO_THROW(monkey.act()) << "event " << event << " of seed " << seed;
        visited[workspace.lesson().id + ":" + workspace.step().id] = workspace.position();
        const ImGuiContext& imgui = *ImGui::GetCurrentContext();
        ASSERT_EQ(imgui.DebugDrawIdConflictsId, 0U)
            << "event " << event << ": two controls share an id in "
            << (imgui.HoveredWindow ? imgui.HoveredWindow->Name : "");
        if (event % 50 == 0) ui.screenshot();
        // The monkey is here to find faults, not to wait for a hundred thousand objects.
        if (itemCount(ui.scene()) > 2000) {
            workspace.change([](Scene& scene) { scene.crowd->count = 50; });
        }
    }
    EXPECT_EQ(workspace.autosave().failure(), "");

    std::size_t undone = 0;
    for (const auto& [key, position] : visited) {
        if (position) {
            workspace.openStep(*position);
        } else {
            workspace.openSandbox();
        }
        for (; workspace.work().history.canUndo(); ++undone) workspace.undo();
        EXPECT_EQ(ui.scene(), workspace.step().scene) << key;
    }
    EXPECT_GT(undone, 5U) << "the monkey edited too little to prove anything";

    // All that was saved on the way must read back.
    for (const auto& [name, text] : ui.host().own.texts) {
        if (name.starts_with("work/") && !bodyOf(text).empty()) {
            EXPECT_NO_THROW(parseScene(text, name));
        }
    }
}

}  // namespace
}  // namespace glassbox::ui
