#include "course/marking.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <tuple>

#include <fmt/format.h>
#include <utf8proc.h>

#include "course/homework.h"
#include "diagnose/diagnose.h"
#include "diagnose/stopped_loops.h"
#include "format/files.h"
#include "format/scene_file.h"
#include "scene/text.h"

namespace glassbox {
namespace {

constexpr std::size_t kFindingsListed = 10;

/// One line that cannot move a terminal's cursor.
std::string withoutControls(std::string text) {
    std::ranges::replace_if(text, isControl, ' ');
    return text;
}

/// Spreadsheets compute a cell that starts with a sign, and make a number or date of one that
/// starts with a digit. After an apostrophe it is text.
std::string textCell(const std::string& raw) {
    std::string text = withoutControls(raw);
    const std::size_t first = text.find_first_not_of(' ');
    const bool formula = first != std::string::npos && first == text.find_first_of("=+-@");
    const bool number = text.find_first_of("0123456789") != std::string::npos &&
                        text.find_first_not_of("0123456789 .,:/-%eE") == std::string::npos;
    if (formula || number) text.insert(0, "'");
    std::string cell = "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

/// Each error and warning by its id. Drawing the scene in other ways is what costs, so that is done
/// only for a wrong picture that nothing else explains.
std::map<std::string, std::string> causesOf(const Attempt& attempt) {
    const Attempt::Setting& setting = attempt.setting();
    std::map<std::string, std::string> causes;
    for (const Effort effort : {Effort::Quick, Effort::WithoutFixes}) {
        for (const Finding& finding :
             diagnose(attempt.scene(), attempt.analysis(), setting.gpu, setting.view, effort)) {
            if (finding.severity != Severity::Note) causes.emplace(finding.id, finding.message);
        }
        if (!causes.empty() || countDifferences(attempt.picture(), setting.target, 2) == 0) break;
    }
    return causes;
}

/// The same for names that differ only in case, in spacing or in how their accents are composed.
std::string comparableName(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())),
        &std::free);
    std::string letters = folded ? reinterpret_cast<const char*>(folded.get()) : name;
    std::erase_if(letters, [](char c) { return c == ' ' || isControl(c); });
    return letters;
}

/// Names that more than one file carries, as lines of the summary's problems.
std::string repeatedNames(const std::vector<MarkedFile>& files) {
    std::map<std::string, const MarkedFile*> first;
    std::string lines;
    for (const MarkedFile& marked : files) {
        if (marked.submission.name.empty()) continue;
        const auto [earlier, isNew] =
            first.emplace(comparableName(marked.submission.name), &marked);
        if (isNew) continue;
        lines +=
            withoutControls(fmt::format("  {}: It has the same name in it as {}: {}.", marked.file,
                                        earlier->second->file, marked.submission.name)) +
            '\n';
    }
    return lines;
}

void addProblem(Submission& submission, const std::string& problem) {
    submission.problem += (submission.problem.empty() ? "" : " ") + problem;
}

}  // namespace

std::vector<const Step*> exercisesOf(const Lesson& lesson) {
    std::vector<const Step*> steps;
    for (const Step& step : lesson.steps) {
        if (step.exercise) steps.push_back(&step);
    }
    return steps;
}

Marker::Marker(const Lesson& lesson, Gpu& gpu) : lesson_(&lesson), gpu_(&gpu) {
    for (const Step* step : exercisesOf(lesson)) {
        questions_.push_back({step,
                              Grader(*step, gpu),
                              {},
                              cutShortWarning(step->exercise->solution, checkingView(*step), gpu)});
    }
}

const Marker::Outcome& Marker::judge(Question& question, const Scene& answer) {
    std::string text = formatScene(answer);
    if (const auto seen = question.seen.find(text); seen != question.seen.end())
        return seen->second;
    const Attempt attempt = question.grader.attempt(answer);
    Outcome outcome{.passed = question.grader.grade(attempt).passed};
    outcome.cutShort = cutShortWarning(answer, checkingView(*question.step), *gpu_);
    if (!outcome.passed) outcome.findings = causesOf(attempt);
    return question.seen.emplace(std::move(text), std::move(outcome)).first->second;
}

