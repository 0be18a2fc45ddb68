#include <algorithm>

#include <fmt/format.h>

#include "calls/cases.h"
#include "course/catalog.h"
#include "frame/forgetting.h"
#include "frame/record.h"
#include "support/test_gpu.h"

namespace glassbox {

std::vector<NamedScene> lessonScenes() {
    std::vector<NamedScene> scenes;
    const auto add = [&](const std::string& name, const Scene& scene) {
        if (std::ranges::count(scenes, scene, &NamedScene::scene) == 0)
            scenes.push_back({name, scene});
    };
    const Catalog catalog;
    for (std::size_t i = 0; i < catalog.size(); ++i) {
        for (const Step& step : catalog.lesson(i)->steps) {
            const std::string name = catalog.id(i) + ":" + step.id;
            add(name, step.scene);
            if (step.prediction) add(name + " after", step.prediction->after);
            if (step.exercise) add(name + " solved", step.exercise->solution);
        }
    }
    return scenes;
}

std::vector<Case> lessonCases(Profile profile, std::size_t stride) {
    // More objects only repeat the calls of these.
    constexpr std::int64_t kObjects = 6;
    const View view{.size = kCaseWindow, .time = 0.5, .profile = profile};
    std::vector<Case> cases;
    std::size_t seen = 0;
    for (auto& [name, scene] : lessonScenes()) {
        if (scene.crowd) scene.crowd->count = std::min(scene.crowd->count, kObjects);
        const Frame whole = record(scene, view, testGpu());
        if (seen++ % stride == 0) cases.push_back({name, static_cast<const CallList&>(whole)});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            if (seen++ % stride != 0) continue;
            Scene lacking = scene;
            lacking.forgotten = withCallSwitched(scene, whole, i, false);
            const Frame frame = record(lacking, view, testGpu());
            cases.push_back(
                {fmt::format("{} without call {}, {}", name, i + 1, functionName(whole[i].call)),
                 static_cast<const CallList&>(frame)});
        }
    }
    return cases;
}

}  // namespace glassbox
