#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace glassbox {

/// Where the splitters are, as shares of the window; 0 leaves one to the layout.
struct Splits {
    double lesson = 0, editors = 0, inspectors = 0;
    double column = 0;  ///< Where the three are in one column.
    bool operator==(const Splits&) const = default;
};

/// Where the user is.
struct Bookmark {
    std::string lesson, step;
    std::string lessonFile;  ///< If that lesson is not built in.
    std::string visited;     ///< The notebook, if it is not the one that the lesson goes on in.
    std::string scene;       ///< The notebook that the Sandbox has open.
    bool operator==(const Bookmark&) const = default;
};

/// The user's choices, and where they were.
struct Settings {
    bool dark = false;
    int zoomPercent = 100;
    Splits splits;
    std::string learner;  ///< Offered as the name on homework that has none.
    std::string folder;   ///< Where the file browser last was.
    Bookmark bookmark;
    std::int64_t remindedAt = 0;  ///< Of the browser's eviction, in milliseconds since 1970.
    bool operator==(const Settings&) const = default;
};

// The text is TOML. The parser throws FileError for other text, and takes defaults for what is
// missing.
std::string formatSettings(const Settings& settings);
Settings parseSettings(std::string_view text);

}  // namespace glassbox
