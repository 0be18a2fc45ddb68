#include "ui/shell/actions.h"

#include <algorithm>

#include <imgui_internal.h>

#include "ui/shell/documents.h"

namespace glassbox::ui {
namespace {

constexpr std::array kZoomSteps{75, 90, 100, 110, 125, 150, 175, 200, 250};

void zoomIn(const Desk& desk) {
    int& zoom = desk.workspace.settings().zoomPercent;
    zoom = *std::upper_bound(kZoomSteps.begin(), kZoomSteps.end() - 1, zoom);
}

void zoomOut(const Desk& desk) {
    int& zoom = desk.workspace.settings().zoomPercent;
    zoom = *(std::lower_bound(kZoomSteps.begin() + 1, kZoomSteps.end(), zoom) - 1);
}

void focusNextPane(const Desk& desk) {
    Screen& screen = desk.screen;
    screen.pane = static_cast<Pane>((static_cast<int>(screen.pane) + 1) % 4);
    screen.focusPane = true;
}

void openNeighbour(const Desk& desk, std::size_t ahead) {
    // The Sandbox follows the last lesson.
    const std::size_t sandbox = desk.workspace.catalog().size();
    const std::optional<StepRef> at = desk.workspace.position();
    const std::size_t to = ((at ? at->lesson : sandbox) + ahead) % (sandbox + 1);
    if (to == sandbox) {
        desk.workspace.openSandbox();
    } else {
        desk.workspace.openLesson(to);
    }
}

void startAfresh(const Desk& desk) {
    desk.workspace.startAfresh();
    desk.screen.notify("The earlier work on this lesson is set aside in File > Your work.");
}

bool isInLesson(const Desk& desk) { return desk.workspace.position().has_value(); }

bool hasHintLeft(const Desk& desk) {
    const std::optional<Exercise>& exercise = desk.workspace.step().exercise;
    return exercise && desk.workspace.work().progress.hints < exercise->hints.size();
}

bool lessonHasExercises(const Desk& desk) {
    return std::ranges::any_of(desk.workspace.lesson().steps,
                               [](const Step& step) { return step.exercise.has_value(); });
}

constexpr ImGuiKeyChord ctrl(ImGuiKey key) {
    return static_cast<ImGuiKeyChord>(key) | ImGuiMod_Ctrl;
}

// clang-format off
constexpr Action kActions[] = {
    {"next", "Reveal, or move on", {ImGuiKey_PageDown},
     [](const Desk& d) { goNext(d.workspace, d.pace()); },
     [](const Desk& d) { return nextMove(d.workspace, d.pace()) != Move::None; }},
    {"back", "Go back", {ImGuiKey_PageUp},
     [](const Desk& d) { goBack(d.workspace, d.pace()); },
     [](const Desk& d) { return previousMove(d.workspace, d.pace()) != Move::None; }},
    {"next_lesson", "Next lesson", {ctrl(ImGuiKey_PageDown)},
     [](const Desk& d) { openNeighbour(d, 1); }},
    {"previous_lesson", "Previous lesson", {ctrl(ImGuiKey_PageUp)},
     [](const Desk& d) { openNeighbour(d, d.workspace.catalog().size()); }},
    // Some remotes start a slide show with Shift+F5.
    {"present", "Present", {ImGuiKey_F5, 0, static_cast<ImGuiKeyChord>(ImGuiKey_F5) | ImGuiMod_Shift},
     [](const Desk& d) { d.screen.presenting = !d.screen.presenting; }},
    {"blank", "Blank the screen", {ImGuiKey_B, ImGuiKey_Period},
     [](const Desk& d) { d.screen.blank = true; },
     [](const Desk& d) { return d.screen.presenting; }},
    {"undo", "Undo", {ctrl(ImGuiKey_Z), ImGuiKey_Z},
     [](const Desk& d) { d.workspace.undo(); },
     [](const Desk& d) { return d.workspace.work().history.canUndo(); }},
    {"redo", "Redo", {ctrl(ImGuiKey_Y), ImGuiKey_Y, ctrl(ImGuiKey_Z) | ImGuiMod_Shift},
     [](const Desk& d) { d.workspace.redo(); },
     [](const Desk& d) { return d.workspace.work().history.canRedo(); }},
    {"reset", "Reset step", {ImGuiKey_R}, [](const Desk& d) { d.workspace.reset(); }},
    {"play", "Play or pause", {ImGuiKey_P},
     [](const Desk& d) { d.workspace.view([](Viewing& v) { v.playing = !v.playing; }); }},
    {"hint", "Hint", {ImGuiKey_H}, [](const Desk& d) { d.workspace.takeHint(); }, hasHintLeft},
    {"show_me", "Show me", {}, [](const Desk& d) { d.workspace.showSolution(); }},
    {"work", "Your work…", {ctrl(ImGuiKey_E)}, [](const Desk& d) { d.screen.showsWork = true; }},
    {"download_work", "Download all your work", {},
     [](const Desk& d) { d.documents.downloadWork(); }},
    {"new_scene", "New scene", {},
     [](const Desk& d) { d.workspace.open(SceneFile{sandboxScene()}); }},
    {"afresh", "Start this lesson afresh", {}, startAfresh, isInLesson},
    {"open", "Open…", {ctrl(ImGuiKey_O)}, [](const Desk& d) { d.documents.askToOpen(); }},
    {"save", "Save scene", {ctrl(ImGuiKey_S)}, [](const Desk& d) { d.documents.save(); }},
    {"save_as", "Save scene as…", {ctrl(ImGuiKey_S) | ImGuiMod_Shift},
     [](const Desk& d) { d.documents.saveAs(); }},
    {"homework", "Save homework…", {},
     [](const Desk& d) { d.documents.askForHomeworkName(); }, lessonHasExercises},
    {"export_png", "Export picture (PNG)…", {}, [](const Desk& d) { d.documents.exportPicture(); }},
    {"export_cpp", "Export C++ program…", {},
     [](const Desk& d) { d.documents.exportAs(Language::Cpp); }},
    {"export_webgl", "Export WebGL2 page…", {},
     [](const Desk& d) { d.documents.exportAs(Language::WebGl); }},
    {"copy_share", "Copy share line", {ctrl(ImGuiKey_L)},
     [](const Desk& d) { d.documents.copyShareLine(); }},
    {"copy_link", "Copy link to this step", {},
     [](const Desk& d) { d.documents.copyStepLink(); }, isInLesson},
    {"to_sandbox", "Copy scene to the Sandbox", {},
     [](const Desk& d) { d.documents.copyToSandbox(); }, isInLesson},
    {"paste_share", "Paste share line or link", {ctrl(ImGuiKey_V)},
     [](const Desk& d) { d.documents.pasteShareLine(); }},
    {"copy_step", "Copy as lesson step", {}, [](const Desk& d) { d.documents.copyAsStep(); }},
    {"zoom_in", "Larger", {ctrl(ImGuiKey_Equal), 0, ctrl(ImGuiKey_KeypadAdd)}, zoomIn},
    {"zoom_out", "Smaller", {ctrl(ImGuiKey_Minus), 0, ctrl(ImGuiKey_KeypadSubtract)}, zoomOut},
    {"zoom_reset", "Normal size and layout", {ctrl(ImGuiKey_0)},
     [](const Desk& d) {
         d.workspace.settings().zoomPercent = 100;
         d.workspace.settings().splits = {};
         d.screen.stage(d.workspace.work());
     }},
    {"dark", "Dark theme", {ctrl(ImGuiKey_D)},
     [](const Desk& d) { d.workspace.settings().dark = !d.workspace.settings().dark; }},
    {"next_pane", "Focus the next pane", {ImGuiKey_F6}, focusNextPane},
    {"keys", "List the keys", {ImGuiKey_F1}, [](const Desk& d) { d.screen.showsKeys = true; }},
};
// clang-format on

ImGuiKey keyOf(ImGuiKeyChord chord) { return static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_); }

/// Keys that mean nothing to a field, and so act even while one is focused.
bool interrupts(ImGuiKeyChord chord) {
    const ImGuiKey key = keyOf(chord);
    if (key == ImGuiKey_PageDown || key == ImGuiKey_PageUp) return true;
    if (key >= ImGuiKey_F1 && key <= ImGuiKey_F12) return true;
    return chord == ctrl(ImGuiKey_S) || chord == ctrl(ImGuiKey_O);
}

bool isLetterKey(ImGuiKeyChord chord) { return chord >= ImGuiKey_A && chord <= ImGuiKey_Z; }

/// A letter that is no command means that the user takes some field to have the keyboard. The
/// rest of their word must not reset the step.
bool isTypingAstray(const ShellContext& context) {
    constexpr double kPauseSeconds = 1.5;
    Screen& screen = context.desk.screen;
    for (ImGuiKeyChord key = ImGuiKey_A; isLetterKey(key); ++key) {
        if (!ImGui::IsKeyChordPressed(key)) continue;
        const auto hasKey = [&](const Action& action) {
            return std::ranges::count(action.keys, key) > 0;
        };
        if (screen.now < screen.astrayUntil || std::ranges::none_of(kActions, hasKey)) {
            screen.astrayUntil = screen.now + kPauseSeconds;
            screen.notify("No field has the keyboard. Click one to type in it.");
        }
    }
    return screen.now < screen.astrayUntil;
}

/// 1 to 4 choose an answer, and with Shift count a hand for it.
void handleChoiceKeys(const ShellContext& context) {
    const StepWork& work = context.desk.workspace.work();
    if (!work.awaitsReveal()) return;
    for (std::size_t i = 0; i < work.step().prediction->choices.size(); ++i) {
        const ImGuiKeyChord key = ImGuiKey_1 + static_cast<int>(i);
        if (ImGui::IsKeyChordPressed(key, ImGuiInputFlags_None, ImGuiKeyOwner_NoOwner)) {
            context.queue.later([i](const Desk& desk) { desk.workspace.choose(i); });
        } else if (ImGui::IsKeyChordPressed(key | ImGuiMod_Shift, ImGuiInputFlags_Repeat)) {
            context.queue.later([i](const Desk& desk) { desk.workspace.countHands(i, 1); });
        }
    }
}

}  // namespace

