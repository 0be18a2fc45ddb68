#include "workspace/version.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <random>

#include <fmt/format.h>
#include <toml++/toml.h>
#include <zlib.h>

#include "format/scene_file.h"
#include "format/scene_writer.h"
#include "scene/text.h"

namespace glassbox {
namespace {

constexpr std::string_view kHeaderStart = "# glassbox = ";
constexpr std::int64_t kSavedWorkFormat = 2;
constexpr std::array<std::string_view, 9> kAsideWords{
    "", "reset", "example", "show-me", "replaced", "undo", "answer", "lesson-changed", "earlier"};

std::uint32_t checksumOf(std::string_view text) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

bool isSafeInName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

/// On one line, and cut between characters. A file's name need not be UTF-8, but TOML must be.
std::string headerText(std::string_view text, std::size_t most) {
    while (most < text.size() && (text[most] & 0xC0) == 0x80) --most;
    std::string line(text.substr(0, most));
    std::ranges::replace_if(line, isControl, ' ');
    try {
        return toml::parse("a = " + tomlString(line)).empty() ? "\"\"" : tomlString(line);
    } catch (const toml::parse_error&) {
        std::ranges::replace_if(line, [](char c) { return (c & 0x80) != 0; }, '?');
        return tomlString(line);
    }
}

}  // namespace

bool Slot::inSandbox() const { return lesson == asFileName(""); }

std::string newNotebookId() { return fmt::format("{:08x}", std::random_device()()); }

std::string asFileName(std::string_view id) {
    constexpr std::size_t kLongest = 60;
    std::string name(id.substr(0, kLongest));
    std::ranges::replace_if(name, std::not_fn(isSafeInName), '_');
    return name == id && !name.empty() ? name : fmt::format("{}_{:08x}", name, checksumOf(id));
}

Slot slotOf(std::string_view notebook, const Lesson& lesson, const Step& step) {
    return {std::string(notebook), asFileName(lesson.id), asFileName(step.id)};
}

Slot sandboxSlot(std::string_view notebook) {
    return {std::string(notebook), asFileName(""), "sandbox"};
}

std::string fingerprintOf(std::string_view text) {
    return fmt::format("{:08x}{:08x}", checksumOf(text),
                       adler32_z(1, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string startMarkOf(const Scene& scene) {
    // Marks that were saved before there was a binary form must still match.
    return fmt::format("{:08x}", checksumOf(formatSceneReadably(scene)));
}

std::string Version::fileName() const {
    return fmt::format("{}{:015}.{}.toml", slot.prefix(), time, salt);
}

std::string formatHeader(const Version& version) {
    std::string line = fmt::format("{}{{ format = {}", kHeaderStart, kSavedWorkFormat);
    const auto text = [&](std::string_view key, std::string_view value,
                          std::size_t most = kLongestName) {
        if (!value.empty()) line += fmt::format(", {} = {}", key, headerText(value, most));
    };
    const auto plain = [&](std::string_view key, auto value) {
        if (value) line += fmt::format(", {} = {}", key, value);
    };
    text("title", version.title);
    text("name", version.name);
    text("start", version.start);
    text("scene", version.scene);
    plain("passed", version.progress.passed);
    plain("hints", version.progress.hints);
    plain("shown", version.progress.shown);
    plain("ever_shown", version.progress.everShown);
    plain("revealed", version.progress.revealed);
    text("aside", kAsideWords.at(static_cast<std::size_t>(version.aside)));
    text("file", version.file.path, kHeaderBytes / 4);
    text("file_text", version.file.text);
    text("file_scene", version.file.scene);
    plain("taken_up", version.takenUp);
    return line + " }\n";
}

std::optional<Version> parseVersionName(std::string_view fileName) {
    std::string_view rest = fileName.substr(fileName.rfind('/') + 1);
    std::array<std::string, 5> parts;
    for (std::string& part : parts) {
        part = rest.substr(0, rest.find('.'));
        if (part.size() == rest.size() || !std::ranges::all_of(part, isSafeInName))
            return std::nullopt;
        rest.remove_prefix(part.size() + 1);
    }
    Version version{.slot = {parts[0], parts[1], parts[2]}, .salt = parts[4]};
    std::from_chars(parts[3].data(), parts[3].data() + parts[3].size(), version.time);
    // Far enough from the end of fifteen digits for later versions to follow.
    constexpr std::int64_t kLatest = 100'000'000'000'000;
    if (version.time < 0 || version.time > kLatest || version.fileName() != fileName)
        return std::nullopt;
    return version;
}

void parseHeader(std::string_view text, Version& version) {
    toml::table root;
    try {
        if (text.starts_with(kHeaderStart))
            root = toml::parse(text.substr(2, text.find_first_of("\r\n") - 2));
    } catch (const toml::parse_error&) {
        root.clear();
    }
    const toml::node_view header = root["glassbox"];
    version.damaged = header["format"] != kSavedWorkFormat;
    if (version.damaged) return;
    version.title = header["title"].value_or("");
    version.name = header["name"].value_or("");
    version.start = header["start"].value_or("");
    version.scene = header["scene"].value_or("");
    version.progress = {.passed = header["passed"].value_or(false),
                        .hints = header["hints"].value_or(0U),
                        .shown = header["shown"].value_or(false),
                        .everShown = header["ever_shown"].value_or(false),
                        .revealed = header["revealed"].value_or(false)};
    const auto word = std::ranges::find(kAsideWords, header["aside"].value_or(std::string()));
    version.aside =
        word == kAsideWords.end() ? Aside::Earlier : static_cast<Aside>(word - kAsideWords.begin());
    version.file = {header["file"].value_or(""), header["file_text"].value_or(""),
                    header["file_scene"].value_or("")};
    version.takenUp = header["taken_up"].value_or(std::int64_t{0});
}

std::string_view bodyOf(std::string_view text) {
    return text.starts_with(kHeaderStart) ? text.substr(text.find('\n') + 1) : text;
}

}  // namespace glassbox
