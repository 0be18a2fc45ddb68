#include "course/homework.h"

#include <algorithm>

#include <fmt/format.h>

#include "format/scene_reader.h"
#include "format/scene_writer.h"

namespace glassbox {

std::string formatHomework(const Homework& homework) {
    std::int64_t format = kReadableFormat;
    for (const auto& [step, scene] : homework.answers) format = std::max(format, formatFor(scene));
    std::string text = fmt::format("format = {}\nname = {}\nlesson = {}\n", format,
                                   tomlString(homework.name), tomlString(homework.lesson));
    if (homework.shown) {
        text += fmt::format("shown = {}\n",
                            tomlValue(std::vector(homework.shown->begin(), homework.shown->end())));
    }
    for (const auto& [step, scene] : homework.answers) {
        const std::string path = "answer." + tomlKey(step);
        text += fmt::format("\n[{}]\n{}", path, formatSceneTable(scene, path));
    }
    return text;
}

Homework parseHomework(std::string_view text, std::string_view file) {
    const toml::table root = parseToml(text, file);
    if (root.contains("draw") || root.contains("step")) {
        refuse(root, "This is a scene or a lesson, not saved homework.");
    }
    // Other keys, such as marks that a learner has awarded themselves, are not even looked at.
    TableReader table(root, "homework file");
    Homework homework;
    table.read("name", homework.name);
    table.read("lesson", homework.lesson);
    if (homework.lesson.empty()) refuse(root, "This is not saved homework: it names no lesson.");
    if (const toml::node* shown = table.find("shown")) {
        const auto steps = valueAs<std::vector<std::string>>(*shown, "shown");
        homework.shown.emplace(steps.begin(), steps.end());
    }
    if (const toml::node* answers = table.find("answer")) {
        for (const auto& [step, node] : entriesOf(*answers, "answer")) {
            TableReader scene(*node, "answer");
            homework.answers[step] = readSceneTable(scene);
        }
    }
    return homework;
}

bool looksLikeHomework(std::string_view text) {
    std::string aboveTables =
        "\n" + std::string(text.substr(0, std::min<std::size_t>(text.find("\n["), 4096)));
    std::erase_if(aboveTables, [](char c) { return c == ' ' || c == '\t'; });
    return aboveTables.find("\nlesson=") != std::string::npos;
}

}  // namespace glassbox
