#include "workspace/storage.h"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "calls/limits.h"
#include "format/files.h"

namespace glassbox {

void Storage::refresh() {
    Names found;
    for (std::string& name : list()) found.insert(std::move(name));
    for (const auto& [name, write] : unconfirmed_) {
        found.insert(name);
        for (const std::string& old : write.replaced) found.erase(old);
    }
    if (found == names_) return;
    names_ = std::move(found);
    ++revision_;
}

std::optional<std::string> Storage::read(const std::string& name, std::size_t most) {
    const auto write = unconfirmed_.find(name);
    return write == unconfirmed_.end() ? load(name, most) : write->second.text.substr(0, most);
}

void Storage::write(const std::string& name, std::string text, std::vector<std::string> replaced) {
    Unconfirmed& write = unconfirmed_[name];
    write.text = std::move(text);
    for (std::string& old : replaced) {
        names_.erase(old);
        // One that never arrived hands on what it was to replace.
        if (auto earlier = unconfirmed_.extract(old)) {
            const std::vector<std::string>& older = earlier.mapped().replaced;
            write.replaced.insert(write.replaced.end(), older.begin(), older.end());
            if (earlier.mapped().underWay == 0) continue;
        }
        write.replaced.push_back(std::move(old));
    }
    names_.insert(name);
    ++revision_;
    submit(name);
}

void Storage::remove(const std::string& name) {
    if (auto write = unconfirmed_.extract(name)) {
        for (const std::string& old : write.mapped().replaced) erase(old);
    }
    if (!isHeld(name)) erase(name);
    names_.erase(name);
    ++revision_;
}

void Storage::submit(const std::string& name) {
    if (isHeld(name)) return;
    Unconfirmed& write = unconfirmed_.at(name);
    ++write.underWay;
    if (write.text.size() > kMaxFileBytes) {
        finish(name, "The scene is larger than a file may be.");
    } else {
        store(name, write.text, write.replaced);
    }
}

void Storage::finish(const std::string& name, const std::string& failure) {
    const auto write = unconfirmed_.find(name);
    if (write == unconfirmed_.end() || --write->second.underWay > 0) return;
    if (failure.empty()) {
        unconfirmed_.erase(write);
    } else {
        write->second.underWay = 0;
        write->second.failure = failure;
    }
}

std::string Storage::failure() const {
    for (const auto& [name, write] : unconfirmed_) {
        if (!write.failure.empty()) return write.failure;
    }
    return {};
}

void Storage::retry() {
    std::vector<std::string> waiting;
    for (const auto& [name, write] : unconfirmed_) {
        if (write.underWay == 0) waiting.push_back(name);
    }
    for (const std::string& name : waiting) submit(name);
}

void Storage::hold(std::string start) {
    std::erase_if(unconfirmed_, [&](const auto& write) { return isHeld(write.first); });
    if (std::erase_if(names_, [&](const std::string& name) { return isHeld(name); }) > 0)
        ++revision_;
    held_ = std::move(start);
}

void Storage::release() {
    held_.clear();
    ++revision_;
    retry();
}

std::vector<std::string> FolderStorage::list() {
    namespace fs = std::filesystem;
    std::vector<std::string> names;
    const std::size_t start = (folder_ / "").generic_u8string().size();
    std::error_code error, ignored;
    for (fs::recursive_directory_iterator
             entry(folder_, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const std::u8string path = entry->path().generic_u8string();
        const bool hidden = path[path.rfind('/') + 1] == '.';
        if (!hidden && entry->is_regular_file(ignored))
            names.emplace_back(path.begin() + static_cast<std::ptrdiff_t>(start), path.end());
    }
    return names;
}

std::optional<std::string> FolderStorage::load(const std::string& name, std::size_t most) {
    const std::filesystem::path file = folder_ / toPath(name);
    try {
        return most == kWhole ? readFile(file) : readStart(file, most);
    } catch (const FileError&) {
        if (std::error_code ignored; std::filesystem::exists(file, ignored)) throw;
        return std::nullopt;
    }
}

void FolderStorage::store(const std::string& name, std::string_view text,
                          std::span<const std::string> replaced) {
    const std::filesystem::path file = folder_ / toPath(name);
    const std::filesystem::path draft =
        file.parent_path() / fmt::format(".{:08x}.tmp", std::random_device()());
    std::error_code error, ignored;
    std::string failure;
    try {
        std::filesystem::create_directories(file.parent_path(), error);
        if (error) throw FileError({}, error.message());
        // Linux puts a file's bytes on the disk first only when it replaces another. Without that,
        // a power cut could leave the new one empty and the old ones gone.
        if (!replaced.empty()) writeFile(draft, "");
        writeFile(draft, text);
        std::filesystem::rename(draft, file, error);
        if (error) throw FileError({}, error.message());
        for (const std::string& old : replaced) erase(old);
    } catch (const FileError& refusal) {
        std::filesystem::remove(draft, ignored);
        failure = toUtf8(folder_) + ": " + refusal.cause;
    }
    finish(name, failure);
}

void FolderStorage::erase(const std::string& name) {
    std::error_code stillThere;  // It then shows in the list again.
    std::filesystem::remove(folder_ / toPath(name), stillThere);
}

std::string FolderStorage::locate(const std::string& name) const {
    return toUtf8((folder_ / toPath(name)).make_preferred());
}

}  // namespace glassbox