Submission Marker::mark(const std::string& file, const std::function<std::string()>& readBytes) {
    Homework homework;
    try {
        homework = parseHomework(textOf(readBytes(), file), file);
    } catch (const FileError& error) {
        const int line = error.place.line;
        return {.problem =
                    fmt::format("Cannot be read{}: {}",
                                line > 0 ? fmt::format(" (line {})", line) : "", error.cause)};
    }
    Submission submission{.name = homework.name};
    if (homework.lesson != lesson_->id) {
        submission.problem =
            fmt::format("This is homework for the lesson \"{}\".", homework.lesson);
        return submission;
    }
    for (Question& question : questions_) {
        if (homework.shown) submission.shown.push_back(homework.shown->contains(question.step->id));
        const auto answer = homework.answers.extract(question.step->id);
        if (!answer) {
            submission.marks.push_back(Mark::Missing);
            continue;
        }
        const Outcome& outcome = judge(question, answer.mapped());
        submission.marks.push_back(outcome.passed ? Mark::Passed : Mark::Failed);
        submission.findings.insert(outcome.findings.begin(), outcome.findings.end());
        const std::string& id = question.step->id;
        if (question.targetCutShort) {
            addProblem(submission,
                       fmt::format("Your solution of \"{}\": {}", id, *question.targetCutShort));
        } else if (outcome.cutShort) {
            addProblem(submission, fmt::format("The answer to \"{}\": {}", id, *outcome.cutShort));
        }
    }
    for (const Step& step : lesson_->steps) homework.answers.erase(step.id);
    if (!homework.answers.empty()) {
        addProblem(submission,
                   fmt::format("It answers \"{}\", which your copy of the lesson lacks.",
                               homework.answers.begin()->first));
    }
    return submission;
}

std::string formatMarks(const Lesson& lesson, const std::vector<MarkedFile>& files) {
    const std::vector<const Step*> exercises = exercisesOf(lesson);
    // The byte-order mark tells Excel that the names are UTF-8.
    std::string csv =
        "\xEF\xBB\xBF"
        "file,name";
    for (const Step* step : exercises) csv += "," + textCell(step->id);
    csv += ",total,problem";
    for (const Step* step : exercises) csv += "," + textCell("shown " + step->id);
    csv += "\r\n";
    for (const auto& [file, submission] : files) {
        const std::vector<Mark>& marks = submission.marks;
        csv += textCell(file) + "," + textCell(submission.name);
        for (std::size_t i = 0; i < exercises.size(); ++i) {
            csv += ',';
            if (i < marks.size() && marks[i] != Mark::Missing)
                csv += marks[i] == Mark::Passed ? '1' : '0';
        }
        const std::string total =
            marks.empty() ? "" : fmt::to_string(std::ranges::count(marks, Mark::Passed));
        csv += fmt::format(",{},{}", total, textCell(submission.problem));
        for (std::size_t i = 0; i < exercises.size(); ++i) {
            csv += ',';
            if (i < submission.shown.size()) csv += submission.shown[i] ? '1' : '0';
        }
        csv += "\r\n";
    }
    return csv;
}

std::string summariseMarks(const Lesson& lesson, const std::vector<MarkedFile>& files) {
    struct Tally {
        std::size_t submissions = 0;
        std::string id, example;
    };
    const std::vector<const Step*> exercises = exercisesOf(lesson);
    std::vector<std::size_t> passes(exercises.size());
    std::map<std::string, Tally> byId;
    std::size_t marked = 0;
    std::string problems;
    for (const auto& [file, submission] : files) {
        if (!submission.marks.empty()) ++marked;
        if (!submission.problem.empty())
            problems += withoutControls("  " + file + ": " + submission.problem) + '\n';
        for (std::size_t i = 0; i < submission.marks.size(); ++i) {
            if (submission.marks[i] == Mark::Passed) ++passes[i];
        }
        for (const auto& [id, message] : submission.findings) {
            ++byId.try_emplace(id, Tally{0, id, message}).first->second.submissions;
        }
    }
    std::string text = fmt::format("Marked {} of {} files.\n\nPassed:\n", marked, files.size());
    for (std::size_t i = 0; i < exercises.size(); ++i) {
        text += fmt::format("{:5}  {}: {}\n", passes[i], exercises[i]->id, exercises[i]->title);
    }
    std::vector<Tally> tallies;
    tallies.reserve(byId.size());
    for (const auto& entry : byId) tallies.push_back(entry.second);
    std::ranges::sort(tallies, [](const Tally& a, const Tally& b) {
        return std::tie(b.submissions, a.id) < std::tie(a.submissions, b.id);
    });
    tallies.resize(std::min(tallies.size(), kFindingsListed));
    if (!tallies.empty()) text += "\nCommonest findings in failed answers, each with an example:\n";
    for (const Tally& tally : tallies) {
        text += fmt::format("{:5}  {}: {}\n", tally.submissions, tally.id,
                            withoutControls(tally.example));
    }
    problems += repeatedNames(files);
    return problems.empty() ? text : text + "\nProblems:\n" + problems;
}

}  // namespace glassbox
