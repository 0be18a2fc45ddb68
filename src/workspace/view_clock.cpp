#include "workspace/view_clock.h"

namespace glassbox {

double ViewClock::tick(double now, bool running) {
    const double passed = running && ran_ ? now - now_ : 0;
    ran_ = running;
    now_ = now;
    if (moving() && now >= *settlesAt()) settle();
    return passed;
}

std::optional<double> ViewClock::settlesAt() const {
    constexpr double kSettleSeconds = 0.25;
    return movedAt_ ? std::optional(*movedAt_ + kSettleSeconds) : std::nullopt;
}

}  // namespace glassbox
