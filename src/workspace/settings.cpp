#include "workspace/settings.h"

#include <sstream>

#include <toml++/toml.h>

#include "format/file_error.h"

namespace glassbox {
namespace {

toml::table parseSavedTable(std::string_view text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw FileError({}, std::string(error.description()));
    }
}

std::string formatSavedTable(const toml::table& table) {
    std::ostringstream text;
    text << table << '\n';
    return text.str();
}

double shareIn(const toml::table& table, std::string_view key) {
    const double share = table[key].value_or(0.0);
    return share > 0 && share < 1 ? share : 0;
}

}  // namespace

std::string formatSettings(const Settings& settings) {
    return formatSavedTable(toml::table{{"dark", settings.dark},
                                        {"zoom", settings.zoomPercent},
                                        {"lesson_width", settings.splits.lesson},
                                        {"editors_width", settings.splits.editors},
                                        {"inspectors_height", settings.splits.inspectors},
                                        {"column_width", settings.splits.column},
                                        {"learner", settings.learner},
                                        {"folder", settings.folder},
                                        {"lesson", settings.bookmark.lesson},
                                        {"step", settings.bookmark.step},
                                        {"lesson_file", settings.bookmark.lessonFile},
                                        {"visited", settings.bookmark.visited},
                                        {"scene", settings.bookmark.scene},
                                        {"reminded_at", settings.remindedAt}});
}

Settings parseSettings(std::string_view text) {
    const toml::table table = parseSavedTable(text);
    return {.dark = table["dark"].value_or(false),
            .zoomPercent = table["zoom"].value_or(100),
            .splits = {shareIn(table, "lesson_width"), shareIn(table, "editors_width"),
                       shareIn(table, "inspectors_height"), shareIn(table, "column_width")},
            .learner = table["learner"].value_or(""),
            .folder = table["folder"].value_or(""),
            .bookmark = {.lesson = table["lesson"].value_or(""),
                         .step = table["step"].value_or(""),
                         .lessonFile = table["lesson_file"].value_or(""),
                         .visited = table["visited"].value_or(""),
                         .scene = table["scene"].value_or("")},
            .remindedAt = table["reminded_at"].value_or(std::int64_t{0})};
}

}  // namespace glassbox
