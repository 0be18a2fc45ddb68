#pragma once

#include <string>
#include <vector>

#include "codegen/export.h"

namespace glassbox {

/// The size and moment at which exported programs are compared with `render`.
inline constexpr Size kExportSize{128, 96};
inline constexpr double kExportTime = 0.75;

struct ExportCase {
    std::string name;
    Scene scene;
    Exported program;
    Profile profile = Profile::Desktop;
};

/// The different scenes of every lesson, and some that use what the lessons do not.
std::vector<ExportCase> exportCases(Language language);

/// `rgba` is as glReadPixels gives it. Drivers may differ on a few pixels at edges.
void expectSamePicture(const ExportCase& exported, std::string_view rgba, std::size_t spared);

/// Whether the command succeeds. If not, the test fails with what it printed.
bool runs(const std::string& command, const std::string& folder);

}  // namespace glassbox
