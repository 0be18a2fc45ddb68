#include "format/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/format.h>

#include "calls/limits.h"

namespace glassbox {
namespace {

namespace fs = std::filesystem;

std::error_code lastSystemError() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

[[noreturn]] void refuseFile(const fs::path& path, std::string_view verb, std::error_code error) {
    throw FileError({toUtf8(path)}, fmt::format("Cannot {} the file: {}.", verb, error.message()));
}

std::error_code writeDirectly(const fs::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    return file ? std::error_code() : lastSystemError();
}

std::error_code writeAndRename(const fs::path& path, fs::file_status old, std::string_view bytes) {
    // Random, so that two running copies never write into one draft.
    const fs::path draft = path.parent_path() / fmt::format(".{:08x}.tmp", std::random_device()());
    std::error_code ignored;
    std::error_code error = writeDirectly(draft, bytes);
    if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!error) fs::rename(draft, path, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

}  // namespace

fs::path toPath(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string toUtf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

void requireWithinFileLimit(std::size_t bytes, std::string_view file) {
    if (bytes <= kMaxFileBytes) return;
    throw FileError({std::string(file)},
                    fmt::format("It is larger than the limit of {} MiB.", kMaxFileBytes >> 20U));
}

std::string readFile(const fs::path& path) {
    std::string bytes = readStart(path, kMaxFileBytes + 1);
    requireWithinFileLimit(bytes.size(), toUtf8(path));
    return bytes;
}

std::string readStart(const fs::path& path, std::size_t count) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        refuseFile(path, "read", std::make_error_code(std::errc::is_a_directory));
    }
    errno = 0;
    std::ifstream file(path, std::ios::binary);
    if (!file) refuseFile(path, "read", lastSystemError());
    std::string bytes;
    // In pieces, because a pipe has no size to ask for.
    for (std::array<char, 16384> piece{}; file && bytes.size() < count;) {
        file.read(piece.data(),
                  static_cast<std::streamsize>(std::min(piece.size(), count - bytes.size())));
        bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) refuseFile(path, "read", lastSystemError());
    return bytes;
}

std::string textOf(std::string bytes, std::string_view file) {
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
    const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[i + high]) * 256 +
                                       static_cast<unsigned char>(bytes[i + 1 - high]));
    }
    try {
        return toUtf8(units);
    } catch (const std::exception&) {
        throw FileError({std::string(file)},
                        "This UTF-16 text is damaged. Save the file as UTF-8.");
    }
}

std::vector<fs::path> listFiles(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (entry->is_regular_file(ignored) && !toUtf8(entry->path().filename()).starts_with('.')) {
            files.push_back(entry->path());
        }
    }
    if (error)
        throw FileError({toUtf8(folder)}, "Cannot read the folder: " + error.message() + ".");
    std::ranges::sort(files);
    return files;
}

void refuseToOverwrite(const fs::path& input, const fs::path& output) {
    std::error_code ignored;
    if (!fs::equivalent(input, output, ignored)) return;
    throw FileError({toUtf8(output)},
                    "This is the file being read. Choose another name for the output.");
}

void writeFile(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::exists(old)) {
        error = writeAndRename(path, old, bytes);
    } else if (!fs::is_regular_file(old)) {
        error = writeDirectly(path, bytes);  // A pipe or device must not be replaced by a file.
    } else if ((old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        error = std::make_error_code(std::errc::permission_denied);
    } else if (const fs::path target = fs::canonical(path, error); !error) {
        error = writeAndRename(target, old, bytes);  // Through a link, which stays one.
    }
    if (error) refuseFile(path, "write", error);
}

}  // namespace glassbox
