#include "ui/shell/documents.h"

#include <algorithm>

#include <fmt/format.h>

#include "codegen/export.h"
#include "course/lesson_file.h"
#include "diagnose/stopped_loops.h"
#include "format/files.h"
#include "format/png.h"
#include "format/scene_file.h"
#include "format/share.h"
#include "format/zip.h"
#include "scene/text.h"
#include "workspace/backup.h"

namespace glassbox::ui {
namespace {

std::string safeInFileName(std::string name) {
    std::erase_if(name, [](char c) {
        return isControl(c) || std::string_view("/\\:*?\"<>|.").find(c) != std::string::npos;
    });
    return name;
}

bool isLessonFile(const std::filesystem::path& file) {
    try {
        return looksLikeLesson(readText(file));
    } catch (const FileError&) {
        return false;  // Opening it says why.
    }
}

}  // namespace

std::filesystem::path Documents::lastFolder() const {
    const std::filesystem::path folder = toPath(workspace_->settings().folder);
    std::error_code unreachable;
    return std::filesystem::is_directory(folder, unreachable) ? folder : host_->homeFolder();
}

std::string Documents::baseName() const {
    const StepWork& work = workspace_->work();
    if (!work.file.path.empty()) return toUtf8(toPath(work.file.path).stem());
    const std::optional<StepRef> position = workspace_->position();
    return position ? fmt::format("{}-{}", workspace_->lesson().id, position->step + 1) : "scene";
}

Size Documents::exportSize() const {
    constexpr Size kRoom{1280, 800};
    return fitAspect(workspace_->scene().state.aspect, kRoom);
}

void Documents::askToOpen() {
    if (host_->exchangesFiles()) {
        host_->pickFile();
        return;
    }
    browser_.askToOpen(lastFolder(), [this](const std::filesystem::path& file) { openOne(file); });
}

void Documents::open(std::vector<std::filesystem::path> files) {
    const auto others = std::ranges::stable_partition(files, isLessonFile);
    const bool hasLesson = others.begin() != files.begin();
    for (const std::filesystem::path& file : files) {
        const bool isScene = lowerCase(toUtf8(file.extension())) == ".toml";
        if ((hasLesson || !isScene) && workspace_->catalog().isSource(file)) continue;
        // A lesson that failed has said which of its files it lacks.
        if (hasLesson && !isScene && !screen_->messages.empty()) continue;
        try {
            openOne(file);
        } catch (const FileError& error) {
            screen_->messages.emplace_back(error.what());
        }
    }
}

void Documents::openOne(const std::filesystem::path& file) {
    const std::optional<std::size_t> restored =
        isZipFile(file) ? restoreBackup(workspace_->autosave().saved(), file) : std::nullopt;
    if (restored) {
        workspace_->followOthers();
        screen_->showsWork = true;
        screen_->notify(*restored == 0 ? "All of it is here already."
                                       : fmt::format("Added {}.", counted(*restored, "scene")));
    } else {
        workspace_->open(workspace_->catalog().openFile(file));
        screen_->notify("Opened " + toUtf8(file.filename()));
    }
    if (!workspace_->onlyLooking()) workspace_->settings().folder = toUtf8(file.parent_path());
}

bool Documents::hasFile() const {
    return !host_->exchangesFiles() && !workspace_->work().file.path.empty();
}

bool Documents::watchFile() {
    if (!hasFile() || workspace_->inGesture()) return false;
    const StepWork& work = workspace_->work();
    const std::filesystem::path file = toPath(work.file.path);
    std::error_code gone;
    const std::tuple state(work.slot.prefix(), std::filesystem::last_write_time(file, gone),
                           std::filesystem::file_size(file, gone));
    if (std::exchange(watched_, state) == state || gone) return false;
    try {
        const std::string text = readText(file);
        if (fingerprintOf(text) == work.file.text) return false;
        const bool edited =
            work.file.scene.empty()
                ? work.edited()
                : work.file.scene != fingerprintOf(formatScene(workspace_->scene()));
        if (edited) {
            screen_->notify(toUtf8(file.filename()) +
                            " has changed on disk. Your edits stay, and Save will ask.");
            return true;
        }
        Scene scene = parseScene(text, work.file.path);
        FileLink link{work.file.path, fingerprintOf(text), fingerprintOf(formatScene(scene))};
        workspace_->reloadFile(std::move(scene), std::move(link));
        workspace_->autosave().tell("Reloaded " + toUtf8(file.filename()));
    } catch (const FileError& error) {
        screen_->notify(fmt::format("Not reloaded. {}", error.what()));
    }
    return true;
}

void Documents::save() {
    if (!hasFile()) return saveAs();
    const FileLink& link = workspace_->work().file;
    std::error_code unreachable;
    screen_->asksToOverwrite = std::filesystem::exists(toPath(link.path), unreachable) &&
                               fingerprintOf(readText(toPath(link.path))) != link.text;
    if (!screen_->asksToOverwrite) overwrite();
}

void Documents::overwrite() {
    if (!hasFile()) return;
    const std::filesystem::path file = toPath(workspace_->work().file.path);
    const std::string text = formatScene(workspace_->scene());
    requireWithinFileLimit(text.size(), toUtf8(file));
    writeFile(file, text);
    noteSaved(file, text);
    screen_->notify("Saved " + toUtf8(file.filename()));
}

void Documents::noteSaved(const std::filesystem::path& file, std::string_view text) {
    workspace_->linkFile(
        {toUtf8(std::filesystem::absolute(file)), fingerprintOf(text), fingerprintOf(text)});
}

void Documents::saveAs() {
    const std::string text = formatScene(workspace_->scene());
    offer(baseName() + ".toml", text,
          [this, text, slot = workspace_->work().slot](const std::filesystem::path& file) {
              if (workspace_->work().slot == slot) noteSaved(file, text);
          });
}

void Documents::askForHomeworkName() {
    // The dialog counts ticks, which this brings up to date.
    const std::string learner = workspace_->homework().name;
    screen_->homeworkName =
        learner.empty() && !workspace_->visiting() ? workspace_->settings().learner : learner;
}

void Documents::saveHomework(const std::string& learner) {
    workspace_->setLearner(learner);
    Homework homework = workspace_->homework();
    homework.name = learner;
    offer(fmt::format("{} - {}.toml", safeInFileName(homework.lesson), safeInFileName(learner)),
          formatHomework(homework));
}

void Documents::downloadWork() {
    workspace_->autosave().save();
    workspace_->followOthers();
    screen_->showsWork = false;
    workspace_->settings().remindedAt = millisecondsNow();
    offer("glassbox-work.zip", packBackup(workspace_->autosave().saved()));
}

void Documents::saveItem(const WorkItem& item) {
    const std::string text = workspace_->autosave().saved().textOf(item.version);
    offer(safeInFileName(item.name) + ".toml",
          item.version.damaged ? text : std::string(bodyOf(text)));
}

void Documents::exportPicture() {
    View view = workspace_->viewing().view;
    if (workspace_->viewing().overlays.grid == 0) view.size = exportSize();
    const Scene& scene = workspace_->derived().drawnScene();
    Display& display = workspace_->display();
    if (auto warning = cutShortWarning(scene, view, display))
        screen_->messages.push_back(std::move(*warning));
    offer(baseName() + ".png", encodePng(display.render(scene, view)));
}

void Documents::exportAs(Language language) {
    Exported exported =
        exportProgram(workspace_->scene(), language, exportSize(), workspace_->display());
    if (!exported.warnings.empty()) {
        screen_->messages.push_back(
            fmt::format("The exported program differs from the scene:\n\n{}",
                        fmt::join(exported.warnings, "\n")));
    }
    offer(baseName() + (language == Language::Cpp ? ".cpp" : ".html"), std::move(exported.text));
}

void Documents::offer(const std::string& name, std::string contents,
                      std::function<void(const std::filesystem::path&)> saved) {
    if (host_->exchangesFiles()) {
        host_->download(name, contents);
        return;
    }
    browser_.askToSave(lastFolder(), name,
                       [this, contents = std::move(contents),
                        saved = std::move(saved)](const std::filesystem::path& file) {
                           writeFile(file, contents);
                           if (saved) saved(file);
                           workspace_->settings().folder = toUtf8(file.parent_path());
                           screen_->notify("Saved " + toUtf8(file.filename()));
                       });
}

void Documents::copyShareLine() {
    ImGui::SetClipboardText((host_->linkPrefix() + toShareLine(workspace_->scene())).c_str());
    screen_->notify("Copied. Pasting it into Glassbox opens this scene.");
}

void Documents::copyStepLink() {
    const std::string link =
        fmt::format("{}{}:{}", host_->linkPrefix(), workspace_->lesson().id, workspace_->step().id);
    ImGui::SetClipboardText(link.c_str());
    screen_->notify(workspace_->catalog().isPublic(workspace_->position()->lesson)
                        ? "Copied " + link
                        : "Copied, but it works only for those who have this lesson's file. A "
                          "share line works for anyone.");
}

void Documents::pasteShareLine() {
    const char* clipboard = ImGui::GetClipboardText();
    if (const std::optional<Opened> linked =
            workspace_->catalog().openLink(clipboard ? clipboard : "")) {
        workspace_->open(*linked);
        screen_->notice.clear();
    } else {
        screen_->notify("The clipboard holds no share line or link. For numbers, use Paste data.");
    }
}

void Documents::copyToSandbox() {
    workspace_->open(SceneFile{workspace_->scene(), "Copy of " + workspace_->work().title});
}

void Documents::copyAsStep() {
    ImGui::SetClipboardText(formatAsStep(workspace_->scene()).c_str());
    screen_->notify("Copied. Paste it at the end of a lesson file.");
}

}  // namespace glassbox::ui
