#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace glassbox {

bool isZipFile(const std::filesystem::path& file);

/// Unpacks one file at a time, into memory only. Everything here throws FileError.
class ZipReader {
public:
    explicit ZipReader(const std::filesystem::path& file);

    struct Entry {
        std::string name;  ///< With its folders, between slashes.
        std::uint64_t position = 0, number = 0;
    };
    /// Its files, without the folders.
    const std::vector<Entry>& entries() const { return entries_; }
    /// Refuses more than kMaxFileBytes. The entry may be from another reader of the same file.
    std::string read(const Entry& entry);

private:
    std::unique_ptr<void, int (*)(void*)> archive_;
    std::vector<Entry> entries_;
};

struct NamedFile {
    std::string name;  ///< UTF-8.
    std::string bytes;
};

/// The bytes of a zip archive.
std::string packZip(std::span<const NamedFile> files);

}  // namespace glassbox
