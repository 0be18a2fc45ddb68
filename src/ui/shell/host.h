#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "workspace/storage.h"

namespace glassbox::ui {

/// What the shell needs of the desktop or browser that it runs in, beyond ImGui's input and
/// clipboard.
class Host {
public:
    virtual ~Host() = default;

    virtual Storage& storage() = 0;
    virtual void setFullScreen(bool fullScreen) = 0;
    /// Where the shell's file browser starts.
    virtual std::filesystem::path homeFolder() const = 0;

    /// What goes before a share line to make it a link.
    virtual std::string linkPrefix() const { return {}; }

    /// Whether the next two take the place of the shell's file browser.
    virtual bool exchangesFiles() const { return false; }
    /// The files that the user picks go to Shell::openFiles.
    virtual void pickFile() {}
    virtual void download(const std::string& /*name*/, std::string_view /*contents*/) {}
};

}  // namespace glassbox::ui
