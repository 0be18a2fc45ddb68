#include "platform/browser/files.h"

#include <algorithm>

#include "platform/browser/page.h"

// In files.js.
extern "C" {
char* filesNames();
int filesSize(const char* name);
void filesCopy(const char* name, char* to, std::size_t size);
void filesStore(const char* name, const char* text, std::size_t size, const char* replaced);
void filesForget(const char* name);
bool filesPersist();
}

namespace glassbox::page {

std::vector<std::string> storedNames() { return takeLines(filesNames()); }

std::optional<std::string> storedText(const std::string& name, std::size_t most) {
    const int size = filesSize(name.c_str());
    if (size < 0) return std::nullopt;
    std::string text(std::min(static_cast<std::size_t>(size), most), '\0');
    filesCopy(name.c_str(), text.data(), text.size());
    return text;
}

void store(const std::string& name, std::string_view text, std::span<const std::string> replaced) {
    std::string lines;
    for (const std::string& old : replaced) lines += old + '\n';
    filesStore(name.c_str(), text.data(), text.size(), lines.c_str());
}

void forget(const std::string& name) { filesForget(name.c_str()); }
bool storagePersists() { return filesPersist(); }

}  // namespace glassbox::page
