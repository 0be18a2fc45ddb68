#include "course/handout.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "course/handout_data.h"
#include "course/lesson_text.h"
#include "diagnose/stopped_loops.h"
#include "format/base64.h"
#include "format/png.h"
#include "format/scene_writer.h"
#include "scene/text.h"

namespace glassbox {
namespace {

constexpr std::string_view kHandoutStyle = R"(
body { font: 11pt/1.45 Inter, system-ui, sans-serif; color: #1c2230; max-width: 48em; margin: 2em auto; padding: 0 1em; }
h1 { margin-bottom: .2em; }
h2 { font-size: 1.15em; margin: 0 0 .4em; }
p, ul, ol { margin: .4em 0; }
code, pre, table { font-family: "JetBrains Mono", ui-monospace, monospace; font-size: .85em; }
pre { background: #f3f5f8; padding: .5em .7em; margin: .4em 0; white-space: pre-wrap; overflow: hidden; }
section { border-top: 1px solid #c5ccd6; padding: .9em 0; display: flow-root; break-inside: avoid; }
figure { margin: 0; font-size: .85em; }
section > figure { float: right; margin: 0 0 .5em 1.2em; width: 13em; }
img { width: 100%; display: block; box-sizing: border-box; border: 1px solid #8b95a5; }
.picture { position: relative; }
.picture b { position: absolute; transform: translate(-50%, -50%); padding: 0 .35em; border: 1px solid #1c2230; border-radius: 1em; background: white; line-height: 1.25; white-space: nowrap; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
img.coarse { image-rendering: pixelated; }
table { border-collapse: collapse; display: inline-table; vertical-align: top; margin: .3em 1.5em .3em 0; }
caption { white-space: nowrap; text-align: left; font-weight: bold; }
td, th { text-align: right; padding: 0 .45em; }
th { color: #566070; font-weight: normal; }
.task { clear: both; border: 1px solid #8b95a5; border-radius: 6px; padding: .4em .9em .7em; margin-top: .6em; display: flow-root; }
.task > figure { float: right; width: 9em; margin: .4em 0 0 1em; }
.row { clear: both; display: grid; grid-template-columns: repeat(4, 1fr); gap: .8em; margin-top: .4em; }
.lines { height: 3.2em; }
.right { font-weight: bold; }
.answers { break-before: page; }
@page { margin: 14mm; }
@media print { body { margin: 0; max-width: none; font-size: 10pt; line-height: 1.35; } }
)";

constexpr Size kPrintRoom{480, 320};
constexpr std::size_t kMostChangesPrinted = 10;

class HandoutWriter {
public:
    HandoutWriter(const Step& step, Gpu& gpu, const Warn& warn)
        : step_(step), gpu_(gpu), warn_(warn) {}

    std::string question(std::size_t number) const {
        std::string html = "<section>\n";
        if (!step_.prediction || !step_.prediction->hidesPicture)
            html += figure(step_.scene, "", vertexNumbers());
        html += heading(number) + markdownToHtml(step_.text) + handoutData(step_, gpu_);
        if (step_.prediction) html += choices(*step_.prediction);
        if (step_.exercise) html += task(*step_.exercise);
        if (!step_.prediction && !step_.exercise) html += stops();
        return html + "</section>\n";
    }

    std::string answer(std::size_t number) const {
        if (step_.prediction) {
            return fmt::format("<section>\n{}{}{}{}</section>\n",
                               figure(step_.prediction->after, ""), heading(number),
                               reasons(*step_.prediction), stops());
        }
        if (!step_.exercise) return "";
        return fmt::format("<section>\n{}{}{}{}</section>\n", figure(step_.exercise->solution, ""),
                           heading(number), solution(*step_.exercise), stops());
    }

private:
    std::string heading(std::size_t number) const {
        return fmt::format("<h2>{}. {}</h2>\n", number, escapeHtml(step_.title));
    }

    View viewFor(const Scene& scene) const {
        const int grid = step_.staging.grid;
        return {.size = fitAspect(scene.state.aspect, grid > 0 ? Size{grid, grid} : kPrintRoom),
                .time = step_.staging.time};
    }

    std::string figure(const Scene& scene, std::string_view captionHtml,
                       std::string_view marksHtml = {}) const {
        const std::optional<std::string> warning = cutShortWarning(scene, viewFor(scene), gpu_);
        if (warning && warn_) warn_(step_, *warning);
        return fmt::format(
            R"(<figure><div class="picture"><img{} alt="{}" src="data:image/png;base64,{}">{}</div>)"
            "<figcaption>{}{}</figcaption></figure>\n",
            step_.staging.grid > 0 ? " class=\"coarse\"" : "", escapeHtml(step_.title),
            toBase64(encodePng(gpu_.render(scene, viewFor(scene))), kBase64), marksHtml,
            captionHtml, warning ? "<p>This picture was cut short.</p>" : "");
    }

    /// The text speaks of vertices by the numbers that the window shows.
    std::string vertexNumbers() const {
        constexpr std::size_t kMostNumbered = 12;
        const Scene& scene = step_.scene;
        if (itemCount(scene) != 1 ||
            std::ranges::count(step_.staging.overlays, Overlay::Vertices) == 0)
            return {};
        const View view = viewFor(scene);
        const Analysis analysis = gpu_.analyse(scene, view, std::nullopt);
        if (analysis.draws.empty() || analysis.draws[0].shaded.numbers.size() > kMostNumbered)
            return {};
        const ShadedVertices& shaded = analysis.draws[0].shaded;
        std::map<std::pair<long, long>, std::string> byPercent;
        for (std::size_t i = 0; i < shaded.numbers.size(); ++i) {
            const glm::dvec3 ndc = toNdc(shaded.clip[i]);
            if (!(shaded.clip[i].w > 0 && std::abs(ndc.x) <= 1 && std::abs(ndc.y) <= 1)) continue;
            const glm::dvec3 window = toWindow(ndc, viewportOf(scene, view.size));
            const long left = std::lround(100 * window.x / view.size.width);
            const long top = 100 - std::lround(100 * window.y / view.size.height);
            if (std::min(left, top) < 0 || std::max(left, top) > 100) continue;
            std::string& numbers = byPercent[{left, top}];
            numbers += fmt::format("{}{}", numbers.empty() ? "" : ", ", shaded.numbers[i]);
        }
        std::string html;
        for (const auto& [place, numbers] : byPercent) {
            html += fmt::format(R"(<b style="left: {}%; top: {}%">{}</b>)", place.first,
                                place.second, numbers);
        }
        return html;
    }

    std::string stops() const {
        std::string html;
        for (const Stop& stop : step_.walk.stops)
            html += figure(stop.scene, markdownToHtml(stop.text));
        return html.empty() ? html : "<div class=\"row\">\n" + html + "</div>\n";
    }

    std::string choices(const Prediction& prediction) const {
        std::string html = "<div class=\"task\">" +
                           markdownToHtml("**Predict.** " + prediction.question) +
                           "<div class=\"row\">\n";
        char letter = 'A';
        for (const Choice& choice : prediction.choices) {
            const std::string label =
                markdownToHtml(fmt::format("☐ **{}** {}", letter++, choice.text));
            html += choice.picture ? figure(*choice.picture, label) : "<div>" + label + "</div>\n";
        }
        return html + "</div></div>\n";
    }

    std::string task(const Exercise& exercise) const {
        std::string html = "<div class=\"task\">";
        if (exercise.showsTarget) html += figure(exercise.solution, "Target");
        html += markdownToHtml("**Your turn.** " + exercise.goal);
        for (const std::vector<Check>* checks : {&exercise.checks, &exercise.constraints}) {
            for (const Check& check : *checks)
                html += "<div>☐ " + escapeHtml(check.label) + "</div>\n";
        }
        return html + "<div class=\"lines\"></div></div>\n";
    }

    static std::string reasons(const Prediction& prediction) {
        std::string html =
            fmt::format("<p><strong>The answer is {}.</strong></p>\n<ol type=\"A\">\n",
                        static_cast<char>('A' + prediction.answer));
        for (std::size_t i = 0; i < prediction.choices.size(); ++i) {
            html += i == prediction.answer ? "<li class=\"right\">" : "<li>";
            html += markdownToHtml(prediction.choices[i].why);
        }
        return html + "</ol>\n";
    }

    std::string solution(const Exercise& exercise) const {
        std::string html = "<p>Hints:</p>\n<ol>\n";
        for (const std::string& hint : exercise.hints) html += "<li>" + markdownToHtml(hint);
        html = exercise.hints.empty() ? "" : html + "</ol>\n";
        const std::vector<Field> changed = differingFields(step_.scene, exercise.solution);
        std::string lines;
        for (const Field& field : changed) {
            if (const auto value = readField(exercise.solution, field)) {
                lines += fmt::format("{} = {}\n", field, tomlValue(*value));
            }
        }
        // A solution that replaces half the scene is better told by its hints.
        if (!lines.empty() && changed.size() <= kMostChangesPrinted && lines.size() < 1500) {
            html += "<p>One solution:</p>\n<pre>" + escapeHtml(lines) + "</pre>\n";
        }
        return html + markdownToHtml(exercise.explanation);
    }

    const Step& step_;
    Gpu& gpu_;
    const Warn& warn_;
};

}  // namespace

std::string makeHandout(const Lesson& lesson, Gpu& gpu, bool answerKey, const Warn& warn) {
    std::string questions, answers;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        const HandoutWriter writer(lesson.steps[i], gpu, warn);
        questions += writer.question(i + 1);
        if (answerKey) answers += writer.answer(i + 1);
    }
    if (!answers.empty())
        answers = fmt::format("<h1 class=\"answers\">{}: answer key</h1>\n{}",
                              escapeHtml(lesson.title), answers);
    return fmt::format(R"(<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>Name: ______________________________</p>
{2}{3}</html>
)",
                       escapeHtml(lesson.title), kHandoutStyle, questions, answers);
}

}  // namespace glassbox
