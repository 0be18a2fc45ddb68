#include "app/desktop.h"

#include <algorithm>

#include <utility>

#include "format/files.h"
#include "gl/context.h"
#include "platform/memory.h"
#include "platform/user_folders.h"

namespace glassbox {
namespace {

/// Some drivers do not wait for the screen, and an animation would then take a whole core.
constexpr double kShortestFrameSeconds = 1.0 / 125;
/// Saving goes on while nothing is drawn.
constexpr double kMinimisedTurnSeconds = 0.5;

}  // namespace

Desktop::Desktop(Catalog& catalog, const std::optional<Opened>& start, std::optional<Size> size,
                 const std::filesystem::path& dataFolder)
    : window_(size),
      keepsSize_(size.has_value()),
      display_(gl::openDisplay(&Window::load)),
      changes_(gl::readTexture),
      storage_(dataFolder),
      shell_(catalog, *display_, *this, start) {}

double Desktop::turn() {
    std::vector<std::filesystem::path> dropped;
    for (const std::string& file : window_.takeDrops()) dropped.push_back(toPath(file));
    if (!dropped.empty()) shell_.openFiles(std::move(dropped));
    const double start = window_.now();
    const bool due = shell_.attend(start) || window_.hasNews();
    if (window_.minimised()) return kMinimisedTurnSeconds;
    if (!due) return shell_.rest(start);
    drawFrame();
    const double now = window_.now();
    shell_.attend(now);
    return std::max(shell_.rest(now), start + kShortestFrameSeconds - now);
}

void Desktop::drawFrame(Image* screenshot) {
    window_.beginFrame();
    shell_.frame(window_.now(), window_.contentScale());
    const bool sameBackground =
        std::exchange(background_, shell_.background()) == shell_.background();
    const RedrawFilter::Redraw redraw =
        changes_.filter(*ImGui::GetDrawData(), sameBackground && gl::windowKeepsFrames());
    gl::clearWindow(window_.framebufferSize(), background_, redraw.areas);
    window_.drawInterface(*redraw.data);
    if (screenshot) *screenshot = gl::readWindow(window_.framebufferSize());
    if (redraw.data == ImGui::GetDrawData()) {
        window_.swapBuffers();
    } else {
        window_.showChanges(redraw.areas);
    }
    // Each step has pictures of other sizes, which a software driver keeps on the heap.
    const std::uint64_t visit = shell_.workspace().visit();
    if (std::exchange(visit_, visit) != visit) releaseFreedMemory();
}

std::filesystem::path Desktop::homeFolder() const { return glassbox::homeFolder(); }

void Desktop::setFullScreen(bool fullScreen) {
    if (!keepsSize_) window_.setFullScreen(fullScreen);
}

}  // namespace glassbox
