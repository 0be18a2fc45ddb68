#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/arguments.h"
#include "app/commands.h"
#include "course/catalog.h"
#include "course/marking.h"
#include "format/files.h"
#include "format/zip.h"
#include "frame/display.h"
#include "platform/terminal.h"
#include "platform/worker.h"
#include "scene/text.h"

namespace glassbox {

// Submissions come back from the worker process as JSON.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, name, marks, shown, problem, findings)

namespace {

namespace fs = std::filesystem;

/// With those of the folders in it, as learning platforms and archives unpack them.
std::vector<fs::path> filesUnder(const fs::path& folder) {
    std::vector<fs::path> files = listFiles(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = toUtf8(entry.path().filename());
        if (entry.is_symlink() || !entry.is_directory() || name.starts_with('.')) continue;
        for (fs::path& file : filesUnder(entry.path())) files.push_back(std::move(file));
    }
    return files;
}

/// A file, or one inside a zip archive.
struct HandedIn {
    std::string name;  ///< For its row.
    fs::path file;
    std::optional<ZipReader::Entry> entry;
};

/// What a system leaves in folders of its own accord.
bool isSystemFile(const std::string& path) {
    const std::string lower = lowerCase("/" + path);
    return lower.find("/.") != std::string::npos || lower.find("/__macosx/") != std::string::npos ||
           lower.find("/~$") != std::string::npos || lower.ends_with("/thumbs.db") ||
           lower.ends_with("/desktop.ini") || lower.ends_with(":zone.identifier");
}

void addArchive(const fs::path& file, const std::string& prefix, std::vector<HandedIn>& files) {
    const ZipReader archive(file);
    for (const ZipReader::Entry& entry : archive.entries()) {
        const std::size_t start = entry.name.starts_with("./") ? 2 : 0;
        files.push_back({prefix + entry.name.substr(start), file, entry});
    }
}

std::vector<HandedIn> submissionsIn(const fs::path& source, const fs::path& output) {
    std::vector<HandedIn> files;
    if (isZipFile(source)) {
        refuseToOverwrite(source, output);
        addArchive(source, "", files);
    } else if (std::error_code ignored; fs::is_regular_file(source, ignored)) {
        throw FileError({toUtf8(source)},
                        "This is one file. Name the folder that it is in, or a zip archive.");
    } else {
        for (const fs::path& file : filesUnder(source)) {
            if (file.extension() != ".csv") refuseToOverwrite(file, output);
            if (fs::equivalent(file, output, ignored)) continue;
            const std::string name = toUtf8(file.lexically_relative(source).generic_u8string());
            if (!lowerCase(name).ends_with(".zip")) {
                files.push_back({name, file});
                continue;
            }
            try {
                addArchive(file, name + "/", files);
            } catch (const FileError&) {
                files.push_back({name, file, ZipReader::Entry{}});  // Its row says what is wrong.
            }
        }
    }
    std::erase_if(files, [](const HandedIn& file) { return isSystemFile(file.name); });
    std::ranges::stable_sort(files, {}, &HandedIn::name);
    return files;
}

/// Keeps the last archive open, since its files come in a row.
class SubmissionReader {
public:
    std::string read(const HandedIn& handedIn) {
        if (!handedIn.entry) return readFile(handedIn.file);
        if (!archive_ || handedIn.file != archiveFile_) archive_.emplace(handedIn.file);
        archiveFile_ = handedIn.file;
        return archive_->read(*handedIn.entry);
    }

private:
    std::optional<ZipReader> archive_;
    fs::path archiveFile_;
};

/// With a replacement character for each byte that is not UTF-8, as a file's name may have.
std::string toJson(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void showProgress(std::ostream& err, std::size_t done, std::size_t total) {
    if (!errorsGoToTerminal()) return;
    constexpr std::size_t kWidth = 30;
    const std::size_t filled = done * kWidth / total;
    if (done > 0 && filled == (done - 1) * kWidth / total) return;
    err << fmt::format("\r[{:-<{}}] {} of {}{}", std::string(filled, '#'), kWidth, done, total,
                       done == total ? "\n" : "")
        << std::flush;
}

class MarkCommand final : public Subcommand {
public:
    void declare(Options& options) override {
        options.command("mark", "Mark a folder or a zip archive of homework files");
        options.required("LESSON", lesson_, "Your copy of the lesson: its file or id");
        options.required("DIR", folder_, "The folder of homework files, or a zip archive of them");
        options.required("-o,--output", output_, "The CSV file to write");
        options.integer("--timeout", timeout_, 1, 3600,
                        "Seconds allowed for one file (default: 10)");
        options.example("glassbox mark culling submissions -o marks.csv");
    }

    ExitStatus run(Console& console) override {
        const std::shared_ptr<const Lesson> lesson = console.catalog.openLesson(lesson_);
        if (exercisesOf(*lesson).empty())
            throw FileError({lesson_}, "This lesson has no exercise to mark.");
        refuseToOverwriteInputs(console.catalog, lesson_, output_);
        refuseMisleadingName(output_, ".csv");
        const std::vector<HandedIn> files = submissionsIn(toPath(folder_), toPath(output_));
        if (files.empty()) throw FileError({folder_}, "There is no file to mark in it.");

        const std::vector<MarkedFile> marked = markAll(*lesson, files, console);
        writeFile(toPath(output_), formatMarks(*lesson, marked));
        console.out << summariseMarks(*lesson, marked);
        return ExitStatus::Fine;
    }

private:
    std::vector<MarkedFile> markAll(const Lesson& lesson, const std::vector<HandedIn>& files,
                                    Console& console) const {
        std::optional<Marker> marker;  // Comes to life only in the worker, as does GL.
        SubmissionReader reader;
        const auto markOne = [&](std::size_t index) {
            nlohmann::json result;
            try {
                if (!marker) marker.emplace(lesson, console.gpu());
                result = marker->mark(files[index].name, [&] { return reader.read(files[index]); });
            } catch (const std::exception& error) {
                // Without a marker, such as for lack of a driver, no file is to blame.
                result = marker ? nlohmann::json(Submission{.problem = error.what()})
                                : nlohmann::json(error.what());
            }
            return toJson(result);
        };
        std::vector<MarkedFile> marked;
        const auto collect = [&](std::size_t index, JobEnd end, const std::string& result) {
            marked.push_back({nlohmann::json::parse(toJson(files[index].name)).get<std::string>(),
                              submissionOf(end, result)});
            showProgress(console.err, marked.size(), files.size());
        };
        showProgress(console.err, 0, files.size());
        runInWorker(files.size(), markOne, collect, std::chrono::seconds(timeout_));
        return marked;
    }

    Submission submissionOf(JobEnd end, const std::string& result) const {
        if (end == JobEnd::Stalled) {
            return {.problem = fmt::format("Stalled: marking was stopped after {} s.", timeout_)};
        }
        if (end == JobEnd::Crashed) return {.problem = "Marking this file crashed."};
        const nlohmann::json json = nlohmann::json::parse(result);
        if (json.is_string()) throw std::runtime_error(json.get<std::string>());
        return json.get<Submission>();
    }

    std::string lesson_;
    std::string folder_;
    std::string output_;
    std::int64_t timeout_ = 10;
};

}  // namespace

std::unique_ptr<Subcommand> makeMarkCommand() { return std::make_unique<MarkCommand>(); }

}  // namespace glassbox
