#include "ui/shell/top_bar.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ui/shell/actions.h"
#include "ui/shell/frames.h"

namespace glassbox::ui {
namespace {

constexpr float kLessonTabPadding = 9;

/// A lesson, or after the last of them the Sandbox.
struct LessonTab {
    std::string name, title, brief;
    bool open = false;
    std::optional<std::size_t> lesson;
};

std::vector<LessonTab> lessonTabs(Workspace& workspace) {
    const Catalog& catalog = workspace.catalog();
    const std::optional<StepRef> at = workspace.position();
    std::vector<LessonTab> tabs;
    tabs.reserve(catalog.size() + 1);
    for (std::size_t i = 0; i < catalog.size(); ++i) {
        tabs.push_back({"tab.lesson." + catalog.id(i),
                        fmt::format("{} {}", i + 1, catalog.title(i)), std::to_string(i + 1),
                        at && at->lesson == i, i});
    }
    tabs.push_back({"tab.sandbox", "Sandbox", "Sandbox", !at, std::nullopt});
    return tabs;
}

void queueOpening(const ShellContext& context, const LessonTab& tab) {
    if (tab.open) return;
    context.queue.later([lesson = tab.lesson](const Desk& desk) {
        if (lesson) {
            desk.workspace.openLesson(*lesson);
        } else {
            desk.workspace.openSandbox();
        }
    });
}

void lessonMenuItems(const ShellContext& context, const std::vector<LessonTab>& tabs) {
    for (const LessonTab& tab : tabs) {
        if (menuItem(context, tab.name, tab.title, tab.open)) queueOpening(context, tab);
    }
}

void drawLessonTab(const ShellContext& context, const LessonTab& tab, std::string_view text) {
    const Palette& colours = context.theme.colours();
    const ImVec2 size(textWidth(text) + context.theme.px(2 * kLessonTabPadding),
                      ImGui::GetFrameHeight());
    ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(tab.name.c_str(), size, ImGuiButtonFlags_EnableNav)) {
        queueOpening(context, tab);
    }
    context.fields.add(tab.name);
    const Rect box = lastItemRect();
    if (tab.open || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            box.min, box.max, tab.open ? colours.text : colours.shaded, context.theme.px(6));
    }
    drawTextIn(box, text, tab.open ? colours.background : colours.muted, 0.5F);
    if (text != tab.title) tooltip(context, tab.title);
}

void drawLessonTabs(const ShellContext& context, float room) {
    const std::vector<LessonTab> tabs = lessonTabs(context.desk.workspace);
    for (const bool brief : {false, true}) {
        const auto textOf = [&](const LessonTab& tab) -> const std::string& {
            return brief && !tab.open ? tab.brief : tab.title;
        };
        float width = 0;
        for (const LessonTab& tab : tabs) {
            width += textWidth(textOf(tab)) + context.theme.px(2 * kLessonTabPadding);
        }
        if (width > room) continue;
        for (const LessonTab& tab : tabs) drawLessonTab(context, tab, textOf(tab));
        return;
    }
    const std::string& title = std::ranges::find(tabs, true, &LessonTab::open)->title;
    const float width = std::min(std::max(room, 1.0F), buttonWidth(context, title, {.menu = true}));
    ImGui::SameLine(0, 0);
    if (beginMenuButton(context, "menu.lessons", title, {.menu = true, .width = width})) {
        lessonMenuItems(context, tabs);
        ImGui::EndPopup();
    }
}

/// An empty name is a dividing line.
void actionMenuItems(const ShellContext& context, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (name.empty()) {
            ImGui::Separator();
        } else {
            actionMenuItem(context, name);
        }
    }
}

void fileMenuItems(const ShellContext& context) {
    actionMenuItems(context, {"work", "open", "save", "save_as", "", "homework", "afresh", "",
                              "export_png", "export_cpp", "export_webgl", "", "copy_share",
                              "copy_link", "paste_share", "copy_step", "to_sandbox"});
}

void viewMenuItems(const ShellContext& context) {
    const Settings& settings = context.desk.workspace.settings();
    ImGui::TextDisabled("Zoom %d%%", settings.zoomPercent);
    // Zooming is done by trial, so the menu stays.
    ImGui::PushItemFlag(ImGuiItemFlags_AutoClosePopups, false);
    actionMenuItems(context, {"zoom_in", "zoom_out"});
    ImGui::PopItemFlag();
    actionMenuItems(context, {"zoom_reset", ""});
    actionMenuItem(context, "dark", settings.dark);
    actionMenuItem(context, "keys");
}

void queueToggle(const ShellContext& context, const PanelInfo& panel, bool open) {
    context.queue.later([&panel, open](const Desk& desk) {
        if (open) {
            desk.screen.fold(panel.place);
        } else {
            desk.screen.open(panel.id);
        }
    });
}

void panelMenuItems(const ShellContext& context) {
    const Screen& screen = context.desk.screen;
    const StepWork& work = context.desk.workspace.work();
    if (work.step().prediction && !questionCoversPicture(work) &&
        menuItem(context, "tab.question", "Choices", screen.inspector == kQuestionTab)) {
        context.edits.openPanel(kQuestionTab);
    }
    for (const PanelInfo& panel : panelList()) {
        if (panel.place == Place::Centre) continue;
        const bool open = std::ranges::count(screen.onShow, panel.id) > 0;
        if (menuItem(context, "tab." + std::string(panel.id), panel.title, open)) {
            queueToggle(context, panel, open);
        }
    }
}

