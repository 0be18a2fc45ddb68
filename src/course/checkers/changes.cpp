// Checkers that compare the attempt with the scene that the exercise started from.

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "course/checkers.h"
#include "scene/field_values.h"

namespace glassbox {
namespace {

/// Every field that differs, counting the ways round one: a draw's own state counts as the
/// scene's, and a call that is switched off as a change to its field.
std::set<Field> changedFields(const Scene& start, const Scene& scene) {
    std::set<Field> changed;
    for (const Field& field : differingFields(start, scene)) {
        const std::size_t own = field.starts_with("draw.") ? field.find(".state.") : Field::npos;
        if (field != "forgotten")
            changed.insert(own == Field::npos ? field : field.substr(own + 1));
    }
    for (const std::string& call : scene.forgotten) {
        if (!start.forgotten.contains(call)) changed.insert(forgottenField(call));
    }
    return changed;
}

/// A field or part as a learner would call it: "the depth test", "the stride of 'colour'".
std::string inWords(const Field& field, const Scene& scene) {
    constexpr std::pair<std::string_view, std::string_view> kPhrases[] = {
        {"buffer", "the data"},
        {"mesh", "the pointers"},
        {"program", "the shaders"},
        {"texture", "the textures"},
        {"draw", "the draw calls"},
        {"state", "the state"},
        {"cull", "culling"},
        {"blend", "blending"},
        {"vertex", "the vertex shader"},
        {"fragment", "the fragment shader"},
        {"first", "the first vertex"},
        {"clear_color", "the background"},
        {"attribute", "the pointers"},
        {"depth_write", "depth writing"}};
    std::vector<std::string> keys;
    std::istringstream path(field);
    for (std::string key; std::getline(path, key, '.');) keys.push_back(key);
    const auto phrase = [&](std::string key) {
        const auto* known =
            std::ranges::find(kPhrases, key, [](const auto& entry) { return entry.first; });
        if (known != std::end(kPhrases)) return std::string(known->second);
        std::ranges::replace(key, '_', ' ');
        return "the " + key;
    };
    if (keys.size() < 2) return phrase(field);
    if (keys[0] == "state" || (keys[0] == "program" && keys.size() > 2)) return phrase(keys.back());
    if (keys[0] == "strategy") return phrase(keys[1]) + " switch";
    if (keys[0] == "crowd") return phrase(keys[1]) + " of the crowd";
    if (keys[0] == "draw") {
        const std::string draw = scene.draws.size() > 1 ? " of draw " + keys[1] : "";
        if (keys.size() == 2) return "draw " + keys[1];
        return (keys.size() > 3 && keys[2] != "state" ? "'" + keys[3] + "'" : phrase(keys.back())) +
               draw;
    }
    const Mesh* mesh =
        keys[0] == "mesh" && keys.size() > 3 ? findByName(scene.meshes, keys[1]) : nullptr;
    for (std::size_t i = 0; mesh && i < mesh->attributes.size(); ++i) {
        if (keys[3] == std::to_string(i))
            return fmt::format("{} of '{}'", keys.size() > 4 ? phrase(keys[4]) : "the pointer",
                               labelOf(mesh->attributes[i]));
    }
    return keys.size() == 2 ? fmt::format("the {} '{}'", keys[0], keys[1])
                            : fmt::format("{} of '{}'", phrase(keys[2]), keys[1]);
}

std::string listInWords(const FieldValue& argument, const Scene& start) {
    const auto fields = valueAs<std::vector<Field>>(argument);
    std::string list;
    for (const Field& field : fields) {
        requireField(start, field);
        list += (list.empty()               ? ""
                 : &field == &fields.back() ? " and "
                                            : ", ") +
                inWords(field, start);
    }
    return list;
}

std::string describeUnchanged(const FieldValue& argument, const Scene& start) {
    return fmt::format("Leave {} alone", listInWords(argument, start));
}

std::string describeOnly(const FieldValue& argument, const Scene& start) {
    return "Change only " + listInWords(argument, start);
}

template <bool ListedMayChange>
Shortfall findForbiddenChange(const FieldValue& argument, const Attempt& attempt) {
    const auto listed = valueAs<std::vector<Field>>(argument);
    for (const Field& field : changedFields(attempt.setting().start, attempt.scene())) {
        const bool isListed = std::ranges::any_of(listed, [&](const Field& parent) {
            return isWithin(field, parent) || (!ListedMayChange && isWithin(parent, field));
        });
        if (isListed != ListedMayChange)
            return "you have changed " + inWords(field, attempt.scene());
    }
    return std::nullopt;
}

}  // namespace

std::span<const Checker> changeCheckers() {
    static constexpr Checker kCheckers[] = {
        {"unchanged", describeUnchanged, findForbiddenChange<false>},
        {"only", describeOnly, findForbiddenChange<true>}};
    return kCheckers;
}

}  // namespace glassbox
