#include "ui/picture/live_picture.h"

#include <chrono>
#include <utility>

namespace glassbox::ui {
namespace {

constexpr Seconds kSlice{0.02};
/// A picture that needs no more than this many is not dropped for a newer one.
constexpr int kSlicesOfQuickPicture = 8;

}  // namespace

void LivePicture::update(const Context& context) {
    if (finished_ || !isWorthFinishing(context)) beginIfChanged(context);
    if (finished_) return;

    ++slices_;
    finished_ = canvas_->advance(canvas_->mayBeSlow() ? kSlice : Seconds::max());
    // Also after the last part, so that the panels which report on the picture catch up.
    context.edits.requestFrame();
    if (finished_) {
        if (std::exchange(shownRevision_, revision_) != revision_)
            context.pictures().timesOfScene = 0;
        record(context.pictures());
    }
    context.pictures().drawing = !finished_;
    slicesBehind_ = finished_ || shownRevision_ == context.revision ? 0 : slicesBehind_ + 1;
}

bool LivePicture::isBehind() const { return slicesBehind_ > kSlicesOfQuickPicture; }

Canvas& LivePicture::canvasOn(Display& display) {
    if (!canvas_) canvas_ = display.createCanvas();
    return *canvas_;
}

/// Starting again at every tick of the clock or move of a drag, it would never be finished.
bool LivePicture::isWorthFinishing(const Context& context) const {
    View view = context.viewing.view;
    view.time = frame_->view.time;
    if (view != frame_->view) return false;
    if (context.viewing.playing && context.revision == revision_) return true;
    return slices_ < kSlicesOfQuickPicture && canvas_->drawTime() < kSlicesOfQuickPicture * kSlice;
}

void LivePicture::beginIfChanged(const Context& context) {
    const auto start = std::chrono::steady_clock::now();
    if (context.frame() == frame_) return;
    recordTime_ = std::chrono::steady_clock::now() - start;
    frame_ = context.frame();
    revision_ = context.revision;
    canvasOn(context.display).begin(frame_);
    slices_ = 0;
    finished_ = false;
}

void LivePicture::record(PictureLog& log) const {
    log.frame = frame_;
    ++log.timesOfScene;
    log.calls = countCalls(*frame_);
    log.times.push_back(recordTime_ + canvas_->drawTime());
    if (log.times.size() > PictureLog::kTimesKept) log.times.pop_front();
}

}  // namespace glassbox::ui