std::span<const Action> actionList() { return kActions; }

const Action& actionNamed(std::string_view name) {
    return *std::ranges::find(kActions, name, &Action::name);
}

std::string chordName(ImGuiKeyChord chord) {
    std::string name;
    if (chord & ImGuiMod_Ctrl) name += ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd+" : "Ctrl+";
    if (chord & ImGuiMod_Shift) name += "Shift+";
    switch (const ImGuiKey key = keyOf(chord)) {
        case ImGuiKey_Equal: return name + "=";
        case ImGuiKey_Minus: return name + "−";
        case ImGuiKey_Period: return name + "full stop";
        default: return name + ImGui::GetKeyName(key);
    }
}

void handleKeys(const ShellContext& context) {
    if (ImGui::GetTopMostPopupModal()) return;
    // Owning them keeps ImGui from scrolling with the remote's keys.
    const ImGuiID owner = ImGui::GetID("remote");
    ImGui::SetKeyOwner(ImGuiKey_PageDown, owner);
    ImGui::SetKeyOwner(ImGuiKey_PageUp, owner);

    const bool busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    const bool astray = !busy && isTypingAstray(context);
    for (const Action& action : kActions) {
        for (const ImGuiKeyChord chord : action.keys) {
            if (chord == 0 || (busy && !interrupts(chord)) || (astray && isLetterKey(chord)))
                continue;
            if (!ImGui::IsKeyChordPressed(chord) || !action.enabled(context.desk)) continue;
            ImGui::ClearActiveID();
            ImGui::ClosePopupsExceptModals();
            // A resting pointer would raise tooltips over whatever comes to lie under it.
            ImGui::GetCurrentContext()->NavHighlightItemUnderNav = true;
            context.queue.later(action.run);
        }
    }
    if (!busy) handleChoiceKeys(context);
}

void actionButton(const ShellContext& context, std::string_view name, std::string_view text,
                  ButtonOptions options) {
    const Action& action = actionNamed(name);
    const std::string tip =
        action.keys[0] != 0 ? action.label + (" (" + chordName(action.keys[0]) + ")") : "";
    options.enabled = action.enabled(context.desk);
    options.tip = tip;
    if (button(context, "action." + std::string(name), text, options)) {
        context.queue.later(action.run);
    }
}

void actionMenuItem(const ShellContext& context, std::string_view name, bool ticked) {
    const Action& action = actionNamed(name);
    const std::string keys = action.keys[0] != 0 ? chordName(action.keys[0]) : "";
    if (ImGui::MenuItem(action.label, keys.c_str(), ticked, action.enabled(context.desk))) {
        context.queue.later(action.run);
    }
    context.fields.add("action." + std::string(name));
}

}  // namespace glassbox::ui
