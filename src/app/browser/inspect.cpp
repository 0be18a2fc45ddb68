#include "app/browser/inspect.h"

#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "format/base64.h"
#include "format/png.h"
#include "format/scene_file.h"
#include "frame/compare.h"
#include "platform/browser/input.h"

namespace glassbox {
namespace {

std::string listControls(const ui::FieldRegistry& fields) {
    std::string lines;
    for (const ui::Control& control : fields.controls()) {
        const ui::Rect& seen = control.visible;
        if (seen.empty()) continue;
        lines += fmt::format("{}\t{}\t{}\t{}\t{}\n", control.name, seen.min.x, seen.min.y,
                             seen.max.x, seen.max.y);
    }
    return lines;
}

std::string listWork(Workspace& workspace) {
    std::string lines;
    for (const WorkItem& item : workspace.workList().items()) {
        lines += fmt::format("{}\t{}\t{}\n", item.name, item.detail, item.version.scene);
    }
    return lines;
}

std::string listTicks(const Workspace& workspace) {
    std::vector<std::string> ids;
    for (const Step& step : workspace.lesson().steps) {
        if (workspace.hasPassed(step)) ids.push_back(step.id);
    }
    return fmt::to_string(fmt::join(ids, "\t"));
}

std::string valueIn(const Scene& scene, std::string_view field) {
    const FieldValue value = readField(scene, field).value_or(false);
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return fmt::to_string(*whole);
    if (const auto* real = std::get_if<double>(&value)) return fmt::to_string(*real);
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    return numbers ? fmt::to_string(fmt::join(*numbers, "\t")) : "";
}

std::string listObjects(const Scene& scene) {
    std::string lines;
    for (ItemId item = 0; scene.crowd && item < itemCount(scene); ++item) {
        const CrowdObject o = crowdObject(scene, item);
        const float numbers[] = {o.position.x, o.position.y, o.position.z, o.speed.x, o.speed.y,
                                 o.tint.r,     o.tint.g,     o.tint.b,     o.tint.a};
        lines += fmt::format("{}\t{}\n", o.draw, fmt::join(numbers, "\t"));
    }
    return lines;
}

std::string listFindings(const Scene& scene, const View& view, Gpu& gpu) {
    std::string lines;
    for (const Finding& finding : diagnose(scene, gpu.analyse(scene, view, {}), gpu, view)) {
        lines += fmt::format("{}\t{}\n", finding.id, finding.field);
    }
    return lines;
}

std::string compareStrategies(const Scene& scene, Size size, Display& display) {
    Comparison comparison(scene, size, display);
    comparison.advance(Seconds::max());
    std::string lines;
    for (const StrategyResult& result : comparison.results()) {
        lines +=
            fmt::format("{}\t{}\t{}\n", result.name, result.frameTime.count() * 1000, result.calls);
    }
    return lines;
}

}  // namespace

std::string inspect(BrowserApp::Session& session, std::string_view question,
                    const std::string& argument) {
    ui::Shell& shell = session.shell;
    const Scene& scene = shell.workspace().scene();
    if (question == "controls") return listControls(shell.fields());
    if (question == "messages") return fmt::to_string(fmt::join(shell.screen().messages, "\n"));
    if (question == "busy")
        return page::hasInput() || shell.rest(shell.screen().now) == 0 ? "yes" : "";
    if (question == "scene") return formatScene(scene);
    if (question == "notice") return shell.screen().noticeHeld ? "" : shell.screen().notice;
    if (question == "fingerprint") return fingerprintOf(formatScene(scene));
    if (question == "learner") return shell.workspace().learner();
    if (question == "ticks") return listTicks(shell.workspace());
    if (question == "work") return listWork(shell.workspace());
    if (question == "objects") return listObjects(scene);
    if (question == "field") return valueIn(scene, argument);

    View view;
    if (std::sscanf(argument.c_str(), "%dx%d", &view.size.width, &view.size.height) != 2) return {};
    if (question == "findings") return listFindings(scene, view, *session.display);
    if (question == "picture")
        return toBase64(encodePng(session.display->render(scene, view)), kBase64);
    if (question == "compare") return compareStrategies(scene, view.size, *session.display);
    return {};
}

}  // namespace glassbox
