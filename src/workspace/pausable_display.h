#pragma once

#include "frame/display.h"

namespace glassbox {

/// A display that can keep every shader from the driver, for when one has crashed it.
class PausableDisplay final : public Display {
public:
    explicit PausableDisplay(Display& display) : display_(&display) {}

    void setPaused(bool paused) { paused_ = paused; }
    bool paused() const { return paused_; }

    std::shared_ptr<const LinkedProgram> link(const Program& program) override;
    Analysis analyse(const Scene& scene, const View& view, std::optional<ItemId> focus) override;
    Image render(const Scene& scene, const View& view) override;
    Image replay(const CallList& calls) override { return display_->replay(calls); }
    std::optional<ItemId> pick(const Scene& scene, const View& view, glm::ivec2 pixel) override;
    std::unique_ptr<Canvas> createCanvas() override { return display_->createCanvas(); }
    std::string rendererName() const override { return display_->rendererName(); }

private:
    Display* display_;
    bool paused_ = false;
};

}  // namespace glassbox
