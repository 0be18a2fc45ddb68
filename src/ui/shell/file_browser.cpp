#include "ui/shell/file_browser.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <imgui_stdlib.h>

#include "format/files.h"
#include "ui/shell/dialog.h"
#include "ui/widgets/buttons.h"

namespace glassbox::ui {

namespace fs = std::filesystem;

void FileBrowser::askToOpen(const fs::path& folder, Chosen chosen) {
    chosen_ = std::move(chosen);
    saving_ = false;
    name_.clear();
    extension_ = ".toml";
    list(folder);
}

void FileBrowser::askToSave(const fs::path& folder, const std::string& name, Chosen chosen) {
    chosen_ = std::move(chosen);
    saving_ = true;
    name_ = name;
    extension_ = toPath(name).extension();
    list(folder);
}

void FileBrowser::list(const fs::path& folder) {
    std::error_code error;
    const fs::path resolved = fs::canonical(folder, error);
    std::vector<Entry> entries;
    if (!error) {
        for (fs::directory_iterator item(resolved, error), end; !error && item != end;
             item.increment(error)) {
            std::error_code brokenLink;
            Entry entry{toUtf8(item->path().filename()), item->is_directory(brokenLink)};
            if (entry.name.starts_with('.')) continue;
            if (entry.folder || item->path().extension() == extension_ ||
                (!saving_ && item->path().extension() == ".zip")) {
                entries.push_back(std::move(entry));
            }
        }
    }
    toReplace_.clear();
    problem_ = error ? toUtf8(folder) + ": " + error.message() : "";
    if (error) return;
    std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
        return std::tie(b.folder, a.name) < std::tie(a.folder, b.name);
    });
    entries_ = std::move(entries);
    folder_ = resolved;
    folderText_ = toUtf8(folder_);
}

void FileBrowser::accept() {
    // The name may be a whole path, and the folder may have been typed without Enter.
    fs::path file = toPath(folderText_) / toPath(name_);
    std::error_code unreachable;
    if (fs::is_directory(file, unreachable)) {
        list(file);
        name_.clear();
        return;
    }
    if (saving_ && !file.has_extension()) file += extension_;
    if (saving_ && fs::exists(file, unreachable) && std::exchange(toReplace_, file) != file) {
        problem_ = toUtf8(file.filename()) + " is already there. Replace it?";
        return;
    }
    accepted_ = file;
}

void FileBrowser::finish() {
    if (accepted_.empty()) return;
    try {
        chosen_(std::exchange(accepted_, {}));
        chosen_ = nullptr;
    } catch (const FileError& error) {
        problem_ = error.what();
        toReplace_.clear();
    }
}

void FileBrowser::drawEntries(const Ui& ui, float height) {
    std::optional<Entry> entered;
    ImGui::BeginChild("entries", {0, height},
                      ImGuiChildFlags_Borders | ImGuiChildFlags_NavFlattened);
    if (entries_.empty()) ImGui::TextDisabled("No %s files here", toUtf8(extension_).c_str());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::PushID(i);
            if (ImGui::Selectable("##entry", entry.name == name_,
                                  ImGuiSelectableFlags_AllowDoubleClick |
                                      ImGuiSelectableFlags_NoAutoClosePopups)) {
                if (entry.folder || ImGui::IsMouseDoubleClicked(0)) entered = entry;
                if (!entry.folder) name_ = entry.name;
            }
            ImGui::PopID();
            ui.fields.add("browser.entry." + entry.name);
            ImGui::GetWindowDrawList()->AddText(
                ui.theme.font(entry.folder ? Font::Bold : Font::Text), ui.theme.fontSize(), at,
                ui.theme.colours().text, (entry.name + (entry.folder ? "/" : "")).c_str());
        }
    }
    ImGui::EndChild();
    if (entered && entered->folder) list(folder_ / toPath(entered->name));
    if (entered && !entered->folder) accept();
}

void FileBrowser::draw(const Ui& ui) {
    if (!beginDialog(ui, "files",
                     saving_ ? "Save" : "Open a scene, a lesson, homework or a download of work",
                     600, chosen_ != nullptr)) {
        return;
    }
    const float top = ImGui::GetCursorPosY();
    if (button(ui, "browser.up", "Up", {.icon = Icon::ChevronUp})) list(folder_.parent_path());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputText("##folder", &folderText_, ImGuiInputTextFlags_EnterReturnsTrue)) {
        list(toPath(folderText_));
    }
    ui.fields.add("browser.folder");

    const float room = ImGui::GetIO().DisplaySize.y - top - 5 * ImGui::GetFrameHeightWithSpacing();
    drawEntries(ui, std::clamp(room, ui.theme.px(60), ui.theme.px(280)));

    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    bool accepted = ImGui::InputTextWithHint(
        "##name", "File name", &name_,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ui.fields.add("browser.name");
    if (ImGui::IsItemEdited() && !accepted) {
        problem_.clear();
        toReplace_.clear();
    }
    if (!problem_.empty()) {
        paragraph(problem_, ui.theme.colours().error.ink);
        ui.fields.add("browser.problem");
    }
    const char* verb = !saving_ ? "Open" : toReplace_.empty() ? "Save" : "Replace";
    const DialogAnswer answer = dialogButtons(ui, "browser", verb, !name_.empty());
    accepted |= answer == DialogAnswer::Accept;
    if (accepted && !name_.empty()) accept();
    if (answer == DialogAnswer::Cancel) chosen_ = nullptr;
    ImGui::EndPopup();
}

}  // namespace glassbox::ui
