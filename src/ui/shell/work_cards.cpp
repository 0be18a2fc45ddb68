#include "ui/shell/work_cards.h"

#include <algorithm>

#include <fmt/format.h>

#include "course/marking.h"
#include "ui/shell/actions.h"
#include "ui/shell/documents.h"
#include "ui/shell/frames.h"

namespace glassbox::ui {
namespace {

void drawAlert(const ShellContext& context, std::string_view name, std::string_view title,
               std::string_view text) {
    if (text.empty()) return;
    const Tone& tone = context.theme.colours().error;
    const CardScope card(context, &tone);
    cardTitle(context, title, tone.ink);
    context.fields.add(name);
    caption(context, text);
    if (name == "alert.unsaved")
        actionButton(context, "download_work", "Download all", {.compact = true});
}

void drawVisitCard(const ShellContext& context) {
    Workspace& workspace = context.desk.workspace;
    const Tone& tone = context.theme.colours().note;
    const std::string learner = workspace.learner();
    const CardScope card(context, &tone);
    cardTitle(context, learner.empty() ? "Other work on this lesson" : "Homework of " + learner,
              tone.ink);
    context.fields.add("visit.title");
    const std::vector<const Step*> exercises = exercisesOf(workspace.lesson());
    const auto passed = std::ranges::count_if(
        exercises, [&](const Step* step) { return workspace.hasPassed(*step); });
    if (!context.presenting) {
        caption(context, fmt::format("{} of {} passed. {}", passed, exercises.size(),
                                     workspace.onlyLooking()
                                         ? "Looking at it changes nothing here."
                                         : "It is kept apart from the other work here."));
    }
    if (button(context, "visit.carry_on", "Carry on with it",
               {.compact = true, .tip = "Sets the other work on this lesson aside"})) {
        context.queue.later([](const Desk& desk) {
            desk.workspace.carryOn();
            desk.screen.notify("Any other work on this lesson is set aside in File > Your work.");
        });
    }
    if (button(context, "visit.close", "Close", {.compact = true, .flows = true})) {
        context.queue.later([](const Desk& desk) { desk.workspace.stopVisiting(); });
    }
}

}  // namespace

void drawWorkCards(const ShellContext& context) {
    Workspace& workspace = context.desk.workspace;
    drawAlert(context, "alert.unsaved", "Your work is not being saved",
              workspace.autosave().failure());
    drawAlert(context, "alert.lesson", "The lesson file has a mistake",
              workspace.catalog().mistake());
    if (workspace.visiting()) {
        drawVisitCard(context);
    } else if (const std::string learner = workspace.learner();
               !learner.empty() && !context.presenting) {
        caption(context, "Work of " + learner);
        context.fields.add("lesson.learner");
    }
}

void remindOfEviction(const ShellContext& context, bool hasRoomForCard) {
    constexpr std::int64_t kDay = std::int64_t{24} * 60 * 60 * 1000;
    Workspace& workspace = context.desk.workspace;
    const std::optional<Version>& saved = workspace.work().saved;
    if (context.presenting || !saved || saved->scene.empty() || workspace.onlyLooking() ||
        !workspace.autosave().saved().storage().mayBeEvicted() ||
        millisecondsNow() < workspace.settings().remindedAt + kDay) {
        return;
    }
    bool done = !hasRoomForCard;
    if (hasRoomForCard) {
        ImGui::Spacing();
        const CardScope card(context);
        caption(context, kEvictionWarning);
        actionButton(context, "download_work", "Download all", {.compact = true});
        done = button(context, "eviction.later", "Not today", {.compact = true, .flows = true});
    } else {
        context.edits.notify(std::string(kEvictionWarning) + " It is in File > Your work.");
    }
    if (done)
        context.queue.later(
            [](const Desk& desk) { desk.workspace.settings().remindedAt = millisecondsNow(); });
}

void drawPausedNotice(const ShellContext& context) {
    const CardScope card(context, &context.theme.colours().warning);
    cardTitle(context, "The shaders are paused", context.theme.colours().warning.ink);
    paragraph(
        "Glassbox stopped while the graphics driver was working on this step's shaders. Your "
        "work is all here. Change the shaders if you suspect them, then run them again.");
    if (button(context, "paused.resume", "Run the shaders", {.kind = ButtonKind::Primary})) {
        context.queue.later([](const Desk& desk) { desk.workspace.resumeShaders(); });
    }
}

}  // namespace glassbox::ui
