#include "ui/shell/work_dialog.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <utility>

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "frame/record.h"
#include "ui/shell/actions.h"
#include "ui/shell/dialog.h"
#include "ui/shell/documents.h"
#include "ui/shell/frames.h"
#include "ui/shell/thumbnail.h"

namespace glassbox::ui {
namespace {

constexpr float kWorkRowHeight = 64;
/// A list longer than this gets a search field.
constexpr std::size_t kRowsAtAGlance = 7;

std::string dateOf(std::int64_t milliseconds) {
    const std::time_t seconds = milliseconds / 1000;
    const std::tm* local = std::localtime(&seconds);
    if (seconds == 0 || !local) return "From an earlier Glassbox";
    std::array<char, 32> month{};
    std::strftime(month.data(), month.size(), "%b %Y, %H:%M", local);
    return fmt::format("{} {}", local->tm_mday, month.data());
}

void queueListChange(const ShellContext& context, std::function<void(WorkList&)> change) {
    context.queue.later([change = std::move(change)](const Desk& desk) {
        change(desk.workspace.workList());
        desk.workspace.followOthers();
    });
}

void drawWorkFooter(const ShellContext& context, bool hasWork) {
    if (const std::optional<std::string> removed =
            context.desk.workspace.workList().lastRemoved()) {
        if (button(context, "work.undo", "Undo", {.compact = true}) ||
            (!ImGui::IsAnyItemActive() &&
             ImGui::IsKeyChordPressed(static_cast<int>(ImGuiKey_Z) | ImGuiMod_Ctrl))) {
            queueListChange(context, [](WorkList& list) { list.undoRemove(); });
        }
        ImGui::SameLine();
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetItemRectSize().y});
        drawTextIn(lastItemRect(), fmt::format("Deleted “{}”", *removed),
                   context.theme.colours().muted);
    }
    if (hasWork && context.desk.workspace.autosave().saved().storage().mayBeEvicted()) {
        const FontScope font(context.theme, Font::Text, kSmallText);
        paragraph(kEvictionWarning, context.theme.colours().warning.ink);
        context.fields.add("work.eviction");
    }
    if (hasWork) actionButton(context, "download_work", "Download all");
    if (button(context, "work.restore", "Restore…",
               {.flows = hasWork, .tip = "Adds the work in such a download"})) {
        context.queue.later([](const Desk& desk) {
            desk.screen.showsWork = false;
            desk.documents.askToOpen();
        });
    }
}

}  // namespace

void WorkDialog::drawPicture(const ShellContext& context, const Version& version, Rect box) {
    Workspace& workspace = context.desk.workspace;
    const std::string file = version.fileName();
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, context.theme.colours().shaded,
                                              context.theme.px(4));
    auto known = pictures_.find(file);
    if (known == pictures_.end() || (known->second.canvas && !known->second.finished)) {
        context.edits.requestFrame();
        if (known != pictures_.end()) known->second.seen = true;
        if (std::exchange(painted_, true)) return;
    }
    if (known == pictures_.end()) {
        known = pictures_.try_emplace(file).first;
        Picture& picture = known->second;
        try {
            const Scene scene = workspace.autosave().saved().sceneOf(version);
            if (!workspace.crashGuard().isLeftOver(crashMarkOf(scene.programs))) {
                workspace.crashGuard().beforeCompiling(scene.programs);
                picture.size = thumbnailSize(scene, box);
                picture.canvas = context.display.createCanvas();
                picture.canvas->begin(std::make_shared<const Frame>(
                    record(scene, {.size = picture.size}, context.display)));
            }
        } catch (const FileError&) {
            picture.canvas.reset();  // Opening it says why.
        }
    }
    Picture& picture = known->second;
    picture.seen = true;
    if (!picture.canvas) return;
    picture.finished = picture.finished || picture.canvas->advance(Seconds(0.01));
    if (picture.finished) showThumbnail(context, *picture.canvas, picture.size, box);
}

