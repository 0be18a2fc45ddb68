#include "ui/shell/screen.h"

#include <algorithm>
#include <utility>

#include <imgui_internal.h>

namespace glassbox::ui {
namespace {

std::string_view firstStaged(const Step& step, Place place) {
    const std::vector<std::string_view> ids = stagedPanels(step, place);
    return ids.empty() ? std::string_view() : ids.front();
}

}  // namespace

std::vector<std::string_view> stagedPanels(const Step& step, Place place) {
    std::vector<std::string_view> ids;
    if (place == Place::Editors) {
        for (const Editor editor : step.staging.editors) ids.push_back(nameOf(editor));
    } else {
        for (const Inspector inspector : step.staging.inspectors) ids.push_back(nameOf(inspector));
    }
    return ids;
}

bool questionCoversPicture(const StepWork& work) {
    return work.awaitsReveal() && work.step().prediction->hidesPicture;
}

void Screen::stage(const StepWork& work) {
    editor = work.paused() ? "shaders" : firstStaged(work.step(), Place::Editors);
    revealed.clear();
    stageQuestion(work);
}

void Screen::stageQuestion(const StepWork& work) {
    const Step& step = work.step();
    const std::string_view staged = firstStaged(step, Place::Inspectors);
    inspector = !work.awaitsReveal() ? staged : questionCoversPicture(work) ? "" : kQuestionTab;
    // The choices stand where the step's own inspector will, so that the reveal moves nothing.
    inspectorsBeside = !inspector.empty() && !isWidePanel(staged);
    stageStop(work);
}

void Screen::stageStop(const StepWork& work) {
    const Step& step = work.step();
    spotlight = step.staging.spotlight;
    if (work.stop > 0 && !spotlight.empty()) {
        const std::vector<Field> changed = differingFields(step.scene, work.stagedScene());
        const auto isLit = [&](const Field& field) { return isWithin(field, spotlight); };
        if (!changed.empty() && std::ranges::none_of(changed, isLit)) spotlight = changed.front();
    }
    const bool watching = step.prediction || work.stop > 0;
    const bool edits = step.exercise || (!spotlight.empty() && !watching) || work.paused();
    preferred = edits && !work.awaitsReveal() ? Place::Editors : Place::Inspectors;
    seek(spotlight);
}

void Screen::fold(Place place) {
    openTab(place).clear();
    inspectorsBeside &= !inspector.empty();
}

void Screen::open(std::string_view panel) {
    const PanelInfo* info = findPanel(panel);
    const Place place = info ? info->place : Place::Inspectors;
    if (place == Place::Centre) {
        pane = Pane::Centre;
    } else if (info || panel == kQuestionTab) {
        if (place == Place::Inspectors && inspector.empty()) inspectorsBeside = !isWidePanel(panel);
        openTab(place) = panel;
        preferred = place;
        pane = place == Place::Editors ? Pane::Editors : Pane::Inspectors;
    }
}

void Screen::reveal(const Field& field) {
    constexpr double kOutlineSeconds = 4;
    open(panelHolding(field));
    seek(field);
    revealed = field;
    revealedUntil = now + kOutlineSeconds;
}

void Screen::seek(const Field& field) {
    sought = field;
    // A panel that has just opened takes a frame or two to find its size.
    seekingFrames = field.empty() ? 0 : kSeekingFrames;
}

void Screen::offerFocus(Pane here) {
    if (pane != here || !std::exchange(focusPane, false)) return;
    // The control that has the focus would take it back if it is drawn later in the frame.
    ImGui::GetCurrentContext()->NavId = 0;
    ImGui::SetNavCursorVisible(true);
    ImGui::SetKeyboardFocusHere();
}

void Screen::notify(std::string message) {
    constexpr double kLettersReadPerSecond = 20;
    noticeUntil = now + 2 + static_cast<double>(message.size()) / kLettersReadPerSecond;
    notice = std::move(message);
}

}  // namespace glassbox::ui
