#include "course/catalog.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assets/assets.h"
#include "course/lesson_file.h"
#include "format/files.h"
#include "format/scene_file.h"
#include "format/share.h"
#include "format/toml_reading.h"
#include "scene/text.h"

namespace glassbox {
namespace {

namespace fs = std::filesystem;

std::vector<fs::file_time_type> saveTimes(const fs::path& file, const Lesson& lesson) {
    std::error_code ignored;  // A missing file has a time of its own, so it counts as a change.
    std::vector<fs::file_time_type> times{fs::last_write_time(file, ignored)};
    for (const std::string& source : lesson.sources) {
        times.push_back(fs::last_write_time(toPath(source), ignored));
    }
    return times;
}

bool namesAFile(std::string_view argument) {
    std::error_code ignored;
    const fs::file_status status = fs::status(toPath(argument), ignored);
    return fs::exists(status) && !fs::is_directory(status);
}

[[noreturn]] void refuseArgument(const Catalog& catalog, std::string_view argument) {
    if (std::error_code ignored; fs::is_directory(toPath(argument), ignored)) {
        throw FileError({std::string(argument)},
                        "This is a folder. Name a file in it, or add its lessons with --lessons.");
    }
    if (argument.find_first_of("./\\") != std::string_view::npos) readFile(toPath(argument));
    std::vector<std::string> ids(catalog.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = catalog.id(i);
    throw FileError({std::string(argument)},
                    "There is no such file or lesson. " + suggestName(argument, ids));
}

/// `text` is a step's number, counted from 1, or its id.
std::size_t findStep(const Lesson& lesson, std::string_view text, std::string_view argument) {
    std::size_t number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ptr != text.data() + text.size()) number = 0;
    if (number >= 1 && number <= lesson.steps.size()) return number - 1;
    const auto step = std::ranges::find(lesson.steps, text, &Step::id);
    if (step != lesson.steps.end()) return static_cast<std::size_t>(step - lesson.steps.begin());
    throw FileError({std::string(argument)}, fmt::format("The lesson \"{}\" has steps 1 to {}.",
                                                         lesson.id, lesson.steps.size()));
}

/// It has no path, so that Save cannot put a scene in place of the homework.
SceneFile answerIn(Homework homework, const std::string& file, std::string_view exercise) {
    std::vector<std::string> ids;
    for (auto& [id, scene] : homework.answers) {
        if (id == exercise || (exercise.empty() && homework.answers.size() == 1))
            return {std::move(scene), homework.name.empty() ? id : homework.name + ": " + id};
        ids.push_back(id);
    }
    if (ids.empty()) throw FileError({file}, "This is homework without any answer.");
    throw FileError({file},
                    fmt::format("This is homework for \"{}\" with answers to: {}. Name one, "
                                "as in \"{}:{}\".",
                                homework.lesson, fmt::join(ids, ", "), file, ids.front()));
}

}  // namespace

Catalog::Catalog() {
    for (const Asset& asset : courseAssets()) {
        if (toPath(asset.name).parent_path() != "lessons") continue;
        // The id and title stand above the first table, and are all that the start needs.
        const toml::table head =
            parseToml(asset.bytes.substr(0, asset.bytes.find("\n[") + 1), asset.name);
        entries_.push_back({.id = head["id"].value_or(std::string()),
                            .title = head["title"].value_or(std::string()),
                            .asset = asset.name});
    }
}

std::optional<std::size_t> Catalog::find(std::string_view lessonId) const {
    const auto entry = std::ranges::find(entries_, lessonId, &Entry::id);
    if (entry == entries_.end()) return std::nullopt;
    return static_cast<std::size_t>(entry - entries_.begin());
}

std::shared_ptr<const Lesson> Catalog::lesson(std::size_t index) const {
    const Entry& entry = entries_[index];
    if (!entry.lesson) {
        entry.lesson = std::make_shared<const Lesson>(
            parseLesson(*findAsset(courseAssets(), entry.asset), entry.asset));
    }
    return entry.lesson;
}

std::size_t Catalog::put(const fs::path& file, Lesson lesson) {
    const std::size_t index = find(lesson.id).value_or(size());
    if (index == size()) entries_.emplace_back();
    entries_[index] = {lesson.id, lesson.title, {}, file, saveTimes(file, lesson)};
    entries_[index].lesson = std::make_shared<const Lesson>(std::move(lesson));
    return index;
}

std::size_t Catalog::add(const fs::path& file) { return put(file, readLesson(file)); }

void Catalog::addFolder(const fs::path& folder) {
    std::map<std::string, fs::path> fileOfId;
    std::vector<std::pair<fs::path, Lesson>> lessons;
    for (const fs::path& file : listFiles(folder)) {
        if (file.extension() != ".toml" || !looksLikeLesson(readText(file))) continue;
        const Lesson& lesson = lessons.emplace_back(file, readLesson(file)).second;
        if (const auto [other, added] = fileOfId.emplace(lesson.id, file); !added) {
            throw FileError({toUtf8(file)}, fmt::format("{} also has the id \"{}\".",
                                                        toUtf8(other->second), lesson.id));
        }
    }
    if (lessons.empty())
        throw FileError({toUtf8(folder)}, "There is no lesson file (*.toml) here.");
    for (auto& [file, lesson] : lessons) put(file, std::move(lesson));
}

std::vector<FileError> Catalog::addHosted(const std::vector<fs::path>& files) {
    std::vector<FileError> errors;
    for (const fs::path& file : files) {
        try {
            if (lowerCase(toUtf8(file.extension())) != ".toml") continue;
            if (!looksLikeLesson(readText(file))) {
                readScene(file);  // It may be a lesson that is too broken to look like one.
                continue;
            }
            Lesson lesson = readLesson(file);
            if (const auto other = find(lesson.id);
                other && entries_[*other].hosted && entries_[*other].file != file) {
                throw FileError({toUtf8(file)},
                                fmt::format("{} also has the id \"{}\".",
                                            toUtf8(entries_[*other].file), lesson.id));
            }
            entries_[put(file, std::move(lesson))].hosted = true;
        } catch (const FileError& error) {
            errors.push_back(error);
        }
    }
    return errors;
}

bool Catalog::isSource(const fs::path& file) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
        return entry.lesson &&
               std::ranges::any_of(entry.lesson->sources, [&](const std::string& source) {
                   std::error_code missing;
                   return fs::equivalent(toPath(source), file, missing);
               });
    });
}

