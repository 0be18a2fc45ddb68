#include "format/toml_reading.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "format/file_kinds.h"
#include "format/files.h"
#include "format/toml_slips.h"

namespace glassbox {
namespace {

constexpr int kDeepestKey = 64;

Place placeOfRegion(const toml::source_region& region) {
    return {region.path ? *region.path : std::string(), static_cast<int>(region.begin.line),
            static_cast<int>(region.begin.column)};
}

/// The length of the comment or string that `text` starts with, else of its first character.
std::size_t lengthOfPiece(std::string_view text) {
    if (text[0] == '#') return std::min(text.find('\n'), text.size());
    if (text[0] != '"' && text[0] != '\'') return 1;
    const bool multiline = text.starts_with(R"(""")") || text.starts_with("'''");
    const std::string_view quotes = text.substr(0, multiline ? 3 : 1);
    std::size_t end = quotes.size();
    while (end < text.size() && !text.substr(end).starts_with(quotes)) {
        end += text[end] == '\\' && quotes[0] == '"' ? 2 : 1;
    }
    // The text of a string of several lines may itself end in quotes.
    return std::min(multiline ? text.find_first_not_of(quotes, end) : end + 1, text.size());
}

/// The parser recurses once for each part of a dotted key and has no limit of its own. A key lies
/// on one line, and no "=" or "," stands between its parts.
void requireShallowKeys(std::string_view text, std::string_view file) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); at += lengthOfPiece(text.substr(at))) {
        if (text[at] == '\n' || text[at] == '=' || text[at] == ',') dots = 0;
        if (text[at] != '.' || ++dots <= kDeepestKey) continue;
        const auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
        refuseForeignFile(text, file);
        throw FileError({std::string(file), line},
                        "This line has too many dots for a key. Numbers need commas between them.");
    }
}

std::optional<double> numberIn(const toml::node& node) {
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    if (const auto* number = node.as_floating_point()) return number->get();
    return std::nullopt;
}

FieldValue listValue(const toml::array& list, std::string_view key) {
    std::vector<double> numbers;
    std::vector<std::string> texts;
    for (const toml::node& item : list) {
        if (const std::optional<double> number = numberIn(item); number && texts.empty()) {
            numbers.push_back(*number);
        } else if (item.is_string() && numbers.empty()) {
            texts.push_back(item.as_string()->get());
        } else {
            refuse(item, fmt::format("{}: Expected one flat list, all numbers or all texts.", key));
        }
    }
    if (texts.empty()) return numbers;
    return texts;
}

const toml::table& tableIn(const toml::node& node, std::string_view key) {
    if (!node.is_table()) {
        refuse(node, fmt::format("{0}: Expected one table, such as [{0}] or {{ ... }}.", key));
    }
    return *node.as_table();
}

void sortByPlace(std::vector<TomlEntry>& entries) {
    std::ranges::sort(entries, [](const TomlEntry& a, const TomlEntry& b) {
        return a.second->source().begin < b.second->source().begin;
    });
}

void collectDotted(const toml::table& table, const std::string& prefix,
                   std::vector<TomlEntry>& entries) {
    for (const auto& [key, node] : table) {
        const std::string name = prefix + std::string(key.str());
        if (node.is_table() && !node.as_table()->is_inline()) {
            collectDotted(*node.as_table(), name + ".", entries);
        } else {
            entries.emplace_back(name, &node);
        }
    }
}

}  // namespace

toml::table parseToml(std::string_view text, std::string_view file) {
    requireWithinFileLimit(text.size(), file);
    toml::table root;
    try {
        requireShallowKeys(text, file);
        root = toml::parse(text, file);
    } catch (const toml::parse_error& error) {
        refuseForeignFile(text, file);
        Place place = placeOfRegion(error.source());
        place.file = file;
        throw FileError(place, explainSyntax(error.description()));
    }
    const auto isOurs = [&](const char* key) { return root.contains(key); };
    if (std::ranges::none_of(
            std::array{"format", "buffer", "mesh", "program", "texture", "draw", "state", "crowd",
                       "strategy", "forgotten", "step", "title", "scene", "lesson", "glsl"},
            isOurs)) {
        refuseForeignFile(text, file);
    }
    if (root.empty()) throw FileError({std::string(file), 1}, "The file is empty.");
    if (const toml::node* format = root.get("format")) requireKnownFormat(*format);
    return root;
}

void requireKnownFormat(const toml::node& node) {
    const auto format = valueAs<std::int64_t>(node, "format");
    if (format == kReadableFormat || format == kBinaryFormat) return;
    refuse(node, fmt::format("This file has format {}, {}this Glassbox reads formats {} and {}.",
                             format, format > kBinaryFormat ? "from a newer version; " : "but ",
                             kReadableFormat, kBinaryFormat));
}

Place placeOf(const toml::node& node) { return placeOfRegion(node.source()); }

void refuse(const toml::node& node, std::string cause) {
    throw FileError(placeOf(node), std::move(cause));
}

FieldValue valueOf(const toml::node& node, std::string_view key) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* list = node.as_array()) return listValue(*list, key);
    refuse(node, fmt::format("{}: Expected a number, text or list, not a {}.", key,
                             node.is_table() ? "table" : "date or time"));
}

std::vector<TomlEntry> entriesOf(const toml::node& table, std::string_view key) {
    std::vector<TomlEntry> entries;
    for (const auto& [name, node] : tableIn(table, key)) entries.emplace_back(name.str(), &node);
    sortByPlace(entries);
    return entries;
}

std::vector<TomlEntry> dottedEntriesOf(const toml::node& table, std::string_view key) {
    std::vector<TomlEntry> entries;
    collectDotted(tableIn(table, key), "", entries);
    sortByPlace(entries);
    return entries;
}

TableReader::TableReader(const toml::node& node, std::string_view what)
    : table_(&tableIn(node, what)), what_(what) {}

const toml::node* TableReader::find(std::string_view key, bool required) {
    if (std::ranges::find(known_, key) == known_.end()) known_.emplace_back(key);
    const toml::node* node = table_->get(key);
    if (!node && required && missing_.empty()) missing_ = key;
    return node;
}

std::vector<const toml::node*> TableReader::list(std::string_view key) {
    std::vector<const toml::node*> tables;
    const toml::node* node = find(key);
    if (!node) return tables;
    if (!node->is_array()) {
        refuse(*node, fmt::format("{0}: Expected a list of tables: start each with double "
                                  "brackets, as in [[{0}]].",
                                  key));
    }
    for (const toml::node& item : *node->as_array()) tables.push_back(&item);
    return tables;
}

void TableReader::finish() const {
    for (const auto& [key, node] : *table_) {
        if (std::ranges::find(known_, key.str()) != known_.end()) continue;
        throw FileError(placeOfRegion(key.source()),
                        fmt::format("Unknown key \"{:.60}\" in this {}. {}", key.str(), what_,
                                    suggestName(key.str(), known_)));
    }
    if (!missing_.empty()) refuse(*table_, fmt::format("This {} needs \"{}\".", what_, missing_));
}

}  // namespace glassbox
