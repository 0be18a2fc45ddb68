#include "ui/picture/count_line.h"

#include <fmt/format.h>

#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

std::string crowdCountLine(const PictureLog& log) {
    if (!log.frame) return "Drawing…";
    std::string line = counted(log.frame->objectsDrawn, "object") + " drawn";
    if (log.frame->objectsSkipped > 0) {
        line += fmt::format(", {} skipped", withThousands(log.frame->objectsSkipped));
    }
    return fmt::format("{}: {} in {}", line, counted(log.calls.triangles, "triangle"),
                       counted(log.calls.draws, "draw call"));
}

std::string_view culledWinding(const RasterState& state) {
    if (state.cullFace == Face::FrontAndBack) return "both faces";
    const bool cullsClockwise =
        (state.cullFace == Face::Back) == (state.frontFace == Winding::CounterClockwise);
    return cullsClockwise ? "clockwise" : "counter-clockwise";
}

std::string drawsCountLine(const Context& context) {
    const View& view = context.viewing.view;
    VerdictCounts counts;
    std::size_t total = 0, leftovers = 0;
    bool instanced = false;
    std::optional<int> corners;
    std::optional<std::string_view> winding;
    for (const DrawAnalysis& draw : context.analysis().draws) {
        if (view.only && *view.only != draw.item) continue;
        if (view.primitives && view.primitives->item == draw.item &&
            view.primitives->count < draw.primitives.size()) {
            return fmt::format("Stopped after {} of {}", withThousands(view.primitives->count),
                               counted(draw.primitives.size(), "primitive"));
        }
        total += draw.primitives.size();
        instanced |= draw.input.range.instances.value_or(1) > 1;
        leftovers += draw.assembly.leftovers.size();
        for (std::size_t i = 0; i < counts.byVerdict.size(); ++i) {
            counts.byVerdict[i] += draw.counts.byVerdict[i];
        }
        corners = corners.value_or(draw.corners()) == draw.corners() ? draw.corners() : 0;
        if (draw.counts[Verdict::Culled] == 0) continue;
        const std::string_view own = culledWinding(draw.input.state);
        winding = winding.value_or(own) == own ? own : "";
    }
    if (!corners) return "Nothing is drawn";

    constexpr std::string_view kNouns[] = {"primitive", "point", "line", "triangle"};
    std::string line = counted(total, kNouns[*corners]);
    std::string_view joint = ": ";
    for (const auto& [verdict, name] : namesOf(Verdict{})) {
        if (counts[verdict] == 0 && (verdict != Verdict::Drawn || total == 0)) continue;
        line += fmt::format("{}{} {}", joint, withThousands(counts[verdict]), name);
        if (verdict == Verdict::Culled && !winding->empty()) line += fmt::format(" ({})", *winding);
        joint = ", ";
    }
    if (leftovers > 0) line += fmt::format("; {} left over", counted(leftovers, "vertex"));
    return instanced ? line + " (first instance only)" : line;
}

}  // namespace

std::string countLine(const Context& context) {
    const bool isCrowd = context.scene.crowd.has_value();
    const std::optional<std::size_t>& calls = context.viewing.view.calls;
    std::string line;
    if (calls && *calls < context.frame()->size()) {
        line = fmt::format("Stopped after {} of {}", withThousands(*calls),
                           counted(context.frame()->size(), "call"));
    } else {
        line = isCrowd ? crowdCountLine(context.pictures()) : drawsCountLine(context);
    }
    const std::optional<ItemId>& only = context.viewing.view.only;
    if (!only) return line;
    return fmt::format("{} {} alone. {}", isCrowd ? "Object" : "Draw", *only, line);
}

}  // namespace glassbox::ui
