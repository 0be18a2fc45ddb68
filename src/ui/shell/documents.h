#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "codegen/code_line.h"
#include "ui/shell/file_browser.h"
#include "ui/shell/host.h"
#include "ui/shell/screen.h"
#include "workspace/workspace.h"

namespace glassbox::ui {

inline constexpr std::string_view kEvictionWarning =
    "This browser may delete saved work, even after only a week away. A download keeps it safe.";

/// All that comes in and goes out: files, exports and the clipboard.
/// What throws FileError has left the open work as it was.
class Documents {
public:
    Documents(Workspace& workspace, Screen& screen, Host& host)
        : workspace_(&workspace), screen_(&screen), host_(&host) {}

    void askToOpen();
    /// Files that came together. Lessons go first, since homework needs them. What is wrong with
    /// one of several is told, and not thrown.
    void open(std::vector<std::filesystem::path> files);
    /// To the file that this scene came from or was last saved to, else as saveAs(). Asks first if
    /// that file has changed.
    void save();
    void overwrite();
    void saveAs();
    /// Whether watchFile() has anything to watch.
    bool hasFile() const;
    /// Reloads the scene's file if it has changed and the scene has not. Returns whether it did.
    bool watchFile();
    void askForHomeworkName();
    void saveHomework(const std::string& learner);
    void downloadWork();
    void saveItem(const WorkItem& item);
    void exportPicture();
    void exportAs(Language language);
    /// Asks where to put `contents`.
    void offer(const std::string& name, std::string contents,
               std::function<void(const std::filesystem::path&)> saved = {});

    void copyShareLine();
    void copyStepLink();
    /// Takes a link to a step as well.
    void pasteShareLine();
    void copyToSandbox();
    void copyAsStep();

    FileBrowser& browser() { return browser_; }

private:
    /// "square-4", or the name of the Sandbox's file.
    std::string baseName() const;
    void openOne(const std::filesystem::path& file);
    void noteSaved(const std::filesystem::path& file, std::string_view text);
    std::filesystem::path lastFolder() const;
    Size exportSize() const;

    Workspace* workspace_;
    Screen* screen_;
    Host* host_;
    FileBrowser browser_;
    /// The file as it was when watchFile() last read it.
    std::tuple<std::string, std::filesystem::file_time_type, std::uintmax_t> watched_;
};

}  // namespace glassbox::ui
