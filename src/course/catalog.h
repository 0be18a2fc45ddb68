#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "course/homework.h"
#include "course/lesson.h"

namespace glassbox {

struct StepRef {
    std::size_t lesson = 0;  ///< Index into the catalog.
    std::size_t step = 0;
    bool operator==(const StepRef&) const = default;
};

struct SceneFile {
    Scene scene;
    std::string title;
    std::filesystem::path path;  ///< Empty for a share line or an answer in homework.
    std::string text;            ///< Of that file.
};

struct Answers {
    Homework homework;
    std::string file;
};

/// What a file or an argument turned out to be.
using Opened = std::variant<StepRef, SceneFile, Answers>;

/// The lessons on offer, in order. Whatever throws FileError leaves the catalog as it was.
class Catalog {
public:
    /// The built-in lessons. Each is parsed when it is first asked for.
    Catalog();

    std::size_t size() const { return entries_.size(); }
    const std::string& id(std::size_t index) const { return entries_[index].id; }
    const std::string& title(std::size_t index) const { return entries_[index].title; }
    /// Empty for a built-in lesson.
    const std::filesystem::path& file(std::size_t index) const { return entries_[index].file; }
    std::optional<std::size_t> find(std::string_view lessonId) const;
    /// A reload makes a new Lesson, so one that is held stays valid.
    std::shared_ptr<const Lesson> lesson(std::size_t index) const;

    /// Adds a lesson file at the end, or in the place of the lesson with its id.
    std::size_t add(const std::filesystem::path& file);
    /// Adds every lesson file of a folder, by name. Other files are passed over.
    void addFolder(const std::filesystem::path& folder);

    /// The same for the files that a site lists, each on its own. Returns what was wrong with any.
    std::vector<FileError> addHosted(const std::vector<std::filesystem::path>& files);
    /// Whether everybody who has this Glassbox, or comes to this site, has the lesson too.
    bool isPublic(std::size_t index) const {
        return entries_[index].file.empty() || entries_[index].hosted;
    }
    /// Whether some lesson was made from this shader or scene file.
    bool isSource(const std::filesystem::path& file) const;

    /// A scene file, a text with a link, homework, or a lesson file, which is added.
    Opened openFile(const std::filesystem::path& file);
    /// The command line's SCENE: a file, LESSON[:STEP], LESSON_FILE:STEP or a share line.
    Opened open(std::string_view argument);
    /// What a text holds a link to, among other words or alone.
    std::optional<Opened> openLink(std::string_view text);
    /// The same as open(), for a command that wants only the scene.
    Scene scene(std::string_view argument);
    /// A lesson's id or file.
    std::shared_ptr<const Lesson> openLesson(std::string_view argument);

    /// Whether any lesson came from a file, so that reload() is worth calling now and then.
    bool watchesFiles() const;
    /// Reads the lesson files that were saved since the last call, and returns those that have
    /// changed. Of one with a mistake, the last good version stays.
    std::vector<std::size_t> reload();
    /// What is wrong with such a file, until it is mended.
    std::string mistake() const;

private:
    struct Entry {
        std::string id;
        std::string title;
        std::string_view asset;  ///< The name of a built-in lesson's text.
        std::filesystem::path file;
        std::vector<std::filesystem::file_time_type> saved;  ///< Of the file and its sources.
        bool hosted = false;
        std::string mistake;
        mutable std::shared_ptr<const Lesson> lesson;
    };
    std::size_t put(const std::filesystem::path& file, Lesson lesson);

    std::vector<Entry> entries_;
};

/// The built-in step that benchmarks draw.
inline constexpr std::string_view kBenchmarkCrowd = "objects:crowd";

/// What the Sandbox starts with.
Scene sandboxScene();

}  // namespace glassbox
