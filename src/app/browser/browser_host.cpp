#include "app/browser/browser_host.h"

#include "platform/browser/files.h"
#include "platform/browser/page.h"

namespace glassbox {

bool BrowserStorage::mayBeEvicted() const { return !page::storagePersists(); }

std::vector<std::string> BrowserStorage::list() { return page::storedNames(); }

std::optional<std::string> BrowserStorage::load(const std::string& name, std::size_t most) {
    return page::storedText(name, most);
}

void BrowserStorage::store(const std::string& name, std::string_view text,
                           std::span<const std::string> replaced) {
    page::store(name, text, replaced);
}

void BrowserStorage::erase(const std::string& name) { page::forget(name); }

void BrowserHost::setFullScreen(bool fullScreen) { page::setFullScreen(fullScreen); }

std::string BrowserHost::linkPrefix() const { return page::address() + "#"; }

void BrowserHost::pickFile() { page::pickFile(); }

void BrowserHost::download(const std::string& name, std::string_view contents) {
    page::download(name, contents);
}

}  // namespace glassbox
