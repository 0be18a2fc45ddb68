#include "pipeline/pixel_history.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "calls/settings.h"
#include "glsl/outline.h"

namespace glassbox {
namespace {

constexpr double kDepthSteps = (1 << 24) - 1;

bool reachesThePixel(const PixelEvent& event) { return event.outcome <= Outcome::Unchanged; }

Outcome outcomeOfPassing(const RasterState& state) {
    return state.blend ? Outcome::Blended : Outcome::Written;
}

/// Decides the outcome of each fragment that has come so far, in the order drawn.
void runDepthTests(std::vector<PixelEvent>& events, const Scene& scene, const Analysis& analysis) {
    double stored = std::clamp(scene.state.clearDepth, 0.0, 1.0);
    for (PixelEvent& event : events) {
        const RasterState& state = analysis.draws[event.draw].input.state;
        if (!reachesThePixel(event)) continue;
        event.outcome = outcomeOfPassing(state);
        // With the test off, GL does not write depths either.
        if (!state.depthTest) continue;
        event.storedDepth = stored;
        if (!passesDepthTest(state.depthFunc, event.depth(), stored)) {
            event.outcome = Outcome::FailedDepth;
        } else if (state.depthWrite && event.coverage.inside) {
            stored = event.depth();
        }
    }
}

/// The primitives that meet the pixel. Those that are neither clipped nor culled are Written.
std::vector<PixelEvent> rasterize(const Analysis& analysis, const View& view, glm::ivec2 pixel) {
    std::vector<PixelEvent> events;
    for (std::size_t index = 0; index < analysis.draws.size(); ++index) {
        const DrawAnalysis& draw = analysis.draws[index];
        const bool isLast = view.primitives && view.primitives->item == draw.item;
        std::size_t count = draw.primitives.size();
        if (isLast) count = std::min(count, view.primitives->count);
        if (view.only && view.only != draw.item) count = 0;

        for (std::size_t primitive = 0; primitive < count; ++primitive) {
            const std::optional<Coverage> coverage = cover(draw, draw.primitives[primitive], pixel);
            if (!coverage) continue;
            PixelEvent& event = events.emplace_back(PixelEvent{index, primitive, *coverage});
            if (draw.primitives[primitive].judgement.verdict == Verdict::Culled)
                event.outcome = Outcome::Culled;
            if (coverage->clippedBy) event.outcome = Outcome::Clipped;
        }
        if (isLast) break;
    }
    return events;
}

Rgba colourUpTo(const Scene& scene, Gpu& gpu, View view, std::optional<PrimitiveLimit> limit,
                glm::ivec2 pixel) {
    view.primitives = limit;
    return gpu.render(scene, view).at(pixel.x, view.size.height - 1 - pixel.y);
}

/// The scene in which every fragment of this program is written, with its fate for a colour.
Scene probeScene(Scene scene, std::string_view program) {
    std::string& shader = findByName(scene.programs, program)->fragment;
    shader = glsl::probing(shader, glsl::Probe::Fate);
    for (Draw& draw : scene.draws) {
        draw.state = rasterStateOf(scene, draw);
        draw.state->depthTest = false;
        draw.state = withPlainColours(*draw.state);
    }
    return scene;
}

/// Finds which fragments the shader discards, and which depths it writes.
void runFragmentShaders(std::vector<PixelEvent>& events, const Scene& scene,
                        const Analysis& analysis, Gpu& gpu, const View& view, glm::ivec2 pixel) {
    std::size_t picturesLeft = kMaxPixelProbes;
    const LinkedProgram* program = nullptr;
    std::optional<Scene> probe;
    bool writesDepth = false;
    for (PixelEvent& event : events) {
        const DrawAnalysis& draw = analysis.draws[event.draw];
        if (!reachesThePixel(event) || picturesLeft == 0) continue;
        if (std::exchange(program, draw.input.program.get()) != draw.input.program.get()) {
            const glsl::Outline shader =
                glsl::outlineOf(program->source.fragment, glsl::Stage::Fragment);
            writesDepth = shader.writes("gl_FragDepth") || shader.writes("gl_FragDepthEXT");
            probe.reset();
            if (writesDepth || shader.mentions("discard"))
                probe = probeScene(scene, program->source.name);
        }
        if (!probe) continue;
        --picturesLeft;
        const Rgba bytes = colourUpTo(*probe, gpu, view, {{draw.item, event.primitive + 1}}, pixel);
        const std::uint32_t code = bytes[0] + 256U * bytes[1] + 65536U * bytes[2];
        if (code == glsl::kDiscardedCode) {
            event.outcome = Outcome::Discarded;
        } else if (writesDepth) {
            event.shaderDepth = code / kDepthSteps;
        }
    }
}

/// Drops the events that matter least: those that failed, then the earliest.
void keepFewEvents(PixelHistory& history) {
    std::vector<PixelEvent>& events = history.events;
    if (events.size() <= kMaxPixelEvents) return;
    history.unlisted = events.size() - kMaxPixelEvents;
    std::size_t excess = history.unlisted;
    std::vector<PixelEvent> kept;
    for (const PixelEvent& event : events) {
        if (excess > 0 && !(reachesThePixel(event) && event.coverage.inside)) {
            --excess;
        } else {
            kept.push_back(event);
        }
    }
    events.assign(kept.end() - kMaxPixelEvents, kept.end());
}

}  // namespace

bool passesDepthTest(DepthFunc func, double depth, double stored) {
    const double difference = std::round(depth * kDepthSteps) - std::round(stored * kDepthSteps);
    switch (func) {
        case DepthFunc::Never: return false;
        case DepthFunc::Less: return difference < 0;
        case DepthFunc::Equal: return difference == 0;
        case DepthFunc::LessOrEqual: return difference <= 0;
        case DepthFunc::Greater: return difference > 0;
        case DepthFunc::NotEqual: return difference != 0;
        case DepthFunc::GreaterOrEqual: return difference >= 0;
        case DepthFunc::Always: break;
    }
    return true;
}

std::vector<PixelEvent> predictPixel(const Scene& scene, const Analysis& analysis, const View& view,
                                     glm::ivec2 pixel) {
    std::vector<PixelEvent> events = rasterize(analysis, view, pixel);
    runDepthTests(events, scene, analysis);
    return events;
}

PixelHistory tracePixel(const Scene& scene, const Analysis& analysis, Gpu& gpu, const View& view,
                        glm::ivec2 pixel) {
    const auto upTo = [&](std::optional<PrimitiveLimit> limit) {
        return colourUpTo(scene, gpu, view, limit, pixel);
    };
    PixelHistory history{.after = upTo(view.primitives),
                         .events = rasterize(analysis, view, pixel)};
    runFragmentShaders(history.events, scene, analysis, gpu, view, pixel);
    runDepthTests(history.events, scene, analysis);
    keepFewEvents(history);
    history.before = history.after;
    if (history.events.empty()) return history;

    const PixelEvent& first = history.events.front();
    history.before = upTo({{analysis.draws[first.draw].item, first.primitive}});
    Rgba colour = history.before;
    std::vector<PixelEvent> confirmed;
    for (PixelEvent& event : history.events) {
        const DrawAnalysis& draw = analysis.draws[event.draw];
        event.colour =
            event.outcome == Outcome::Culled ? colour : upTo({{draw.item, event.primitive + 1}});
        if (event.colour != colour) {
            if (!reachesThePixel(event)) event.storedDepth.reset();
            event.outcome = outcomeOfPassing(draw.input.state);
            event.coverage.inside = true;
            history.winner = confirmed.size();
        } else if (reachesThePixel(event)) {
            const bool mayBeStopped = usesFurtherSettings(draw.input.state);
            event.outcome = mayBeStopped ? Outcome::NoEffect : Outcome::Unchanged;
            if (event.coverage.inside && !draw.input.state.blend && !mayBeStopped)
                history.winner = confirmed.size();
        }
        colour = event.colour;
        if (event.coverage.inside) confirmed.push_back(event);
    }
    history.events = std::move(confirmed);
    return history;
}

}  // namespace glassbox
