#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/scene.h"
#include "workspace/storage.h"

namespace glassbox {

/// The name of the mark that stands in storage while the driver has these shaders in hand.
std::string crashMarkOf(std::span<const Program> programs);

/// Keeps shaders that have ended the program from ending it again unasked.
class CrashGuard {
public:
    explicit CrashGuard(Storage& storage) : storage_(&storage) {}

    /// Whether some other window, or an earlier run, left this mark.
    bool isLeftOver(const std::string& mark) const;
    void beforeCompiling(std::span<const Program> programs);
    /// Takes back the marks that were set here.
    void survived();

private:
    Storage* storage_;
    std::vector<std::string> marks_;
};

}  // namespace glassbox
