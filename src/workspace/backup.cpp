#include "workspace/backup.h"

#include <algorithm>
#include <map>

#include "format/files.h"
#include "format/zip.h"

namespace glassbox {
namespace {

/// An archive of a few kilobytes can unpack to any size.
constexpr std::size_t kMostRestoredBytes = std::size_t{1} << 30U;

struct BackedUp {
    Version version;
    std::string text;

    /// A file's path means nothing on another computer, and must not be written to there.
    std::string portableText() {
        if (version.damaged) return std::move(text);
        version.file = {};
        return formatHeader(version).append(bodyOf(text));
    }
};

bool holdsScene(const Version& version) {
    return !version.scene.empty() && !version.slot.step.empty();
}

bool holdsAll(const SavedWork& saved, const Slot& notebook, const std::vector<BackedUp>& files) {
    const std::vector<Version> here = saved.versionsUnder(notebook.notebookPrefix());
    return !here.empty() && std::ranges::all_of(files, [&](const BackedUp& file) {
        return (!holdsScene(file.version) && !file.version.damaged) ||
               std::ranges::any_of(here, [&](const Version& version) {
                   return version.slot.step == file.version.slot.step &&
                          version.scene == file.version.scene;
               });
    });
}

std::size_t restoreNotebook(SavedWork& saved, const Slot& cover, std::vector<BackedUp>& files) {
    std::string names;
    for (const BackedUp& file : files) names += file.version.fileName();
    // The same archive gives the same id, so that restoring it twice adds nothing.
    const Slot copy{fingerprintOf(names), cover.lesson, ""};
    if (holdsAll(saved, cover, files) || holdsAll(saved, copy, files)) return 0;
    Slot target = cover;
    if (!saved.versionsUnder(target.notebookPrefix()).empty()) target = copy;
    if (!saved.versionsUnder(target.notebookPrefix()).empty()) target.notebook = newNotebookId();

    std::size_t scenes = 0;
    for (BackedUp& file : files) {
        scenes += holdsScene(file.version) &&
                  !(cover.inSandbox() && file.version.slot == cover.origin() && files.size() > 1);
        file.version.slot.notebook = target.notebook;
        file.version.takenUp = 0;
        saved.storage().write(file.version.fileName(), file.portableText());
    }
    return scenes;
}

}  // namespace

std::string packBackup(const SavedWork& saved) {
    std::vector<NamedFile> files;
    for (const Version& version : saved.versionsUnder("work/")) {
        if (saved.storage().isHeld(version.slot.prefix())) continue;
        files.push_back(
            {version.fileName(), BackedUp{version, saved.textOf(version)}.portableText()});
    }
    return packZip(files);
}

std::optional<std::size_t> restoreBackup(SavedWork& saved, const std::filesystem::path& file) {
    ZipReader archive(file);
    std::map<Slot, std::vector<BackedUp>> notebooks;
    std::size_t bytes = 0;
    for (const ZipReader::Entry& entry : archive.entries()) {
        // It may have been unpacked and packed again, inside another folder.
        std::optional<Version> version =
            parseVersionName("work/" + entry.name.substr(entry.name.rfind('/') + 1));
        if (!version) continue;
        std::string text = archive.read(entry);
        bytes += text.size();
        if (bytes > kMostRestoredBytes)
            throw FileError({toUtf8(file)}, "It unpacks to more than 1 GiB.");
        parseHeader(text, *version);
        notebooks[version->slot.cover()].push_back({std::move(*version), std::move(text)});
    }
    if (notebooks.empty()) return std::nullopt;

    struct Candidate {
        std::int64_t rank = -1;
        Slot notebook;
    };
    std::map<std::string, Candidate> current;  // In the archive, of the lessons with no work here.
    for (const auto& [cover, files] : notebooks) {
        const Slot here = saved.currentCover(cover.lesson).slot;
        if (!cover.inSandbox() &&
            std::ranges::none_of(saved.versionsUnder(here.notebookPrefix()), holdsScene))
            current[cover.lesson];
    }
    std::size_t scenes = 0;
    for (auto& [cover, files] : notebooks) {
        std::int64_t rank = cover.notebook == kFirstNotebook ? 1 : 0;
        for (const BackedUp& backedUp : files) rank = std::max(rank, backedUp.version.takenUp);
        const std::size_t added = restoreNotebook(saved, cover, files);
        scenes += added;
        const auto lesson = current.find(cover.lesson);
        if (added > 0 && rank > 0 && lesson != current.end() && rank > lesson->second.rank) {
            lesson->second = {rank, files.front().version.slot};
        }
    }
    for (const auto& [lesson, candidate] : current) {
        if (candidate.rank > 0) saved.takeUp(candidate.notebook);
    }
    return scenes;
}

}  // namespace glassbox
