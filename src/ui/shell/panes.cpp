#include "ui/shell/panes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "ui/shell/dock_tabs.h"
#include "ui/shell/frames.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/work_cards.h"

namespace glassbox::ui {
namespace {

constexpr float kMargin = 12;

void drawSplitters(const ShellContext& context, Columns columns, const PaneNeeds& needs,
                   const Arrangement& panes) {
    Splits& splits = context.desk.workspace.settings().splits;
    const Rect room = needs.room;
    const auto share = [](float length, float whole) {
        return std::clamp(length / whole, 0.01F, 0.99F);
    };
    const auto topOf = [](Rect pane) { return ImVec2(pane.max.x, pane.min.y); };
    const Rect &centre = panes.centre, &editors = panes.editors, &inspectors = panes.inspectors;
    const float bottom = columns == Columns::Two ? centre.max.y : room.max.y;
    if (const auto x =
            splitter(context, "splitter.lesson", centre.min, {centre.min.x, bottom}, true)) {
        (columns == Columns::Two ? splits.column : splits.lesson) =
            share(*x - room.min.x, room.width());
    }
    if (columns == Columns::Two) {
        for (const Rect& dock : {editors, inspectors}) {
            const bool underFindings =
                !panes.findings.empty() && dock.min.y == panes.findings.max.y;
            if (!dock.empty() && !underFindings)
                splitter(context, "", dock.min, topOf(dock), false);
        }
        return;
    }
    if (const auto y =
            splitter(context, "splitter.inspectors", inspectors.min, topOf(inspectors),
                     needs.inspectors.open && (needs.editors.open || !needs.inspectorsBeside))) {
        splits.inspectors = share(room.max.y - *y, room.height());
    }
    if (const auto x = splitter(context, "splitter.editors", editors.min, centre.max,
                                needs.editors.open || needs.inspectorsBeside)) {
        splits.editors = share(room.max.x - *x, room.width());
    }
}

}  // namespace

void Panes::stage(const Desk& desk) {
    lesson_.forget();
    panels_.forget();
    kept_ = {};
    desk.screen.stage(desk.workspace.work());
    const bool inLesson = desk.workspace.position().has_value();
    desk.screen.pane = inLesson ? Pane::Lesson : Pane::Centre;
    if (!inLesson) desk.screen.preferred = Place::Editors;
}

void Panes::drawCentre(const ShellContext& context, Rect rect) {
    const StepWork& work = context.desk.workspace.work();
    if (work.paused()) {
        const PaneScope pane("paused", rect, context.theme.px(24, 24));
        drawPausedNotice(context);
    } else {
        panels_.draw(context, std::string(questionCoversPicture(work) ? kQuestionTab : "picture"),
                     rect);
    }
}

void Panes::drawDock(const ShellContext& context, Place place, Rect rect, Columns columns) {
    if (rect.empty()) return;
    const bool squeezedOut = rect.height() <= tabRowHeight(context) + 1;
    const std::string open = squeezedOut ? "" : context.desk.screen.openTab(place);
    if (!context.presenting) {
        const float bottom = rect.min.y + tabRowHeight(context);
        const bool folds = columns != Columns::One && !open.empty();
        drawDockTabs(
            context, place, open, {rect.min, {rect.max.x, bottom}},
            {.fold = folds, .move = folds && columns == Columns::Three && place != Place::Editors});
        rect.min.y = bottom;
    }
    if (!open.empty()) panels_.draw(context, open, rect);
}

PaneNeeds Panes::needsOf(const ShellContext& context, Columns columns, Rect room) {
    constexpr float kFewRows = 92, kWorkingRows = 140, kSomeList = 194;
    const Screen& screen = context.desk.screen;
    const float unit = context.theme.px(1);

    DockNeeds editors{.open = !screen.editor.empty(),
                      .wanted = panels_.wantedHeight(screen.editor)};
    DockNeeds inspectors{.open = !screen.inspector.empty(),
                         .wanted = panels_.wantedHeight(screen.inspector)};
    const bool working = context.desk.workspace.step().exercise.has_value();
    editors.least = std::min(editors.wanted, (working ? kWorkingRows : kFewRows) * unit);
    inspectors.least = kSomeList * unit;
    // Nobody scrolls on a projector: a panel is worth its room only whole or at its spotlight.
    const bool spotlit = !screen.sought.empty() && panelHolding(screen.sought) == screen.editor;
    if (context.presenting && !spotlit) editors.least = editors.wanted;
    if (inspectors.wanted > 0) {
        const bool whole = context.presenting || screen.inspector == kQuestionTab;
        inspectors.least =
            std::min(inspectors.wanted, whole ? room.height() / 2 : inspectors.least);
    }
    // One that has yet to be measured gets all that there is.
    if (editors.wanted == 0) editors.wanted = room.height();
    const PanelInfo* info = findPanel(screen.inspector);

    // With no tabs to keep in their place, each panel goes where it reads best.
    const bool beside = context.presenting ? !isWidePanel(screen.inspector)
                                           : columns == Columns::Two || screen.inspectorsBeside;
    return {
        .room = room,
        .unit = unit,
        .folded = context.presenting ? 0 : tabRowHeight(context),
        .lessonHeight = lesson_.wantedHeight(),
        .keptHeight = kept_.roomHeight == room.height() && kept_.unit == unit ? kept_.height : 0,
        .findingsHeight = context.presenting && !beside
                              ? findings_.heightAcross(context, room.width() - 2 * kMargin * unit)
                              : 0,
        .editors = editors,
        .inspectors = inspectors,
        .inspectorsBeside = beside,
        .inspectorsLarge = info && info->shape == Shape::Large,
        .prefersEditors = screen.preferred == Place::Editors,
        .splits = context.desk.workspace.settings().splits};
}

void Panes::drawSideBySide(const ShellContext& context, Columns columns, Rect room) {
    Screen& screen = context.desk.screen;
    const PaneNeeds needs = needsOf(context, columns, room);
    const Arrangement panes = arrange(columns, needs);
    // Tabs that came down again would leave the pointer that is going along them.
    if (columns != Columns::Three || needs.inspectorsBeside || !needs.inspectors.open) {
        kept_ = {};
    } else if (needs.inspectors.wanted > 0 || !isWidePanel(screen.inspector)) {
        kept_ = {panes.inspectors.height(), room.height(), needs.unit};
    }
    screen.onShow = {panes.editors.height() > needs.folded ? screen.editor : "",
                     panes.inspectors.height() > needs.folded ? screen.inspector : ""};
    // What was sought may have slid out of sight as the panes settled or the text above it grew.
    if (std::exchange(editorsHeight_, panes.editors.height()) != panes.editors.height() &&
        (columns == Columns::Two || screen.seekingFrames > 0)) {
        screen.seekingFrames = std::max(screen.seekingFrames, screen.sought.empty() ? 0 : 3);
    }
    drawSplitters(context, columns, needs, panes);
    lesson_.draw(context, panes.lesson, columns == Columns::Two);
    ShellContext ofPicture = context;
    ofPicture.findingsApart = !panes.findings.empty();
    drawCentre(ofPicture, panes.centre);
    if (ofPicture.findingsApart) {
        const PaneScope pane("findings", panes.findings, {}, kUnscrolled);
        const Rect box = panes.findings;
        const float margin = context.theme.px(kMargin);
        findings_.draw(context, {{box.min.x + margin, box.min.y},
                                 {box.max.x - margin, box.max.y - std::round(margin / 3)}});
    }
    if (columns == Columns::Three && !needs.editors.open && !needs.inspectorsBeside) {
        drawEditorRail(context, panes.editors);
    } else {
        drawDock(context, Place::Editors, panes.editors, columns);
    }
    drawDock(context, Place::Inspectors, panes.inspectors, columns);
}

void Panes::drawOneAtATime(const ShellContext& context, Rect room) {
    Screen& screen = context.desk.screen;
    const float bottom = room.min.y + tabRowHeight(context);
    {
        const PaneScope row("pages", {room.min, {room.max.x, bottom}}, context.theme.px(7, 4),
                            kUnscrolled);
        std::array<Tab, 4> tabs{Tab{"page.lesson", "Lesson"}, Tab{"page.picture", "Picture"},
                                Tab{"page.editors", "Edit"}, Tab{"page.inspectors", "Inspect"}};
        tabs.at(static_cast<std::size_t>(screen.pane)).open = true;
        if (const auto clicked = tabRow(context, "pages", tabs, ImGui::GetContentRegionAvail().x)) {
            screen.pane = static_cast<Pane>(*clicked);
        }
    }
    splitter(context, "splitter.pages", {room.min.x, bottom}, {room.max.x, bottom}, false);
    room.min.y = bottom;
    if (screen.pane == Pane::Lesson) {
        lesson_.draw(context, room, true);
    } else if (screen.pane == Pane::Centre) {
        drawCentre(context, room);
    } else {
        const Place place = screen.pane == Pane::Editors ? Place::Editors : Place::Inspectors;
        std::string& open = screen.openTab(place);
        if (open.empty()) open = std::ranges::find(panelList(), place, &PanelInfo::place)->id;
        drawDock(context, place, room, Columns::One);
    }
}

void Panes::draw(const ShellContext& context) {
    panels_.beginFrame();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float unit = context.theme.px(1);
    Columns columns = columnsFor({display.x / unit, display.y / unit});
    if (context.presenting) columns = std::min(columns, Columns::Two);

    Rect room{{0, 0}, display};
    if (!context.presenting) {
        room.min.y = topBarHeight(context);
        drawTopBar(context, {{0, 0}, {display.x, room.min.y}});
        splitter(context, "splitter.top", {0, room.min.y}, {display.x, room.min.y}, false);
    }
    if (columns == Columns::One) {
        drawOneAtATime(context, room);
    } else {
        drawSideBySide(context, columns, room);
    }
}

}  // namespace glassbox::ui
