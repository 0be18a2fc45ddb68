#pragma once

#include <optional>

namespace glassbox {

/// Times the scene's animation, and the stillness that slow work waits for. All is in seconds.
class ViewClock {
public:
    /// Returns how far the animation has moved on since the last tick.
    double tick(double now, bool running);
    /// The time until the next tick does not count.
    void restart() { ran_ = false; }

    void noteMovement() { movedAt_ = now_; }
    void settle() { movedAt_.reset(); }
    bool moving() const { return movedAt_.has_value(); }
    std::optional<double> settlesAt() const;

private:
    double now_ = 0;
    bool ran_ = false;
    std::optional<double> movedAt_;
};

}  // namespace glassbox
