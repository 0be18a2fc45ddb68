#pragma once

#include <string>

#include "ui/panel.h"

namespace glassbox::ui {

/// The GL call that some controls stand for, as a line of code under them.
class CallCaption {
public:
    /// Shows the first call of this kind that comes from a field within `part`, if there is one.
    void draw(const Context& context, const Field& part, bool (*isOfKind)(GlFunction));

private:
    Profile profile_{};
    std::uint64_t revision_ = 0;
    Field part_;
    std::string text_;
};

}  // namespace glassbox::ui
