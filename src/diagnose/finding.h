#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/fields.h"
#include "scene/objects.h"

namespace glassbox {

enum class Severity : std::uint8_t { Note, Warning, Error };
std::span<const Named<Severity>> namesOf(Severity);

struct Fix {
    std::string label;  ///< "Set stride to 24"
    std::function<void(Scene&)> apply;
    Field field;  ///< The uniform or the data that it changes, if it is one of those.
};

struct Finding {
    std::string id;
    Severity severity = Severity::Warning;
    Field field;
    std::string message;
    std::optional<Fix> fix;
    std::optional<ItemId> item;  ///< The draw that it was seen in.
    int line = 0;                ///< In the shader that `field` names; 0 for none.
    /// What follows from this cause and goes away with it.
    std::vector<Finding> consequences;
};

}  // namespace glassbox
