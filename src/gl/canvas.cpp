#include "gl/canvas.h"

#include <algorithm>
#include <map>

#include "gl/executor.h"
#include "gl/render_target.h"

namespace glassbox::gl {
namespace {

/// A picture that may take several slices is drawn out of sight, and copied once it is whole.
class DriverCanvas final : public Canvas {
public:
    std::uintptr_t texture() const override { return shown_.texture(); }
    Seconds drawTime() const override { return drawTime_; }

    void begin(std::shared_ptr<const Frame> frame) override {
        frame_ = std::move(frame);
        spent_.reset();
        partsAtOnce_.clear();
    }

    bool mayBeSlow() const override {
        constexpr std::size_t kManyObjects = 500;
        if (!frame_ || frame_->objectsDrawn > kManyObjects) return frame_ != nullptr;
        return std::ranges::any_of(frame_->perFrame, [&](const Command& command) {
            return isDraw(command.call.function) &&
                   isHeavy(rangeOfDraw(command.call), *frame_->programs[command.origin.program]);
        });
    }

    bool advance(Seconds budget) override {
        if (!frame_) return true;
        const auto started = std::chrono::steady_clock::now();
        const auto elapsed = [&] { return Seconds(std::chrono::steady_clock::now() - started); };
        const bool atOnce = !spent_ && budget == Seconds::max();
        RenderTarget& target = atOnce ? shown_ : unfinished_;
        if (spent_) {
            target.bind(frame_->window);
            executor_.resume();
        } else {
            target.bindFor(*frame_);
            executor_.start(*frame_, frame_->view);
        }
        while (!executor_.finished()) {
            if (!isDraw(executor_.cursor().command().call.function) || budget == Seconds::max()) {
                executor_.makeNext();
                continue;
            }
            drawFor(budget / 2);
            if (elapsed() > budget) break;
        }
        executor_.pause();
        if (executor_.finished()) target.makeOpaque();
        waitForPicture();
        spent_ = spent_.value_or(Seconds(0)) + elapsed();
        if (executor_.finished()) {
            if (!atOnce) unfinished_.copyTo(shown_);
            drawTime_ = *spent_;
            frame_.reset();
        }
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return !frame_;
    }

private:
    /// Makes as much of the next draw as its parts so far suggest will fit into `time`.
    void drawFor(Seconds time) {
        constexpr double kGrowth = 4;
        const std::size_t left = executor_.partsLeft();
        if (left == 1) return executor_.makeNext();
        double& parts =
            partsAtOnce_.try_emplace(executor_.cursor().command().origin.index, 1).first->second;
        if (parts >= kGrowth * static_cast<double>(left)) return executor_.makeNext();
        const std::size_t made = std::min(left, static_cast<std::size_t>(parts));
        const auto started = std::chrono::steady_clock::now();
        executor_.makeNext(made);
        waitForPicture();  // Drivers put the work off until then.
        const Seconds taken = std::chrono::steady_clock::now() - started + Seconds(1e-6);
        parts = std::clamp(static_cast<double>(made) * (time / taken), 1.0, kGrowth * parts);
    }

    RenderTarget unfinished_{true};
    RenderTarget shown_{true};
    Executor executor_;
    std::shared_ptr<const Frame> frame_;
    std::optional<Seconds> spent_;  // On frame_, once it is started.
    Seconds drawTime_{0};
    std::map<std::uint32_t, double> partsAtOnce_;  // For each of the scene's draws.
};

}  // namespace

std::unique_ptr<Canvas> makeCanvas() { return std::make_unique<DriverCanvas>(); }

}  // namespace glassbox::gl
