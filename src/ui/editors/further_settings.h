#pragma once

#include "ui/panel.h"

namespace glassbox::ui {

/// The settings and draw arguments that no lesson starts with. They stay folded away until a scene
/// uses one or the user asks.
class FurtherSettings {
public:
    void draw(const Context& context, std::size_t draw);

private:
    std::optional<bool> open_;  // Empty until the user has chosen.
};

}  // namespace glassbox::ui
