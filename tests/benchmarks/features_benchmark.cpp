#include <numeric>

#include <fmt/ranges.h>

#include "benchmarks/measure.h"
#include "benchmarks/workloads.h"
#include "format/paste.h"
#include "scene/fields.h"

namespace glassbox {
namespace {

/// Each action up to the end of the frame that finishes its picture, against a frame in which
/// nothing changes.
void windowActions(benchmark::State& state) {
    const Scene scene = sheetScene(state.range(0));
    const ScratchFolder folder;
    writeScene(folder / "scene.toml", scene);
    const std::string pasted = fmt::format("{{{}}}", fmt::join(scene.buffers[0].values(), ", "));
    FreshDesktop desktop(SceneFile{scene});
    Workspace& workspace = desktop.workspace();
    const auto shown = [&](const std::function<void()>& action) {
        return [&desktop, action] {
            action();
            desktop.framesUntilShown();
        };
    };
    const auto edit = [&](const std::function<void(Scene&)>& change) {
        return shown([&workspace, change] { workspace.change(change); });
    };
    int edits = 0;
    race(state,
         {{"still", shown([] {})},
          {"wrong_stride", edit([](Scene& s) { s.meshes[0].attributes[0].layout.stride = 12; })},
          {"undo", shown([&] { workspace.undo(); })},
          {"shader_edit",
           edit([&](Scene& s) { s.programs[0].fragment += fmt::format("// {}\n", ++edits); })},
          {"paste", edit([&](Scene& s) { s.buffers[0].assign(parsePaste(pasted).values); })},
          {"save", shown([&] { writeScene(folder / "saved.toml", workspace.scene()); })},
          {"switch_step",
           shown([&] { workspace.openStep({3, static_cast<std::size_t>(edits % 5)}); })},
          {"open",
           shown([&] { workspace.open(workspace.catalog().openFile(folder / "scene.toml")); })},
          // The panes may settle a frame later, and the picture then gets its size.
          {"after_open", shown([] {})}});
}
BENCHMARK(windowActions)
    ->Arg(4)
    ->Arg(20'000)
    ->Arg(90'000)
    ->Iterations(9)
    ->Unit(benchmark::kMillisecond);

/// An edit with its save and its frame, with nothing else in the list of work and with 500 scenes.
void savingWork(benchmark::State& state) {
    FreshDesktop desktop(SceneFile{sheetScene(4)});
    Workspace& workspace = desktop.workspace();
    double x = 0;
    const auto edit = [&] {
        workspace.change([&](Scene& scene) { scene.buffers[0].setValue(0, x -= 1e-4); });
    };
    for (int i = 0; i < state.range(0); ++i) {
        workspace.open(SceneFile{sheetScene(4)});
        edit();
    }
    desktop.framesUntilShown();
    race(state, {{"frame", [&] { desktop.framesUntilShown(); }},
                 {"edit_and_save", edit},
                 {"look_for_news", [&] { workspace.followOthers(); }},
                 {"list", [&] { workspace.workList().items(); }}});
}
BENCHMARK(savingWork)->Arg(0)->Arg(500)->Iterations(51)->Unit(benchmark::kMillisecond);

/// How long the controls wait while one draw call is slow.
void framesUnderSlowDraw(benchmark::State& state, const Scene& right,
                         const std::function<void(Scene&)>& spoil) {
    FreshDesktop desktop(SceneFile{right});
    std::vector<double> firsts, others, pictures;
    while (state.KeepRunning()) {
        desktop.framesUntilShown();
        desktop.workspace().change(spoil);
        const std::vector<double> times = desktop.framesUntilShown();
        if (desktop.workspace().derived().findings().empty()) state.SkipWithError("No finding.");
        firsts.push_back(times.front());
        others.push_back(times.size() > 1 ? *std::max_element(times.begin() + 1, times.end()) : 0);
        pictures.push_back(std::accumulate(times.begin(), times.end(), 0.0));
        desktop.workspace().undo();
    }
    state.counters["first_ms"] = median(firsts);
    state.counters["longest_other_ms"] = median(others);
    state.counters["picture_ms"] = median(pictures);
}

void wrongStrideFrames(benchmark::State& state) {
    framesUnderSlowDraw(state, sheetScene(state.range(0)),
                        [](Scene& scene) { scene.meshes[0].attributes[0].layout.stride = 12; });
}
BENCHMARK(wrongStrideFrames)
    ->Arg(20'000)
    ->Arg(90'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

void endlessLoopFrames(benchmark::State& state) {
    framesUnderSlowDraw(state, sampleScene("right/mandelbrot"), [](Scene& scene) {
        std::string& source = scene.programs[0].fragment;
        source.insert(source.rfind('}'), "while (pixel.r < 9.0) pixel.r += sin(pixel.r);");
    });
}
BENCHMARK(endlessLoopFrames)->Iterations(5)->Unit(benchmark::kMillisecond);

/// A frame after an edit, with each panel open in turn.
void panelFrames(benchmark::State& state) {
    FreshDesktop desktop(SceneFile{sheetScene(state.range(0))});
    for (const char* panel : {"geometry", "shaders", "uniforms", "draw", "objects", "bytes",
                              "inputs", "primitives", "code", "state", "pixel"}) {
        desktop.shell().screen().open(panel);
        std::vector<double> times;
        for (int i = 0; i < 9; ++i) {
            desktop.workspace().change(
                [&](Scene& scene) { scene.buffers[0].setValue(0, -0.8 - 0.01 * i); });
            times.push_back(millisecondsOf([&] { desktop.framesUntilShown(); }));
        }
        state.counters[fmt::format("{}_ms", panel)] = median(times);
    }
    while (state.KeepRunning()) desktop.frames();
}
BENCHMARK(panelFrames)
    ->Arg(4)
    ->Arg(20'000)
    ->Arg(90'000)
    ->Iterations(9)
    ->Unit(benchmark::kMillisecond);

/// Whole runs of the program, against one that only opens a context and draws one pixel.
void commands(benchmark::State& state) {
    const ScratchFolder folder;
    writeScene(folder / "scene.toml", sheetScene(state.range(0)));
    const auto command = [&](const char* arguments) {
        return [&folder, arguments] { runProgram(arguments, folder); };
    };
    race(state, {{"least", command("render triangle -o least.png --size 1x1")},
                 {"render", command("render scene.toml -o scene.png")},
                 {"render_4k", command("render scene.toml -o scene.png --size 3840x2160")},
                 {"explain", command("explain scene.toml")},
                 {"explain_json", command("explain scene.toml --json")},
                 {"export", command("export scene.toml --to cpp -o scene.cpp")}});
}
BENCHMARK(commands)->Arg(4)->Arg(20'000)->Arg(90'000)->Iterations(5)->Unit(benchmark::kMillisecond);

/// `explain` on squares that each have their own buffers, mesh and draw, and on four times as many.
void manyMeshes(benchmark::State& state) {
    const ScratchFolder folder;
    const Scene square = sampleScene("scenes/square");
    Scene scene{.programs = square.programs};
    for (int i = 1; i <= 16'000; ++i) {
        const std::string suffix = std::to_string(i);
        for (const Buffer& buffer : square.buffers)
            scene.buffers.emplace_back(buffer).name += suffix;
        Mesh& mesh = scene.meshes.emplace_back(square.meshes[0]);
        mesh.name += suffix;
        mesh.indexBuffer += suffix;
        for (Attribute& attribute : mesh.attributes) attribute.buffer += suffix;
        scene.draws.emplace_back(square.draws[0]).mesh = mesh.name;
        if (i % 4000 == 0) writeScene(folder / (suffix + ".toml"), scene);
    }
    race(state, {{"4000", [&] { runProgram("explain 4000.toml", folder); }},
                 {"16000", [&] { runProgram("explain 16000.toml", folder); }}});
}
BENCHMARK(manyMeshes)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace glassbox
