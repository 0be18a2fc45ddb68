#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "format/file_error.h"
#include "scene/scene.h"

namespace glassbox {

/// A learner's answers to one lesson. It holds no marks: those are worked out from the scenes.
struct Homework {
    std::string name;
    std::string lesson;                                 ///< Lesson::id.
    std::map<std::string, Scene, std::less<>> answers;  ///< By Step::id.
    /// The exercises in which "Show me" was ever used. Unknown where the file does not say.
    std::optional<std::set<std::string>> shown;
    bool operator==(const Homework&) const = default;
};

/// The text of a homework file, which is TOML.
std::string formatHomework(const Homework& homework);
/// Throws FileError.
Homework parseHomework(std::string_view text, std::string_view file);

/// Whether the text is meant as homework rather than a scene or a lesson, be it valid or not.
bool looksLikeHomework(std::string_view text);

}  // namespace glassbox
