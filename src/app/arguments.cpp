#include "app/arguments.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "calls/limits.h"
#include "format/files.h"
#include "pipeline/gpu.h"
#include "scene/text.h"

namespace glassbox {

Size usualSize(const Scene& scene) {
    return fitAspect(scene.state.aspect, {kMaxPictureSide, View{}.size.height});
}

void refuseToOverwriteInputs(const Catalog& catalog, std::string_view argument,
                             std::string_view output) {
    const std::filesystem::path written = toPath(output);
    refuseToOverwrite(toPath(argument), written);
    refuseToOverwrite(toPath(argument.substr(0, argument.rfind(':'))), written);
    for (std::size_t i = 0; i < catalog.size(); ++i) {
        if (catalog.file(i).empty()) continue;
        refuseToOverwrite(catalog.file(i), written);
        for (const std::string& source : catalog.lesson(i)->sources)
            refuseToOverwrite(toPath(source), written);
    }
}

void refuseMisleadingName(std::string_view output, std::string_view extension) {
    constexpr std::array<std::string_view, 14> kKnown{".png",  ".jpg",  ".jpeg", ".gif",  ".bmp",
                                                      ".webp", ".svg",  ".pdf",  ".html", ".docx",
                                                      ".csv",  ".xlsx", ".ods",  ".cpp"};
    const std::string named = lowerCase(toUtf8(toPath(output).extension()));
    if (named == extension || std::ranges::count(kKnown, named) == 0) return;
    throw FileError({std::string(output)},
                    fmt::format("This writes a {} file, not {}. End the name in {}.", extension,
                                named, extension));
}

}  // namespace glassbox
