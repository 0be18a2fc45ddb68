#include "course/lesson_file.h"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "course/checkers.h"
#include "course/lesson_scenes.h"
#include "course/misplaced_keys.h"
#include "course/staging_reader.h"
#include "format/files.h"
#include "format/scene_writer.h"

namespace glassbox {
namespace {

TableReader openLessonTable(const toml::node& node, std::string_view what, LessonTable kind) {
    if (node.is_array() && kind != LessonTable::Other) {
        refuse(node,
               fmt::format("A step has only one {}, so its header has single brackets.", what));
    }
    TableReader table(node, what);
    refuseMisplacedKeys(table.table(), kind);
    return table;
}

/// "Stride and offset" becomes "stride-and-offset".
std::string idFromTitle(std::string_view title) {
    std::string id;
    for (const unsigned char c : title) {
        if (c >= 0x80 || std::isalnum(c)) {
            id += static_cast<char>(c < 0x80 ? std::tolower(c) : c);
        } else if (!id.empty() && id.back() != '-') {
            id += '-';
        }
    }
    if (id.ends_with('-')) id.pop_back();
    return id;
}

std::vector<Check> readChecks(TableReader& exercise, std::string_view key, const Scene& start) {
    const toml::node* given = exercise.find(key);
    const auto isTable = [](const toml::node& node) { return node.is_table(); };
    if (given && !(given->is_array() &&
                   std::all_of(given->as_array()->begin(), given->as_array()->end(), isTable))) {
        refuse(*given,
               fmt::format("{}: Expected a list such as [{{ picture = true }}, {{ drawn = 2 }}].",
                           key));
    }
    std::vector<Check> checks;
    for (const toml::node* node : exercise.list(key)) {
        TableReader table(*node, "check");
        const std::size_t before = checks.size();
        std::string label;
        table.read("label", label);
        for (const Checker& checker : allCheckers()) {
            const toml::node* argument = table.find(checker.name);
            if (!argument) continue;
            Check check{std::string(checker.name), valueOf(*argument, checker.name)};
            check.label = blaming(*argument, checker.name,
                                  [&] { return checker.describe(check.argument, start); });
            if (!label.empty()) check.label = label;
            checks.push_back(std::move(check));
        }
        table.finish();
        if (checks.size() != before + 1)
            refuse(*node, "Give each check its own braces: [{ picture = true }, { drawn = 2 }].");
    }
    return checks;
}

class StepReader {
public:
    explicit StepReader(LessonScenes& scenes) : scenes_(scenes) {}

    /// A step without a scene of its own starts from the one before.
    Step read(const toml::node& node, const Step* previous) {
        TableReader table = openLessonTable(node, "step", LessonTable::Step);
        Step step{.place = placeOf(node)};
        table.require("title", step.title);
        step.id = idFromTitle(step.title);
        table.read("id", step.id);
        table.read("text", step.text);
        if (previous) step.scene = previous->scene;
        table.find("scene", !previous);
        step.scene = scenes_.change(table, step.scene).value_or(step.scene);
        step.staging = readStaging(table, step.scene);
        const toml::node* predict = table.find("predict");
        const toml::node* exercise = table.find("exercise");
        const toml::node* walk = table.find("walk");
        const std::vector<const toml::node*> stops = table.list("stop");
        table.finish();

        if (predict && exercise)
            refuse(*exercise, "A step has a prediction or an exercise, not both.");
        if (predict) step.prediction = readPrediction(*predict, step.scene);
        if (exercise) step.exercise = readExercise(*exercise, step.scene);
        if (walk && !stops.empty()) refuse(*walk, "A step has a walk or stops, not both.");
        if (walk) step.walk.kind = readWalkKind(*walk);
        if (!stops.empty())
            step.walk = readStops(stops, predict ? step.prediction->after : step.scene);
        return step;
    }

private:
    static Walk::Kind readWalkKind(const toml::node& node) {
        const auto kind = valueAs<std::string>(node, "walk");
        if (kind == "calls") return Walk::Kind::Calls;
        if (kind == "primitives") return Walk::Kind::Primitives;
        refuse(node, R"(walk: Expected "calls" or "primitives".)");
    }

    Walk readStops(const std::vector<const toml::node*>& nodes, const Scene& base) {
        Walk walk{Walk::Kind::Stops};
        for (const toml::node* node : nodes) {
            TableReader table = openLessonTable(*node, "stop", LessonTable::Other);
            Stop& stop = walk.stops.emplace_back();
            table.read("text", stop.text);
            stop.scene = scenes_.change(table, base).value_or(base);
            table.finish();
        }
        return walk;
    }

    Prediction readPrediction(const toml::node& node, const Scene& before) {
        TableReader table = openLessonTable(node, "prediction", LessonTable::Prediction);
        Prediction prediction{.place = placeOf(node)};
        table.require("question", prediction.question);
        const toml::node* letter = table.find("answer", true);
        const std::optional<Scene> after = scenes_.change(table, before);
        prediction.after = after.value_or(before);
        prediction.hidesPicture = !after;
        for (const toml::node* choice : table.list("choice")) {
            prediction.choices.push_back(readChoice(*choice, prediction.after));
        }
        table.finish();
        const std::size_t count = prediction.choices.size();
        if (count < 2 || count > kMaxChoices) {
            refuse(node, "A prediction needs two to four [[step.predict.choice]] tables.");
        }
        const std::string answer = letter->value_or(std::string());
        prediction.answer = answer.size() == 1 ? std::toupper(answer[0] & 0x7F) - 'A' : count;
        if (prediction.answer >= count) {
            refuse(
                *letter,
                fmt::format("answer: Expected the right choice's letter, from A to {}, in quotes.",
                            static_cast<char>('A' + count - 1)));
        }
        return prediction;
    }