float mainButtonsWidth(const Ui& ui, std::initializer_list<std::string_view> texts) {
    float width = 0;
    for (const std::string_view text : texts) {
        width += buttonWidth(ui, text) + ImGui::GetStyle().ItemSpacing.x;
    }
    return width;
}

void drawMainButtons(const ShellContext& context) {
    actionButton(context, "undo", "Undo");
    ImGui::SameLine();
    actionButton(context, "redo", "Redo");
    ImGui::SameLine();
    actionButton(context, "reset", "Reset step");
    ImGui::SameLine();
    if (beginMenuButton(context, "menu.file", "File", {})) {
        fileMenuItems(context);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (beginMenuButton(context, "menu.view", "View", {})) {
        viewMenuItems(context);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    actionButton(context, "present", "Present", {.kind = ButtonKind::Primary});
}

void drawFoldedButtons(const ShellContext& context) {
    actionButton(context, "undo", "Undo");
    ImGui::SameLine();
    if (!beginMenuButton(context, "menu.all", "Menu", {})) return;
    actionMenuItems(context, {"redo", "reset", "present", ""});
    viewMenuItems(context);
    ImGui::Separator();
    fileMenuItems(context);
    ImGui::EndPopup();
}

}  // namespace

float topBarHeight(const Ui& ui) {
    return ImGui::GetFrameHeight() + 2 * std::round(ui.theme.px(7));
}

void drawTopBar(const ShellContext& context, Rect rect) {
    const ImVec2 padding(context.theme.px(12), std::round(context.theme.px(7)));
    const PaneScope pane("top", rect, padding, kUnscrolled);
    const bool roomy = rect.width() > context.theme.px(720);
    const float buttons =
        roomy ? mainButtonsWidth(context, {"Undo", "Redo", "Reset step", "File", "View", "Present"})
              : mainButtonsWidth(context, {"Undo", "Menu"});
    const float buttonsAt = rect.width() - padding.x - buttons + ImGui::GetStyle().ItemSpacing.x;
    if (rect.width() > context.theme.px(900)) {
        const FontScope font(context.theme, Font::Bold);
        ImGui::AlignTextToFramePadding();
        label("Glassbox");
        ImGui::SameLine(0, context.theme.px(12));
    }
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
    drawLessonTabs(context, buttonsAt - (ImGui::GetItemRectMax().x - rect.min.x) - padding.x);
    ImGui::SameLine(std::max(1.0F, buttonsAt));
    if (roomy) {
        drawMainButtons(context);
    } else {
        drawFoldedButtons(context);
    }
}

bool drawStagedPanelSwitches(const ShellContext& context, float room) {
    const Step& step = context.desk.workspace.step();
    std::vector<const PanelInfo*> panels;
    const auto widthOf = [&](const PanelInfo* panel) {
        return buttonWidth(context, panel->title, {.compact = true}) + context.theme.px(2);
    };
    float width = 0;
    for (const PanelInfo& panel : panelList()) {
        if (panel.place == Place::Centre ||
            std::ranges::count(stagedPanels(step, panel.place), panel.id) == 0)
            continue;
        panels.push_back(&panel);
        width += widthOf(&panel);
    }
    // Those that do not fit are in the menu, starting with the ones that the step does not open.
    for (std::size_t i = panels.size(); i-- > 0 && width > room;) {
        if (stagedPanels(step, panels[i]->place).front() == panels[i]->id) continue;
        width -= widthOf(panels[i]);
        panels.erase(panels.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (panels.size() < 2 || width > room) return false;
    for (const PanelInfo* panel : panels) {
        const bool open = std::ranges::count(context.desk.screen.onShow, panel->id) > 0;
        ImGui::SameLine(0, context.theme.px(2));
        if (button(context, "switch." + std::string(panel->id), panel->title,
                   {.kind = ButtonKind::Quiet, .compact = true, .selected = open})) {
            queueToggle(context, *panel, open);
        }
    }
    return true;
}

void drawPresenterMenu(const ShellContext& context) {
    MenuPage& page = context.desk.screen.menuPage;
    if (!beginMenuButton(context, "menu.presenter", {},
                         {.kind = ButtonKind::Quiet, .icon = Icon::More, .tip = "Menu"})) {
        page = MenuPage::Main;
        return;
    }
    // Pages take each other's place, since at this size of type a submenu may fit on neither side.
    const auto pageItem = [&](const char* name, const char* title, MenuPage target) {
        ImGui::PushItemFlag(ImGuiItemFlags_AutoClosePopups, false);
        if (ImGui::MenuItem(title, "→")) page = target;
        ImGui::PopItemFlag();
        context.fields.add(name);
    };
    switch (page) {
        case MenuPage::Panels: panelMenuItems(context); break;
        case MenuPage::Lessons: lessonMenuItems(context, lessonTabs(context.desk.workspace)); break;
        case MenuPage::File: fileMenuItems(context); break;
        case MenuPage::Main:
            pageItem("menu.panels", "Panels", MenuPage::Panels);
            pageItem("menu.lessons", "Lessons", MenuPage::Lessons);
            pageItem("menu.file", "File", MenuPage::File);
            actionMenuItems(context, {"", "undo", "redo", "reset", "", "blank", "keys"});
            actionMenuItem(context, "present", true);
    }
    ImGui::EndPopup();
}

}  // namespace glassbox::ui
