#include "ui/shell/popups.h"

#include <algorithm>

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "format/files.h"
#include "ui/shell/actions.h"
#include "ui/shell/dialog.h"
#include "ui/shell/documents.h"

namespace glassbox::ui {
namespace {

void drawMessageDialog(const ShellContext& context) {
    std::vector<std::string>& messages = context.desk.screen.messages;
    if (!beginDialog(context, "message", "Please note", 520, !messages.empty())) return;
    paragraph(messages.front());
    context.fields.add("message.text");
    if (closeButton(context, "message")) messages.erase(messages.begin());
    ImGui::EndPopup();
}

void drawKeyRow(const Ui& ui, std::string_view keys, std::string_view meaning) {
    ImGui::TableNextColumn();
    {
        const FontScope font(ui.theme, Font::Bold, kSmallText);
        paragraph(keys);
    }
    ImGui::TableNextColumn();
    const FontScope font(ui.theme, Font::Text, kSmallText);
    paragraph(meaning);
}

void drawKeysDialog(const ShellContext& context) {
    bool& shown = context.desk.screen.showsKeys;
    if (!beginDialog(context, "keys", "Keys", 880, shown)) return;
    const bool roomy = ImGui::GetContentRegionAvail().x > context.theme.px(600);
    if (ImGui::BeginTable("keys", roomy ? 4 : 2,
                          ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) {
        for (const Action& action : actionList()) {
            std::vector<std::string> names;
            for (const ImGuiKeyChord chord : std::span(action.keys).first(Action::kListedKeys)) {
                if (chord != 0) names.push_back(chordName(chord));
            }
            if (names.empty()) continue;
            drawKeyRow(context, fmt::format("{}", fmt::join(names, ", ")), action.label);
        }
        drawKeyRow(context, "Escape", "Cancel, or stop presenting");
        drawKeyRow(context, "1 to 4", "Choose answer A to D");
        drawKeyRow(context, "Shift+1 to 4", "Count a hand for it");
        drawKeyRow(context, "Tab, arrows", "Move among the controls");
        drawKeyRow(context, "Space, Enter", "Press it, or type in it");
        ImGui::EndTable();
    }
    if (closeButton(context, "keys")) shown = false;
    ImGui::EndPopup();
}

void drawHomeworkDialog(const ShellContext& context) {
    std::optional<std::string>& typed = context.desk.screen.homeworkName;
    if (!beginDialog(context, "homework", "Save homework", 440, typed.has_value())) return;
    Workspace& workspace = context.desk.workspace;
    const Lesson& lesson = workspace.lesson();
    int exercises = 0, passed = 0;
    for (const Step& step : lesson.steps) {
        if (!step.exercise) continue;
        ++exercises;
        passed += workspace.hasPassed(step) ? 1 : 0;
    }
    paragraph(
        fmt::format("One file with your name and your answers to “{}”. You have passed {} of "
                    "its {}.",
                    lesson.title, passed, counted(exercises, "exercise")));

    std::string& name = *typed;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint(
        "##name", "Your name", &name,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    context.fields.add("homework.name");
    const bool named = name.find_first_not_of(' ') != std::string::npos;
    const DialogAnswer answer = dialogButtons(context, "homework", "Save…", named);
    if (answer == DialogAnswer::Accept || (entered && named)) {
        context.queue.later([name](const Desk& desk) { desk.documents.saveHomework(name); });
        typed.reset();
    }
    if (answer == DialogAnswer::Cancel) typed.reset();
    ImGui::EndPopup();
}

void drawOverwriteDialog(const ShellContext& context) {
    bool& shown = context.desk.screen.asksToOverwrite;
    if (!beginDialog(context, "overwrite", "The file has changed", 480, shown)) return;
    paragraph(
        fmt::format("Something else has changed {} since Glassbox read it. Saving would take those "
                    "changes away.",
                    context.desk.workspace.work().file.path));
    const auto answerWith = [&](void (*act)(const Desk&)) {
        context.queue.later(act);
        shown = false;
    };
    if (button(context, "overwrite.replace", "Replace the file"))
        answerWith([](const Desk& desk) { desk.documents.overwrite(); });
    if (button(context, "overwrite.open", "Open the file",
               {.flows = true, .tip = "This scene stays in Your work"})) {
        answerWith([](const Desk& desk) {
            desk.documents.open({toPath(desk.workspace.work().file.path)});
        });
    }
    const DialogAnswer answer =
        dialogButtons(context, "overwrite", "Save under another name…", true);
    if (answer == DialogAnswer::Accept)
        answerWith([](const Desk& desk) { desk.documents.saveAs(); });
    if (answer == DialogAnswer::Cancel) shown = false;
    ImGui::EndPopup();
}

void drawNotice(const ShellContext& context) {
    const Screen& screen = context.desk.screen;
    if (screen.notice.empty() || screen.noticeHeld) return;
    const Theme& theme = context.theme;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 padding = theme.px(14, 8);
    const float wrap = std::max(1.0F, std::min(theme.px(560), display.x - 4 * padding.x));
    const ImVec2 size = ImGui::CalcTextSize(screen.notice.c_str(), nullptr, false, wrap);
    const ImVec2 at(std::floor((display.x - size.x) / 2), display.y - size.y - theme.px(28));
    const Rect box{{at.x - padding.x, at.y - padding.y},
                   {at.x + size.x + padding.x, at.y + size.y + padding.y}};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(box.min, box.max, theme.colours().text, theme.px(7));
    list.AddText(nullptr, 0, at, theme.colours().background, screen.notice.c_str(), nullptr, wrap);
}

}  // namespace

void drawPopups(const ShellContext& context) {
    drawMessageDialog(context);
    drawHomeworkDialog(context);
    drawOverwriteDialog(context);
    context.desk.documents.browser().draw(context);
    drawKeysDialog(context);
    drawNotice(context);
}

}  // namespace glassbox::ui
