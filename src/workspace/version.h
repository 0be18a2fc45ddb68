#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "course/lesson.h"

// One file of saved work. Its name says whose it is and when it was made, its first line says the
// rest in a comment, and what follows is an ordinary scene file.

namespace glassbox {

/// Where the versions of one step's work are kept. Each part is safe in a file name.
///
/// A notebook is one learner's work on one lesson, or one scene of the Sandbox.
struct Slot {
    std::string notebook, lesson, step;

    /// The slot that holds the notebook's learner, and when it was taken up.
    Slot cover() const { return {notebook, lesson, ""}; }
    /// The slot that holds a Sandbox scene as it was opened.
    Slot origin() const { return {notebook, lesson, "opened"}; }
    bool inSandbox() const;
    /// What the names of its files start with.
    std::string prefix() const { return notebookPrefix() + step + '.'; }
    std::string notebookPrefix() const { return "work/" + notebook + '.' + lesson + '.'; }
    auto operator<=>(const Slot&) const = default;
};

/// The notebook that a lesson, or the Sandbox, has from the start.
inline constexpr std::string_view kFirstNotebook = "own";
std::string newNotebookId();

/// Safe as a file name everywhere, and different for different ids even where case is ignored.
std::string asFileName(std::string_view id);
Slot slotOf(std::string_view notebook, const Lesson& lesson, const Step& step);
Slot sandboxSlot(std::string_view notebook);

/// Tells texts apart.
std::string fingerprintOf(std::string_view text);
/// Of the scene that a step starts with, by which a changed lesson is noticed.
std::string startMarkOf(const Scene& scene);

struct StepProgress {
    bool passed = false;  ///< The exercise, at some time, without "Show me".
    std::size_t hints = 0;
    bool shown = false;  ///< The scene comes from "Show me", so a pass earns no credit.
    bool everShown = false;
    bool revealed = false;  ///< The prediction.
    bool operator==(const StepProgress&) const = default;
};

/// The scene file that Save writes to, as it was last read or written.
struct FileLink {
    std::string path;
    std::string text,
        scene;  ///< Fingerprints of its text and its scene; none for the scene as opened.
    bool operator==(const FileLink&) const = default;
};

/// Why a version stays when a newer one is saved.
enum class Aside : std::uint8_t {
    No,
    Reset,
    Example,
    ShowMe,
    Replaced,
    Undo,
    Answer,
    LessonChanged,
    Earlier
};

struct Version {
    Slot slot;
    std::int64_t time = 0;  ///< Milliseconds since 1970. The latest is the slot's present state.
    std::string salt;       ///< Tells apart versions of one time.

    std::string title;  ///< Of the step or the opened file.
    std::string name;   ///< The user's own for it; on a cover, the learner.
    std::string start;  ///< startMarkOf() the step.
    std::string scene;  ///< Its fingerprint; empty where the step's own scene stands.
    /// `passed` is true only of the version that passed.
    StepProgress progress;
    Aside aside = Aside::No;
    FileLink file;
    std::int64_t takenUp = 0;  ///< On a cover. The lesson goes on in the notebook with the latest.
    bool damaged = false;      ///< Nothing but its name could be read.

    std::string fileName() const;
    bool operator==(const Version&) const = default;
};

/// The longest that a header can be.
inline constexpr std::size_t kHeaderBytes = 16384;
inline constexpr std::size_t kLongestName = 200;

/// The version's first line.
std::string formatHeader(const Version& version);
/// What a name alone says; nothing if it is not that of a version.
std::optional<Version> parseVersionName(std::string_view fileName);
/// Adds what the start of its text says, or marks it as damaged.
void parseHeader(std::string_view text, Version& version);
/// All that follows the header.
std::string_view bodyOf(std::string_view text);

}  // namespace glassbox