Opened Catalog::openFile(const fs::path& file) {
    std::string text = readText(file);
    if (looksLikeHomework(text)) return Answers{parseHomework(text, toUtf8(file)), toUtf8(file)};
    if (looksLikeLesson(text)) return StepRef{add(file)};
    try {
        Scene scene = parseScene(text, toUtf8(file));
        return SceneFile{std::move(scene), toUtf8(file.stem()), file, std::move(text)};
    } catch (const FileError& error) {
        // A link in a comment of a scene with a mistake is not what the user wants opened.
        const bool ours = error.place.line > 0 && text.find("[[") != std::string::npos;
        if (std::optional<Opened> linked = ours ? std::nullopt : openLink(text))
            return std::move(*linked);
        throw;
    }
}

std::optional<Opened> Catalog::openLink(std::string_view text) {
    if (holdsShareLine(text)) return SceneFile{fromShareLine(text), "Shared scene"};
    // "clinic:half" of itself, or of a web address that ends in "#clinic:half".
    text.remove_prefix(text.rfind('#') + 1);
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    text = text.substr(0, text.find_first_of("\r\n"));
    text = text.substr(0, text.find(' ', text.find(':')));
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    const std::size_t colon = text.find(':');
    const std::optional<std::size_t> index = find(text.substr(0, colon));
    if (!index) return std::nullopt;
    return StepRef{*index, colon == std::string_view::npos
                               ? 0
                               : findStep(*lesson(*index), text.substr(colon + 1), text)};
}

Opened Catalog::open(std::string_view argument) {
    if (holdsShareLine(argument)) return *openLink(argument);
    if (namesAFile(argument)) return openFile(toPath(argument));
    if (const auto index = find(argument)) return StepRef{*index};
    const std::size_t colon = argument.rfind(':');
    // A drive letter's colon comes second.
    if (colon == std::string_view::npos || colon < 2) refuseArgument(*this, argument);
    const std::string_view name = argument.substr(0, colon), step = argument.substr(colon + 1);
    if (namesAFile(name)) {
        if (const std::string text = readText(toPath(name)); looksLikeHomework(text)) {
            return answerIn(parseHomework(text, name), std::string(name), step);
        }
        Lesson read = readLesson(toPath(name));
        const std::size_t index = findStep(read, step, argument);
        return StepRef{put(toPath(name), std::move(read)), index};
    }
    const std::optional<std::size_t> index = find(name);
    if (!index) refuseArgument(*this, name);
    return StepRef{*index, findStep(*lesson(*index), step, argument)};
}

Scene Catalog::scene(std::string_view argument) {
    Opened opened = open(argument);
    if (const auto* ref = std::get_if<StepRef>(&opened)) {
        return lesson(ref->lesson)->steps[ref->step].scene;
    }
    if (auto* answers = std::get_if<Answers>(&opened)) {
        return answerIn(std::move(answers->homework), std::string(argument), {}).scene;
    }
    return std::move(std::get<SceneFile>(opened).scene);
}

std::shared_ptr<const Lesson> Catalog::openLesson(std::string_view argument) {
    if (namesAFile(argument)) return lesson(add(toPath(argument)));
    const std::optional<std::size_t> index = find(argument);
    if (!index) refuseArgument(*this, argument);
    return lesson(*index);
}

bool Catalog::watchesFiles() const {
    return std::ranges::any_of(
        entries_, [](const Entry& entry) { return !entry.file.empty() && !entry.hosted; });
}

std::string Catalog::mistake() const {
    const auto broken = std::ranges::find_if_not(entries_, &std::string::empty, &Entry::mistake);
    return broken == entries_.end() ? "" : broken->mistake;
}

std::vector<std::size_t> Catalog::reload() {
    std::vector<std::size_t> reloaded;
    for (std::size_t i = 0; i < size(); ++i) {
        Entry& entry = entries_[i];
        if (entry.file.empty()) continue;
        std::vector<fs::file_time_type> saved = saveTimes(entry.file, *entry.lesson);
        if (saved == entry.saved) continue;
        entry.saved = std::move(saved);
        try {
            Lesson read = readLesson(entry.file);
            if (find(read.id).value_or(i) != i) {
                throw FileError({toUtf8(entry.file)},
                                fmt::format("Another lesson has the id \"{}\".", read.id));
            }
            entry.id = read.id;
            reloaded.push_back(put(fs::path(entry.file), std::move(read)));
        } catch (const FileError& error) {
            entry.mistake = error.what();
        }
    }
    return reloaded;
}

Scene sandboxScene() {
    constexpr std::string_view kName = "lessons/scenes/sandbox.toml";
    return parseScene(*findAsset(courseAssets(), kName), kName);
}

}  // namespace glassbox