void WorkDialog::drawName(const ShellContext& context, const WorkItem& item, Rect box) {
    if (renaming_ != item.version.fileName()) {
        const FontScope font(context.theme, Font::Bold);
        drawTextIn(box, item.name, context.theme.colours().text);
        return;
    }
    ImGui::SetCursorScreenPos({box.min.x, box.max.y - ImGui::GetFrameHeight()});
    ImGui::SetNextItemWidth(std::max(box.width(), 1.0F));
    if (std::exchange(focusesName_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##name", &newName_, ImGuiInputTextFlags_AutoSelectAll);
    context.fields.add("work.name");
    if (!ImGui::IsItemDeactivated()) return;
    renaming_.clear();
    if (newName_ == item.name) return;
    queueListChange(context, [version = item.version, name = newName_](WorkList& list) {
        list.rename(version, name);
    });
}

void WorkDialog::drawRow(const ShellContext& context, const WorkItem& item, std::size_t number,
                         float height) {
    const Theme& theme = context.theme;
    const Version& version = item.version;
    const IdScope id(version.fileName());
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float gap = theme.px(6), side = ImGui::GetFrameHeight();
    const Rect row{at, {at.x + ImGui::GetContentRegionAvail().x, at.y + height}};
    const float right = row.max.x - side - gap, middle = std::floor(row.centre().y);

    ImGui::SetNextItemAllowOverlap();
    if (ImGui::InvisibleButton("open", {std::max(right - at.x, 1.0F), height},
                               ImGuiButtonFlags_EnableNav)) {
        context.queue.later([version](const Desk& desk) {
            desk.screen.showsWork = false;
            desk.workspace.openSaved(version);
        });
    }
    context.fields.add(fmt::format("work.open.{}", number));
    const bool open = context.desk.workspace.work().saved == version;
    if (ImGui::IsItemHovered() || open) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            row.min, row.max, open ? theme.colours().note.fill : theme.colours().shaded, gap);
    }
    const Rect picture{{at.x + gap, at.y + gap}, {at.x + height - gap, row.max.y - gap}};
    drawPicture(context, version, picture);
    const float left = picture.max.x + 2 * gap;
    drawName(context, item, {{left, middle - theme.fontSize() - gap / 2}, {right, middle}});
    {
        const FontScope font(theme, Font::Text, kSmallText);
        const std::string detail =
            dateOf(version.time) + (item.detail.empty() ? "" : " · ") + item.detail;
        drawTextIn({{left, middle}, {right, middle + theme.fontSize() + gap / 2}}, detail,
                   theme.colours().muted);
    }

    ImGui::SetCursorScreenPos({right, std::floor(middle - side / 2)});
    if (beginMenuButton(
            context, fmt::format("work.menu.{}", number), {},
            {.kind = ButtonKind::Quiet, .icon = Icon::More, .tip = "Rename, save or delete"})) {
        if (menuItem(context, "work.rename", "Rename", false, !version.damaged)) {
            renaming_ = version.fileName();
            newName_ = item.name;
            focusesName_ = true;
        }
        if (menuItem(context, "work.save", "Save as a file…")) {
            context.queue.later([item](const Desk& desk) {
                desk.screen.showsWork = false;
                desk.documents.saveItem(item);
            });
        }
        if (menuItem(context, "work.delete", "Delete"))
            queueListChange(context, [version](WorkList& list) { list.remove(version); });
        ImGui::EndPopup();
    }
    ImGui::SetCursorScreenPos(at);
    ImGui::Dummy({1, height});
}

void WorkDialog::drawList(const ShellContext& context, const std::vector<const WorkItem*>& items) {
    const float height = std::round(context.theme.px(kWorkRowHeight));
    const float pitch = height + ImGui::GetStyle().ItemSpacing.y;
    const float room = ImGui::GetIO().DisplaySize.y - ImGui::GetCursorPosY() -
                       5 * ImGui::GetFrameHeightWithSpacing();
    // The dialog keeps its size while the list is searched.
    const std::size_t rows =
        std::min(context.desk.workspace.workList().items().size(), kRowsAtAGlance);
    ImGui::BeginChild("items",
                      {0, std::max(std::min(room, pitch * static_cast<float>(rows)), height)},
                      ImGuiChildFlags_NavFlattened);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(items.size()), pitch);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            drawRow(context, *items[i], i, height);
    }
    if (items.empty()) caption(context, "Nothing has those words.");
    ImGui::EndChild();
}

void WorkDialog::draw(const ShellContext& context) {
    Screen& screen = context.desk.screen;
    if (!beginDialog(context, "work", "Your work", 640,
                     screen.showsWork && screen.messages.empty())) {
        *this = {};
        return;
    }
    // Enter and Escape belong to a field or a menu while there is one.
    const bool busy = ImGui::IsAnyItemActive() || !renaming_.empty() ||
                      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    const std::vector<WorkItem>& all = context.desk.workspace.workList().items();
    if (all.size() > kRowsAtAGlance || !filter_.empty()) {
        ImGui::SetNextItemWidth(-1);
        ImGui::InputTextWithHint(
            "##filter", fmt::format("Search {}", counted(all.size(), "scene")).c_str(), &filter_);
        context.fields.add("work.filter");
    }
    std::vector<const WorkItem*> items;
    for (const WorkItem& item : all) {
        if (filter_.empty() ||
            lowerCase(item.name + ' ' + item.detail).find(lowerCase(filter_)) != std::string::npos)
            items.push_back(&item);
    }
    painted_ = false;
    std::erase_if(pictures_, [](const auto& entry) { return !entry.second.seen; });
    for (auto& entry : pictures_) entry.second.seen = false;
    if (all.empty()) {
        caption(context, "Every scene that you edit appears here, in a lesson or in the Sandbox.");
    } else {
        drawList(context, items);
    }
    drawWorkFooter(context, !all.empty());
    alignRightIfFits(buttonWidth(context, "Close"));
    if (button(context, "work.close", "Close", {.kind = ButtonKind::Primary}) ||
        (!busy && pressedInDialog(ImGuiKey_Escape)))
        screen.showsWork = false;
    ImGui::EndPopup();
}

}  // namespace glassbox::ui
