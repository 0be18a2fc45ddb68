#include "ui/shell/lesson_pane.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "ui/shell/actions.h"
#include "ui/shell/frames.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/work_cards.h"
#include "ui/widgets/scroll_fade.h"

namespace glassbox::ui {
namespace {

void queueStep(const ShellContext& context, std::size_t step) {
    context.queue.later([step](const Desk& desk) {
        if (const auto at = desk.workspace.position()) desk.workspace.openStep({at->lesson, step});
    });
}

/// A dot for a step, a square for one with an exercise, and a tick once that is passed.
void drawStepDot(const ShellContext& context, std::size_t index, float pitch) {
    Workspace& workspace = context.desk.workspace;
    const Step& step = workspace.lesson().steps[index];
    const Palette& colours = context.theme.colours();
    const std::string name = fmt::format("lesson.step.{}", index + 1);
    ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(name.c_str(), {pitch, ImGui::GetFrameHeight()})) {
        queueStep(context, index);
    }
    context.fields.add(name);
    if (ImGui::IsItemHovered()) tooltip(context, fmt::format("{}. {}", index + 1, step.title));

    const std::size_t open = workspace.work().index;
    const ImVec2 centre = lastItemRect().centre();
    const float radius =
        std::min(context.theme.px(4.5F), pitch * 0.32F) * (index == open ? 1.3F : 1);
    const ImVec2 min(centre.x - radius, centre.y - radius),
        max(centre.x + radius, centre.y + radius);
    const float rounding = step.exercise ? radius / 4 : radius;
    const ImU32 ink = index == open || ImGui::IsItemHovered() ? colours.accent : colours.muted;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (workspace.hasPassed(step)) {
        drawIcon(list, Icon::Check, centre, radius * 2.8F,
                 index == open ? colours.accent : colours.success.ink);
    } else if (index == open || (index < open && !step.exercise)) {
        list.AddRectFilled(min, max, ink, rounding);
    } else {
        list.AddRect(min, max, ink, rounding, 0, context.theme.px(1.2F));
    }
}

/// "Step 4 of 9", which opens the list of steps, and their dots if there is room.
void drawStepLine(const ShellContext& context, float room) {
    Workspace& workspace = context.desk.workspace;
    const std::vector<Step>& steps = workspace.lesson().steps;
    const std::size_t open = workspace.work().index;
    const auto textFor = [&](std::size_t number) {
        return fmt::format("{}{} of {}", context.presenting ? "" : "Step ", number, steps.size());
    };
    const std::string text = textFor(open + 1);
    const ButtonOptions options{.kind = ButtonKind::Quiet, .compact = true, .tip = "All the steps"};
    // Its text, not its unseen frame, lines up with the title.
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() - context.theme.px(8));
    if (beginMenuButton(context, "menu.steps", text, options)) {
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const std::string title = fmt::format("{}. {}{}", i + 1, steps[i].title,
                                                  workspace.hasPassed(steps[i]) ? " (passed)" : "");
            if (menuItem(context, fmt::format("menu.step.{}", i + 1), title, i == open)) {
                queueStep(context, i);
            }
        }
        ImGui::EndPopup();
    }
    // The dots keep their places as the number grows.
    const float widest = buttonWidth(context, textFor(steps.size() < 10 ? 8 : 10), options) + 1;
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(widest - buttonWidth(context, text, options), 0.0F), 0});
    room += context.theme.px(8) - widest;
    if (context.presenting && drawStagedPanelSwitches(context, room)) return;
    const float pitch = std::min(context.theme.px(17), room / static_cast<float>(steps.size()));
    if (pitch < context.theme.px(9)) return;
    for (std::size_t i = 0; i < steps.size(); ++i) drawStepDot(context, i, pitch);
}

std::string_view nextButtonText(const Desk& desk) {
    const Move move = nextMove(desk.workspace, desk.pace());
    return move == Move::Reveal ? "Reveal" : move == Move::Lesson ? "Next lesson →" : "Next →";
}

void drawLessonHeader(const ShellContext& context, bool compact) {
    const bool inLesson = context.desk.workspace.position().has_value();
    const float side = ImGui::GetFrameHeight(), gap = ImGui::GetStyle().ItemSpacing.x;
    const float buttons =
        (compact && inLesson ? 2 * (side + gap) : 0) + (context.presenting ? side : 0);
    if (inLesson) {
        drawStepLine(context, ImGui::GetContentRegionAvail().x - buttons - gap);
    } else {
        const float room = ImGui::GetContentRegionAvail().x - buttons - gap;
        ImGui::Dummy({0, side});
        if (context.presenting) drawStagedPanelSwitches(context, room);
    }
    if (buttons == 0) return;
    alignRightIfFits(buttons - (context.presenting ? 0 : gap));
    if (compact && inLesson) {
        actionButton(context, "back", {}, {.icon = Icon::ChevronLeft});
        ImGui::SameLine();
        actionButton(context, "next", {},
                     {.kind = ButtonKind::Primary, .icon = Icon::ChevronRight});
        if (context.presenting) ImGui::SameLine();
    }
    if (context.presenting) drawPresenterMenu(context);
}

