#pragma once

#include <map>
#include <memory>
#include <string>

#include "ui/shell/edit_queue.h"

namespace glassbox::ui {

/// "Your work": every scene that was edited, to open, rename, delete or download.
class WorkDialog {
public:
    void draw(const ShellContext& context);

private:
    struct Picture {
        std::unique_ptr<Canvas> canvas;  ///< Null if there is nothing that may be drawn.
        Size size;
        bool finished = false, seen = false;
    };

    void drawList(const ShellContext& context, const std::vector<const WorkItem*>& items);
    void drawRow(const ShellContext& context, const WorkItem& item, std::size_t number,
                 float height);
    void drawName(const ShellContext& context, const WorkItem& item, Rect box);
    void drawPicture(const ShellContext& context, const Version& version, Rect box);

    std::map<std::string, Picture> pictures_;  // Of the rows in sight, by their files.
    bool painted_ = false;                     // In this frame, which has time for one.
    std::string filter_;
    std::string renaming_, newName_;  // The first is a file's name.
    bool focusesName_ = false;
};

}  // namespace glassbox::ui
