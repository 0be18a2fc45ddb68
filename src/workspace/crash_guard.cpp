#include "workspace/crash_guard.h"

#include <algorithm>

#include "workspace/version.h"

namespace glassbox {

std::string crashMarkOf(std::span<const Program> programs) {
    std::string sources;
    for (const Program& program : programs)
        sources += program.vertex + '\0' + program.fragment + '\0';
    return "compiling/" + fingerprintOf(sources);
}

bool CrashGuard::isLeftOver(const std::string& mark) const {
    return storage_->names().contains(mark) && std::ranges::count(marks_, mark) == 0;
}

void CrashGuard::beforeCompiling(std::span<const Program> programs) {
    storage_->write(marks_.emplace_back(crashMarkOf(programs)), "");
}

void CrashGuard::survived() {
    for (const std::string& mark : marks_) storage_->remove(mark);
    marks_.clear();
}

}  // namespace glassbox