    /// A wrong picture is written as a change to the right one.
    Choice readChoice(const toml::node& node, const Scene& outcome) {
        TableReader table = openLessonTable(node, "choice", LessonTable::Other);
        Choice choice;
        bool showsOutcome = false;
        table.read("picture", showsOutcome);
        choice.picture = scenes_.change(table, outcome);
        if (showsOutcome && !choice.picture) choice.picture = outcome;
        table.read("text", choice.text, !choice.picture);
        table.require("why", choice.why);
        table.finish();
        return choice;
    }

    Exercise readExercise(const toml::node& node, const Scene& start) {
        TableReader table = openLessonTable(node, "exercise", LessonTable::Exercise);
        Exercise exercise{.place = placeOf(node)};
        table.require("goal", exercise.goal);
        table.read("hints", exercise.hints);
        table.read("explanation", exercise.explanation);
        table.read("show_target", exercise.showsTarget);
        exercise.checks = readChecks(table, "checks", start);
        exercise.constraints = readChecks(table, "constraints", start);
        table.find("solution", true);
        exercise.solution = readAnswer(table, "solution", start).value_or(start);
        exercise.alternative = readAnswer(table, "alternative", start);
        exercise.cheat = readAnswer(table, "cheat", start);
        table.finish();
        if (exercise.checks.empty()) {
            refuse(node, "This exercise needs checks, such as checks = [{ picture = true }].");
        }
        return exercise;
    }

    std::optional<Scene> readAnswer(TableReader& exercise, std::string_view key,
                                    const Scene& start) {
        const toml::node* node = exercise.find(key);
        if (!node) return std::nullopt;
        TableReader table = openLessonTable(*node, key, LessonTable::Other);
        std::optional<Scene> answer = scenes_.change(table, start);
        table.find("set", !answer);
        table.finish();
        return answer;
    }

    LessonScenes& scenes_;
};

}  // namespace

Lesson parseLesson(std::string_view text, std::string_view file,
                   const std::filesystem::path& folder) {
    const toml::table root = parseToml(text, file);
    if (root.contains("draw") && !root.contains("step")) {
        refuse(root, "This is a scene file, not a lesson: it has no [[step]].");
    }
    if (root.contains("lesson")) refuse(root, "This is homework, not a lesson.");
    TableReader table = openLessonTable(root, "lesson file", LessonTable::File);
    Lesson lesson{.id = toUtf8(toPath(file).stem())};
    table.find("format");
    table.read("id", lesson.id);
    table.require("title", lesson.title);
    const toml::node* sceneTables = table.find("scene");
    const std::vector<const toml::node*> steps = table.list("step");
    table.finish();
    if (steps.empty()) refuse(root, "A lesson needs at least one [[step]].");
    if (lesson.id.empty()) refuse(root, "The lesson's id must not be empty.");

    LessonScenes scenes(folder);
    if (sceneTables) scenes.define(*sceneTables);
    StepReader reader(scenes);
    std::set<std::string> ids;
    for (const toml::node* node : steps) {
        Step step = reader.read(*node, lesson.steps.empty() ? nullptr : &lesson.steps.back());
        // Steps pasted from the window share a title until their author renames them.
        const std::string stem = step.id.empty() ? "step" : step.id;
        step.id = stem;
        for (std::size_t n = 2; !ids.insert(step.id).second; ++n) {
            if (const toml::node* id = node->as_table()->get("id")) {
                refuse(*id, fmt::format("Another step has the id \"{}\".", stem));
            }
            step.id = fmt::format("{}-{}", stem, std::max(n, ids.size() + 1));
        }
        lesson.steps.push_back(std::move(step));
    }
    lesson.sources = scenes.sources();
    return lesson;
}

Lesson readLesson(const std::filesystem::path& path) {
    return parseLesson(readText(path), toUtf8(path),
                       path.has_parent_path() ? path.parent_path() : ".");
}

bool looksLikeLesson(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        std::string start(line.substr(0, 24));
        std::erase_if(start, [](char c) { return c == ' ' || c == '\t'; });
        if (start.starts_with("[[step]]") || start.starts_with("title=")) return true;
    }
    return false;
}

std::string formatAsStep(const Scene& scene) {
    // A step is pasted below the top of its file, so its scene has to name the format.
    const std::int64_t format = formatFor(scene);
    const std::string named = format == kReadableFormat ? "" : fmt::format("format = {}\n", format);
    return R"(
[[step]]
title = "New step"
text = '''
Say what to look at and what to try.
'''
editors = ["geometry"]

[step.scene]
)" + named +
           formatSceneTable(scene, "step.scene");
}

}  // namespace glassbox
