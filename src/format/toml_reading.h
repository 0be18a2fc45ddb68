#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <toml++/toml.h>

#include "format/file_error.h"
#include "format/scene_file.h"
#include "scene/field_values.h"

// What the readers of scenes, lessons and homework share. Everything here throws FileError.

namespace glassbox {

/// Also refuses text beyond the size limit, and a file of an unknown `format`.
toml::table parseToml(std::string_view text, std::string_view file);
/// Of the value of a `format` key.
void requireKnownFormat(const toml::node& node);

Place placeOf(const toml::node& node);
[[noreturn]] void refuse(const toml::node& node, std::string cause);

/// Runs `action`, giving any FieldError the place of `node` and the name of its key.
template <class Action>
decltype(auto) blaming(const toml::node& node, std::string_view key, const Action& action) {
    try {
        return action();
    } catch (const FieldError& error) {
        refuse(node, std::string(key) + ": " + error.what());
    }
}

FieldValue valueOf(const toml::node& node, std::string_view key);

template <class T>
T valueAs(const toml::node& node, std::string_view key) {
    return blaming(node, key, [&] { return valueAs<T>(valueOf(node, key)); });
}

using TomlEntry = std::pair<std::string, const toml::node*>;
/// A table's entries in the order of the file.
std::vector<TomlEntry> entriesOf(const toml::node& table, std::string_view key);
/// The same with dotted keys joined again: {"state.cull", true}. Inline tables stay values.
std::vector<TomlEntry> dottedEntriesOf(const toml::node& table, std::string_view key);

/// Hands out a table's values and remembers which keys were asked for.
class TableReader {
public:
    /// `what` names the table in messages: "draw".
    TableReader(const toml::node& node, std::string_view what);

    const toml::table& table() const { return *table_; }

    /// Null if the key is absent. finish() reports that if it is `required`.
    const toml::node* find(std::string_view key, bool required = false);
    /// The tables of a [[key]] list.
    std::vector<const toml::node*> list(std::string_view key);

    /// Leaves `to` alone if the key is absent.
    template <class T>
    void read(std::string_view key, T& to, bool required = false) {
        if (const toml::node* node = find(key, required)) to = valueAs<T>(*node, key);
    }
    template <class T>
    void require(std::string_view key, T& to) {
        read(key, to, true);
    }

    /// Refuses a key that nobody asked for, and only then a missing one, which it may be a slip
    /// for.
    void finish() const;

private:
    const toml::table* table_;
    std::string what_;
    std::vector<std::string> known_;
    std::string missing_;
};

}  // namespace glassbox
