#include "format/zip.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <new>

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include "format/files.h"

namespace glassbox {
namespace {

/// What minizip writes into, in place of a file.
struct MemoryFile {
    std::string bytes;
    std::size_t position = 0;

    static MemoryFile& of(voidpf stream) { return *static_cast<MemoryFile*>(stream); }

    zlib_filefunc64_def functions() {
        return {
            .zopen64_file = [](voidpf self, const void*, int) { return self; },
            .zread_file = [](voidpf, voidpf, void*, uLong) -> uLong { return 0; },
            .zwrite_file =
                [](voidpf, voidpf stream, const void* from, uLong size) {
                    MemoryFile& file = of(stream);
                    file.bytes.replace(file.position, size, static_cast<const char*>(from), size);
                    file.position += size;
                    return size;
                },
            .ztell64_file = [](voidpf, voidpf stream) -> ZPOS64_T { return of(stream).position; },
            .zseek64_file = [](voidpf, voidpf stream, ZPOS64_T offset, int origin) -> long {
                MemoryFile& file = of(stream);
                if (origin == ZLIB_FILEFUNC_SEEK_SET) file.position = 0;
                if (origin == ZLIB_FILEFUNC_SEEK_END) file.position = file.bytes.size();
                file.position += static_cast<std::size_t>(offset);
                return 0;
            },
            .zclose_file = [](voidpf, voidpf) { return 0; },
            .zerror_file = [](voidpf, voidpf) { return 0; },
            .opaque = this};
    }
};

zip_fileinfo madeNow() {
    const std::time_t now = std::time(nullptr);
    const std::tm& local = *std::localtime(&now);
    zip_fileinfo info{};
    using Part = decltype(info.tmz_date.tm_sec);  // Signed in some releases.
    info.tmz_date = {static_cast<Part>(local.tm_sec),  static_cast<Part>(local.tm_min),
                     static_cast<Part>(local.tm_hour), static_cast<Part>(local.tm_mday),
                     static_cast<Part>(local.tm_mon),  static_cast<Part>(local.tm_year)};
    return info;
}

}  // namespace

bool isZipFile(const std::filesystem::path& file) {
    std::error_code unreachable;
    // A pipe can be read only once.
    return std::filesystem::is_regular_file(file, unreachable) && readStart(file, 4) == "PK\3\4";
}

ZipReader::ZipReader(const std::filesystem::path& file)
    : archive_(unzOpen64(toUtf8(file).c_str()), unzClose) {
    int status = archive_ ? unzGoToFirstFile(archive_.get()) : UNZ_BADZIPFILE;
    while (status == UNZ_OK) {
        std::array<char, 1024> letters{};
        unz64_file_pos at{};
        unzGetCurrentFileInfo64(archive_.get(), nullptr, letters.data(), letters.size() - 1,
                                nullptr, 0, nullptr, 0);
        unzGetFilePos64(archive_.get(), &at);
        std::string name = letters.data();
        std::ranges::replace(name, '\\', '/');
        if (!name.ends_with('/'))
            entries_.push_back({name, at.pos_in_zip_directory, at.num_of_file});
        status = unzGoToNextFile(archive_.get());
    }
    if (status != UNZ_END_OF_LIST_OF_FILE) {
        throw FileError({toUtf8(file)},
                        "This zip archive is damaged or cut short. Download it again.");
    }
}

std::string ZipReader::read(const Entry& entry) {
    void* archive = archive_.get();
    const unz64_file_pos at{entry.position, entry.number};
    unz_file_info64 info{};
    const bool found =
        unzGoToFilePos64(archive, &at) == UNZ_OK &&
        unzGetCurrentFileInfo64(archive, &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK;
    constexpr uLong kEncrypted = 1;
    if (info.flag & kEncrypted)
        throw FileError({entry.name}, "It has a password. Unpack the archive first.");
    if (!found || unzOpenCurrentFile(archive) != UNZ_OK) {
        throw FileError({entry.name},
                        "It is damaged, or packed in an unusual way. Unpack the archive first.");
    }
    std::string bytes;
    std::array<char, 16384> piece{};
    int count = 0;
    while ((count = unzReadCurrentFile(archive, piece.data(), piece.size())) > 0) {
        bytes.append(piece.data(), count);
        requireWithinFileLimit(bytes.size(), entry.name);
    }
    if (unzCloseCurrentFile(archive) != UNZ_OK || count < 0 ||
        bytes.size() != info.uncompressed_size) {
        throw FileError({entry.name}, "It is damaged in the archive.");
    }
    return bytes;
}

std::string packZip(std::span<const NamedFile> files) {
    constexpr uLong kNameIsUtf8 = 1U << 11U;
    MemoryFile out;
    zlib_filefunc64_def functions = out.functions();
    zipFile archive = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
    const zip_fileinfo info = madeNow();
    const bool packed = std::ranges::all_of(files, [&](const NamedFile& file) {
        return zipOpenNewFileInZip4(archive, file.name.c_str(), &info, nullptr, 0, nullptr, 0,
                                    nullptr, Z_DEFLATED, Z_BEST_SPEED, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                    Z_DEFAULT_STRATEGY, nullptr, 0, 0, kNameIsUtf8) == ZIP_OK &&
               zipWriteInFileInZip(archive, file.bytes.data(),
                                   static_cast<unsigned>(file.bytes.size())) == ZIP_OK &&
               zipCloseFileInZip(archive) == ZIP_OK;
    });
    if (zipClose(archive, nullptr) != ZIP_OK || !packed) throw std::bad_alloc();
    return std::move(out.bytes);
}

}  // namespace glassbox