void drawLessonFooter(const ShellContext& context) {
    const bool atEnd = nextMove(context.desk.workspace, context.desk.pace()) == Move::None;
    const std::string_view next = atEnd ? "Sandbox →" : nextButtonText(context.desk);
    actionButton(context, "back", "← Back");
    alignRightIfFits(buttonWidth(context, next));
    actionButton(context, atEnd ? "next_lesson" : "next", next, {.kind = ButtonKind::Primary});
}

}  // namespace

void LessonPane::forget() {
    cards_.forget();
    fresh_ = true;
}

void LessonPane::drawBody(const ShellContext& context, bool compact) {
    const StepWork& work = context.desk.workspace.work();
    const Step& step = work.step();
    drawWorkCards(context);
    {
        const FontScope font(context.theme, Font::Bold, compact ? 1.25F : kHeadingText);
        paragraph(work.slot.inSandbox() && !work.title.empty() ? work.title : step.title);
        context.fields.add("lesson.title");
    }
    if (!compact) ImGui::Dummy(context.theme.px(0, 2));

    // On a projector each new card takes the place of what the class has already read.
    const bool revealed = step.prediction && work.progress.revealed;
    const bool onlyNewest = context.presenting;
    if (!onlyNewest ||
        (!revealed && work.stop == 0 && (!step.exercise || work.progress.hints == 0))) {
        cards_.prose().draw(context, step.text, {.size = compact ? 1 : 1.06F});
        context.fields.add("lesson.text");
        if (!compact) ImGui::Spacing();
    }
    if (!context.desk.workspace.position() && !compact) {
        actionButton(context, "open", "Open…");
        actionButton(context, "save", "Save", {.flows = true});
        actionButton(context, "copy_share", "Share", {.flows = true});
        actionButton(context, "work", "Your work", {.flows = true});
        actionButton(context, "new_scene", "New scene", {.flows = true});
    }
    if (step.prediction && (!onlyNewest || work.stop == 0)) cards_.drawPrediction(context);
    if (work.awaitsReveal()) return;
    if (step.walk.kind != Walk::Kind::None) cards_.drawWalk(context);
    if (step.exercise) cards_.drawExercise(context);
}

void LessonPane::draw(const ShellContext& context, Rect rect, bool compact) {
    const Theme& theme = context.theme;
    const StepWork& work = context.desk.workspace.work();
    const bool inLesson = context.desk.workspace.position().has_value();
    const float margin = std::round(theme.px(compact ? 12 : 18)), side = ImGui::GetFrameHeight();
    const float headPadding = std::round(theme.px(compact ? 5 : 10));
    const float header = inLesson || context.presenting ? side + headPadding + 2 : margin;
    const float footer = inLesson && !compact ? side + 2 * std::round(theme.px(11)) : 0;
    {
        const PaneScope pane("lesson.header", {rect.min, {rect.max.x, rect.min.y + header}},
                             {margin, headPadding}, kUnscrolled);
        context.desk.screen.offerFocus(Pane::Lesson);
        if (inLesson || context.presenting) drawLessonHeader(context, compact);
    }
    {
        const PaneScope pane("lesson.body",
                             {{rect.min.x, rect.min.y + header}, {rect.max.x, rect.max.y - footer}},
                             {margin, theme.px(2)});
        drawBody(context, compact);
        remindOfEviction(context, !compact);
        const float wanted = std::ceil(header + ImGui::GetCursorPosY() + theme.px(3) + footer);
        if (std::exchange(wantedHeight_, wanted) != wanted) context.edits.requestFrame();

        const std::size_t news = work.progress.hints + work.stop +
                                 (work.progress.revealed ? 100 : 0) +
                                 (work.progress.passed ? 200 : 0);
        if (std::exchange(fresh_, false)) {
            ImGui::SetScrollY(0);
            scrollFrames_ = 0;
        } else if (news > news_) {
            scrollFrames_ = 3;
        }
        news_ = news;
        if (scrollFrames_ > 0) {
            --scrollFrames_;
            ImGui::SetScrollHereY(1);
            context.edits.requestFrame();
        }
        fadeScrolledEdges(theme);
    }
    if (footer > 0) {
        const PaneScope pane("lesson.footer", {{rect.min.x, rect.max.y - footer}, rect.max},
                             {margin, (footer - side) / 2}, kUnscrolled);
        drawLessonFooter(context);
    }
}

}  // namespace glassbox::ui
