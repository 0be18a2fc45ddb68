#include "ui/editors/call_meters.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ui/widgets/field_controls.h"

namespace glassbox::ui {
namespace {

using Bound = CallMeters::Bound;

std::vector<Bound> drawOrderOf(const Frame& frame) {
    std::vector<Bound> order;
    Bound bound;
    for (const Command& command : frame.perFrame) {
        if (command.forgotten) continue;
        const Call& call = command.call;
        if (call.is(GlFunction::UseProgram)) {
            bound.program = static_cast<std::uint32_t>(indexOfNamed(call.name(0)));
        } else if (call.is(GlFunction::BindVertexArray)) {
            bound.mesh = static_cast<std::uint32_t>(indexOfNamed(call.name(0)));
        } else if (isDraw(call.function)) {
            order.push_back(bound);
        }
    }
    return order;
}

void drawCounters(const Context& context, const PictureLog& log) {
    struct Counter {
        std::string_view name, text;
        std::size_t value;
        std::string tip;
    };
    const CallCounts& calls = log.calls;
    const Counter counters[] = {
        {"calls", "GL calls", calls.total,
         fmt::format("All the calls of one picture, with {} and {}",
                     counted(calls.stateChanges, "state change"),
                     counted(calls.uploads, "upload"))},
        {"draws", "draws", calls.draws, "glDrawArrays and glDrawElements, instanced or not"},
        {"uniforms", "uniforms", calls.uniforms, "glUniform calls"},
        {"triangles", "triangles", calls.triangles, "Sent to GL, before clipping and culling"},
        {"programs", "program binds", calls.programBinds, "glUseProgram calls"},
        {"meshes", "mesh binds", calls.vertexArrayBinds, "glBindVertexArray calls"},
        {"textures", "texture binds", calls.textureBinds, "glBindTexture calls"},
        {"skipped", "skipped", log.frame->objectsSkipped,
         "Objects left out as they cannot be seen"}};

    const Theme& theme = context.theme;
    // The first column has the longest name.
    const float rest = std::min(shareOfLine(4), shareOfLine(3, smallTextPx(theme, 96)));
    const float first = shareOfLine(1, 3 * (rest + ImGui::GetStyle().ItemSpacing.x));
    const float value = theme.fontSize(), name = theme.fontSize(kSmallText);
    for (std::size_t i = 0; i < std::size(counters); ++i) {
        if (i % 4 != 0) ImGui::SameLine();
        ImGui::Dummy({i % 4 == 0 ? first : rest, value + name + theme.px(2)});
        context.fields.add(fmt::format("objects.counts.{}", counters[i].name));
        tooltip(context, counters[i].tip);
        const Rect box = lastItemRect();
        {
            const FontScope font(theme, Font::Bold);
            drawTextIn({box.min, {box.max.x, box.min.y + value}}, withThousands(counters[i].value),
                       i == 0 ? theme.colours().accent : theme.colours().text);
        }
        const FontScope font(theme, Font::Text, kSmallText);
        drawTextIn({{box.min.x, box.min.y + value}, box.max}, counters[i].text,
                   theme.colours().muted);
    }
}

/// The draws from left to right. Each thing bound has its own colour and its own height.
void drawOrderLane(const Context& context, std::string_view title, std::span<const Bound> order,
                   std::uint32_t Bound::* part, std::span<const std::string> names) {
    const Theme& theme = context.theme;
    const FontScope font(theme, Font::Text, kSmallText);
    ImGui::Dummy({smallTextPx(theme, 60), ImGui::GetFontSize() + theme.px(2)});
    drawTextIn(lastItemRect(), title, theme.colours().muted);
    ImGui::SameLine();
    ImGui::Dummy({shareOfLine(1), ImGui::GetFontSize() + theme.px(2)});
    context.fields.add(fmt::format("objects.order.{}", title));
    const Rect box = lastItemRect();
    const auto bars = std::min(order.size(), static_cast<std::size_t>(box.width()));
    if (bars == 0 || !ImGui::IsItemVisible()) return;

    const float width = box.width() / static_cast<float>(bars);
    for (std::size_t bar = 0; bar < bars; ++bar) {
        const std::uint32_t id = order[bar * order.size() / bars].*part;
        const float left = box.min.x + width * static_cast<float>(bar);
        const float top = box.min.y + box.height() * 0.25F * static_cast<float>(id % 3);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {std::round(left), top},
            {std::round(left + width) - (width > 4 ? 1.0F : 0.0F), box.max.y},
            theme.colours().attribute(id).ink);
    }
    if (!ImGui::IsItemHovered()) return;
    const double share =
        std::clamp((ImGui::GetMousePos().x - box.min.x) / box.width(), 0.0F, 0.9999F);
    const auto at = static_cast<std::size_t>(share * static_cast<double>(order.size()));
    if (order[at].*part >= names.size()) return;
    tooltip(context, fmt::format("Draw call {} of {}: {}", withThousands(at + 1),
                                 withThousands(order.size()), names[order[at].*part]));
}

void drawTimePlot(const Context& context, const PictureLog& log) {
    const std::deque<Seconds>& times = log.times;
    const Theme& theme = context.theme;
    const FontScope font(theme, Font::Text, kSmallText);
    const float height = theme.px(36);
    std::vector<Seconds> recent(
        times.end() - static_cast<std::ptrdiff_t>(std::min<std::size_t>(log.timesOfScene, 9)),
        times.end());
    std::ranges::sort(recent);
    ImGui::Dummy({smallTextPx(theme, 60), height});
    const double median = recent[recent.size() / 2].count() * 1000;
    drawTextIn(lastItemRect(), fmt::format("{:.{}f} ms", median, median < 100 ? 1 : 0),
               theme.colours().text);
    ImGui::SameLine();
    ImGui::Dummy({shareOfLine(1), height});
    context.fields.add("objects.times");
    const Seconds slowest = std::max(std::ranges::max(times), Seconds(0.001));
    tooltip(context,
            fmt::format("What the last pictures took on this machine. The top is {:.1f} ms.",
                        slowest.count() * 1000));

    const Rect box = lastItemRect();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine({box.min.x, box.max.y}, box.max, theme.colours().border);
    const float width = box.width() / PictureLog::kTimesKept;
    float left = box.max.x - width * static_cast<float>(times.size());
    for (const Seconds time : times) {
        const float top = box.max.y - std::max(height * static_cast<float>(time / slowest), 1.0F);
        list.AddRectFilled({left, top}, {left + width, box.max.y},
                           faded(theme.colours().accent, 0.6F));
        left += width;
    }
}

}  // namespace

void CallMeters::draw(const Context& context) {
    const PictureLog& log = context.pictures();
    if (!log.frame) return;
    if (frame_ != log.frame) {
        frame_ = log.frame;
        order_ = drawOrderOf(*frame_);
    }
    drawCounters(context, log);
    drawOrderLane(context, "program", order_, &Bound::program, frame_->programNames);
    drawOrderLane(context, "mesh", order_, &Bound::mesh, frame_->vertexArrayNames);
    drawTimePlot(context, log);
}

}  // namespace glassbox::ui
