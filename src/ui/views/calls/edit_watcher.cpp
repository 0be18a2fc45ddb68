#include "ui/views/calls/edit_watcher.h"

#include <algorithm>
#include <utility>

#include "codegen/listing.h"

namespace glassbox::ui {

std::optional<std::size_t> EditWatcher::changedCall(const Context& context) {
    if (revision_ == context.revision) return std::nullopt;
    constexpr std::size_t kWatched = 300;
    const Frame& frame = *context.frame();
    const Listing listing(context.drawnScene, frame);
    std::vector<std::string> lines(std::min(frame.size(), kWatched));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const bool ticks =
            std::get_if<Clock>(uniformValueOf(context.drawnScene, frame, frame[i])) != nullptr;
        const bool ofWindow =
            frame[i].call.is(GlFunction::Viewport) || frame[i].call.is(GlFunction::Scissor);
        if (!ticks && !ofWindow) lines[i] = plainText(listing.line(i));
    }
    const auto first = std::ranges::mismatch(lines, lines_).in1 - lines.begin();
    const bool found = revision_ && first < std::ssize(lines);
    revision_ = context.revision;
    lines_ = std::move(lines);
    return found ? std::optional<std::size_t>(first) : std::nullopt;
}

}  // namespace glassbox::ui
