#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/panel_list.h"
#include "workspace/step_work.h"

namespace glassbox::ui {

enum class Pane : std::uint8_t { Lesson, Centre, Editors, Inspectors };

/// What the presenter's menu lists.
enum class MenuPage : std::uint8_t { Main, Panels, Lessons, File };

/// The tab, among the inspectors, that holds a prediction's choices.
inline constexpr std::string_view kQuestionTab = "question";

/// The ids of the panels that the step asks for, the first of which it opens.
std::vector<std::string_view> stagedPanels(const Step& step, Place place);

bool questionCoversPicture(const StepWork& work);

/// What the shell is showing. None of it is saved.
struct Screen {
    static constexpr int kSeekingFrames = 4;

    bool presenting = false;
    bool blank = false;
    /// The ids of the open tabs; empty where the pane is folded away.
    std::string editor, inspector;
    bool inspectorsBeside = false;      ///< The picture, and not under it.
    Place preferred = Place::Editors;   ///< Of those two, where only one fits.
    std::array<std::string, 2> onShow;  ///< Those of them that there was room for.
    /// The one pane on show where there is no room for more, and the one that F6 went to last.
    Pane pane = Pane::Lesson;
    bool focusPane = false;

    Field spotlight;  ///< The step's, or at a stop of its walk the field that the stop changes.
    Field revealed;   ///< Outlined until `revealedUntil`.
    double revealedUntil = 0;
    Field sought;  ///< The field whose control is being brought into view.
    int seekingFrames = 0;

    std::string notice;
    double noticeUntil = 0;
    bool noticeHeld = false;  ///< The browser has yet to say whether it is true.
    /// Each stays in a dialog until it has been read.
    std::vector<std::string> messages;
    MenuPage menuPage = MenuPage::Main;
    bool showsKeys = false, showsWork = false;
    std::optional<std::string> homeworkName;  ///< While it is being asked for.
    bool asksToOverwrite = false;

    double astrayUntil = 0;  ///< Until then, letters are not commands.
    double now = 0;

    /// Opens the tabs that the step asks for.
    void stage(const StepWork& work);
    /// Opens or closes the question's tab as the prediction is asked or revealed.
    void stageQuestion(const StepWork& work);
    /// Moves the spotlight to where the step's series of edits has got.
    void stageStop(const StepWork& work);
    void open(std::string_view panel);
    void fold(Place place);
    void reveal(const Field& field);
    void seek(const Field& field);
    void notify(std::string message);
    /// Gives the next control the keyboard, if F6 has just gone to its pane.
    void offerFocus(Pane here);
    std::string& openTab(Place place) { return place == Place::Editors ? editor : inspector; }
};

}  // namespace glassbox::ui
