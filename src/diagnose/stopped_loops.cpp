#include "diagnose/stopped_loops.h"

#include <algorithm>

#include <fmt/format.h>

#include "glsl/loop_guard.h"
#include "glsl/outline.h"

namespace glassbox {
namespace {

constexpr std::string_view kDrawsNothing =
    "#version 330 core\nout vec4 pixel;\nvoid main() { pixel = vec4(0.0); discard; }\n";

int stoppedVertexLoop(Scene probe, const std::string& program, const View& view, Gpu& gpu) {
    std::string& source = findByName(probe.programs, program)->vertex;
    source = glsl::probing(source, glsl::Probe::StoppedLoop);
    for (const DrawAnalysis& draw : gpu.analyse(probe, view, std::nullopt).draws) {
        if (draw.draw.program != program) continue;
        for (const glm::vec4& clip : draw.shaded.clip) {
            if (clip.x >= 1 && clip.x <= glsl::kMaxSourceBytes) return static_cast<int>(clip.x);
        }
    }
    return 0;
}

/// Makes every fragment that is not discarded reach a black picture as it is.
void letFragmentsThrough(Scene& scene) {
    const auto open = [](RasterState& state) {
        state = {.cull = state.cull, .cullFace = state.cullFace, .frontFace = state.frontFace};
    };
    open(scene.state.raster);
    for (Draw& draw : scene.draws) {
        if (draw.state) open(*draw.state);
    }
    scene.state.clearColor = {0, 0, 0, 1};
}

int stoppedFragmentLoop(Scene probe, const std::string& program, View view, Gpu& gpu,
                        Fragments fragments) {
    letFragmentsThrough(probe);
    for (Program& other : probe.programs) {
        if (other.name != program && gpu.link(other)->linked) other.fragment = kDrawsNothing;
    }
    std::string& source = findByName(probe.programs, program)->fragment;
    if (fragments == Fragments::Sample) {
        const int factor = glsl::pixelsPerSample(std::max(view.size.width, view.size.height));
        view.size = {(view.size.width - 1) / factor + 1, (view.size.height - 1) / factor + 1};
        source = glsl::applySplices(
            source, glsl::scalingFragCoord(glsl::tokenize(source), fmt::to_string(factor)));
    }
    source = glsl::probing(source, glsl::Probe::StoppedLoop);
    for (const Rgba& pixel : gpu.render(probe, view).pixels) {
        if (const int line = pixel[0] + 256 * pixel[1]) return line;
    }
    return 0;
}

}  // namespace

int stoppedLoop(const Scene& scene, const std::string& program, glsl::Stage stage, const View& view,
                Gpu& gpu, Fragments fragments) {
    // A probe may make fewer calls than the scene, so it cannot stop at the same one.
    const View whole{
        .size = view.size, .time = view.time, .only = view.only, .profile = view.profile};
    return stage == glsl::Stage::Vertex
               ? stoppedVertexLoop(scene, program, whole, gpu)
               : stoppedFragmentLoop(scene, program, whole, gpu, fragments);
}

std::optional<std::string> cutShortWarning(const Scene& scene, const View& view, Gpu& gpu) {
    for (const Program& program : scene.programs) {
        for (const glsl::Stage stage : {glsl::Stage::Vertex, glsl::Stage::Fragment}) {
            const bool vertex = stage == glsl::Stage::Vertex;
            if (!glsl::hasLoop(vertex ? program.vertex : program.fragment)) continue;
            const int line = stoppedLoop(scene, program.name, stage, view, gpu, Fragments::All);
            if (line == 0) continue;
            return fmt::format(
                "The picture was cut short: the loop at line {} of the {} shader of \"{}\" was "
                "still running when Glassbox stopped it.",
                line, vertex ? "vertex" : "fragment", program.name);
        }
    }
    return std::nullopt;
}

}  // namespace glassbox
