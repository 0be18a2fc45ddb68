#include "ui/shell/step_cards.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ui/shell/actions.h"
#include "ui/shell/frames.h"
#include "ui/shell/question_pane.h"

namespace glassbox::ui {
namespace {

constexpr float kOutcomeWidth = 104;

/// A tick, or an empty circle, before a check's label.
void checkLine(const Ui& ui, const CheckResult& result, bool oneLine) {
    const bool passed = result.passed;
    const FontScope font(ui.theme, Font::Text, kSmallText);
    const Palette& colours = ui.theme.colours();
    const float side = ImGui::GetFontSize();
    ImGui::Dummy({side * 0.8F, side});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (passed) {
        drawIcon(list, Icon::Check, lastItemRect().centre(), side * 0.85F, colours.success.ink);
    } else {
        list.AddCircle(lastItemRect().centre(), side * 0.3F, colours.muted, 0, ui.theme.px(1.2F));
    }
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::BeginGroup();
    paragraph(result.label);
    const std::string detail = "Not yet: " + result.detail;
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const bool fitsBeside = textWidth(result.label + detail) + spacing < room;
    if (!passed && !result.detail.empty() && (fitsBeside || !oneLine)) {
        if (fitsBeside) {
            ImGui::SameLine();
        } else {
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
        }
        paragraph(detail, colours.muted);
    }
    ImGui::EndGroup();
}

/// On a projector, above more than a brief editor or an inspector, only their buttons have room.
bool hasRoomForOutcomes(const ShellContext& context) {
    const Screen& screen = context.desk.screen;
    return !context.presenting || screen.editor.empty() ||
           (screen.inspector.empty() && context.viewing.overlays.brief);
}

/// While presenting, at the right of the line before.
void drawHelpButtons(const ShellContext& context) {
    const StepWork& work = context.desk.workspace.work();
    const std::string_view hint = work.progress.hints == 0 ? "Hint" : "Another hint";
    if (context.presenting) {
        alignRightIfFits(buttonWidth(context, hint) + ImGui::GetStyle().ItemSpacing.x +
                         buttonWidth(context, "Show me"));
    }
    if (!work.step().exercise->hints.empty()) {
        actionButton(context, "hint", hint);
        ImGui::SameLine();
    }
    actionButton(context, "show_me", "Show me");
}

std::string tallyLine(const StepWork& work) {
    std::vector<std::string> parts;
    parts.reserve(kMaxChoices);
    for (std::size_t i = 0; i < work.step().prediction->choices.size(); ++i) {
        parts.push_back(fmt::format("{} {}", choiceLetter(i), work.tally.at(i)));
    }
    return fmt::format("Hands: {}", fmt::join(parts, " · "));
}

std::string walkCaption(Walk::Kind kind, WalkPlace place) {
    if (kind == Walk::Kind::Stops) {
        return place.at == 0 ? "See " + counted(place.length, "example")
                             : fmt::format("Example {} of {}", place.at, place.length);
    }
    const bool calls = kind == Walk::Kind::Calls;
    if (place.at == 0) return calls ? "One call at a time" : "One primitive at a time";
    return fmt::format("{} {} of {}", calls ? "Call" : "Primitive", withThousands(place.at),
                       withThousands(place.length));
}

}  // namespace

void StepCards::forget() {
    prose_.forget();
    for (Thumbnail* picture : {&before_, &after_, &target_}) picture->forget();
}

void StepCards::drawBeforeAndAfter(const ShellContext& context) {
    const Step& step = context.desk.workspace.step();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = std::floor(std::clamp((ImGui::GetContentRegionAvail().x - gap) / 2, 1.0F,
                                              context.theme.px(kOutcomeWidth)));
    for (const bool after : {false, true}) {
        const Scene& scene = after ? step.prediction->after : step.scene;
        if (after) ImGui::SameLine();
        ImGui::BeginGroup();
        if (hasRoomForOutcomes(context)) {
            ImGui::Dummy({width, width});
            (after ? after_ : before_).draw(context, scene, step.staging.time, lastItemRect());
        }
        if (button(context, after ? "question.after" : "question.before",
                   after ? "After" : "Before",
                   {.compact = true, .selected = context.scene == scene, .width = width})) {
            context.queue.later([after](const Desk& desk) { desk.workspace.showOutcome(after); });
        }
        ImGui::EndGroup();
    }
}

void StepCards::drawPrediction(const ShellContext& context) {
    const StepWork& work = context.desk.workspace.work();
    const Prediction& prediction = *work.step().prediction;
    const Palette& colours = context.theme.colours();
    if (!work.progress.revealed) {
        const CardScope card(context, &colours.note);
        if (!context.presenting) cardTitle(context, "Predict", colours.note.ink);
        prose_.draw(context, prediction.question, {.bold = context.presenting});
        context.fields.add("question.text");
        if (context.presenting) return;
        caption(context, work.choice ? fmt::format("You say {}. Now press Reveal.",
                                                   choiceLetter(*work.choice))
                                     : "Choose an answer, then press Reveal.");
        return;
    }

    const Choice& right = prediction.choices[prediction.answer];
    const bool mistaken = work.choice && *work.choice != prediction.answer;
    const CardScope card(context);
    if (!context.presenting) {
        prose_.draw(context, prediction.question, {.size = kSmallText, .colour = colours.muted});
    }
    cardTitle(context,
              fmt::format("✓ {} is right{}", choiceLetter(prediction.answer),
                          work.choice && !mistaken ? ", as you said" : ""),
              colours.success.ink);
    context.fields.add("question.answer");
    const bool changes = prediction.after != work.step().scene;
    if (changes && !hasRoomForOutcomes(context)) {
        alignRightIfFits(std::ceil(context.theme.px(2 * kOutcomeWidth)) +
                         ImGui::GetStyle().ItemSpacing.x);
        drawBeforeAndAfter(context);
    }
    prose_.draw(context, right.text, {.bold = true});
    prose_.draw(context, right.why);
    if (mistaken) {
        cardTitle(context, fmt::format("You said {}", choiceLetter(*work.choice)));
        prose_.draw(context, prediction.choices[*work.choice].why);
    }
    if (work.tally != decltype(work.tally){}) caption(context, tallyLine(work));
    if (changes && hasRoomForOutcomes(context)) drawBeforeAndAfter(context);
}

void StepCards::drawWalk(const ShellContext& context) {
    Workspace& workspace = context.desk.workspace;
    const Walk& stepWalk = workspace.step().walk;
    const WalkPlace place = walkPlace(workspace);
    const bool atStop = stepWalk.kind == Walk::Kind::Stops && place.at > 0;
    // The picture's own count line says how far calls and primitives have got.
    if (context.presenting && !atStop) return;

    const CardScope card(context);
    if (atStop) {
        prose_.draw(context, stepWalk.stops[place.at - 1].text);
        context.fields.add("walk.text");
    }
    if (context.presenting) return;
    for (const bool forwards : {false, true}) {
        if (button(context, forwards ? "walk.next" : "walk.back", {},
                   {.icon = forwards ? Icon::ChevronRight : Icon::ChevronLeft,
                    .enabled = forwards ? place.at < place.length : place.at > 0})) {
            context.queue.later([=](const Desk& desk) { walk(desk.workspace, forwards); });
        }
        ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    caption(context, walkCaption(stepWalk.kind, place));
}

void StepCards::drawExercise(const ShellContext& context) {
    Workspace& workspace = context.desk.workspace;
    const Exercise& exercise = *workspace.step().exercise;
    const StepProgress& progress = workspace.work().progress;
    const Palette& colours = context.theme.colours();
    const Grade* grade = workspace.grade();
    const bool passed = grade && grade->passed;

    const CardScope card(context, passed ? &colours.success : nullptr);
    if (!passed) {
        cardTitle(context, progress.passed ? "Your turn (passed before)" : "Your turn");
    } else {
        cardTitle(context, progress.shown ? "This is one answer" : "✓ Done", colours.success.ink);
    }
    context.fields.add(passed ? "exercise.passed" : "exercise.open");
    if (passed) {
        prose_.draw(context, exercise.explanation.empty() ? exercise.goal : exercise.explanation);
        if (progress.shown) caption(context, "Reset the step to do it yourself.");
        return;
    }

    // On a projector every line that is saved here goes to the editor underneath.
    if (context.presenting) drawHelpButtons(context);
    prose_.draw(context, exercise.goal);
    if (exercise.showsTarget) {
        const float side = context.theme.px(context.presenting ? 70 : 100);
        ImGui::Dummy({side, side});
        context.fields.add("exercise.target");
        tooltip(context, "The target picture");
        target_.draw(context, exercise.solution, workspace.step().staging.time, lastItemRect());
        if (ImGui::GetContentRegionAvail().x > 3 * side) ImGui::SameLine();
    }
    ImGui::BeginGroup();
    for (const CheckResult& result : grade ? grade->results : std::vector<CheckResult>()) {
        checkLine(context, result, context.presenting);
    }
    ImGui::EndGroup();
    const std::size_t hints = std::min(progress.hints, exercise.hints.size());
    for (std::size_t i = context.presenting && hints > 0 ? hints - 1 : 0; i < hints; ++i) {
        prose_.draw(context, fmt::format("**Hint {}.** {}", i + 1, exercise.hints[i]));
        context.fields.add(fmt::format("exercise.hint.{}", i + 1));
    }
    if (context.presenting) return;
    ImGui::Spacing();
    drawHelpButtons(context);
}

}  // namespace glassbox::ui
