#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The site's texts in IndexedDB, of which the page holds a copy that other tabs keep up to date.
/// The other half of each function is in files.js.
namespace glassbox::page {

std::vector<std::string> storedNames();
std::optional<std::string> storedText(const std::string& name, std::size_t most);
/// Removes the `replaced` ones in the same transaction. Ends with Listener::stored().
void store(const std::string& name, std::string_view text, std::span<const std::string> replaced);
void forget(const std::string& name);
/// Whether the browser has promised not to delete them of its own accord.
bool storagePersists();

}  // namespace glassbox::page
