// Which attribute reaches which shader input.

#include <algorithm>

#include "calls/fetch.h"
#include "diagnose/columns.h"
#include "diagnose/rules.h"
#include "diagnose/unread.h"
#include "scene/edit_parts.h"

namespace glassbox::rules {
namespace {

/// The attribute that feeds nothing and was most likely meant for this input.
std::optional<std::size_t> strayAttribute(const DrawEvidence& draw, const Feed& feed) {
    std::optional<std::size_t> stray;
    for (std::size_t i = 0; i < draw.mesh.attributes.size(); ++i) {
        const Attribute& attribute = draw.mesh.attributes[i];
        // The compiler drops an input that the shader declares and does not use.
        const bool isDeclared = std::ranges::any_of(
            draw.program.vertex.declarations, [&](const glsl::Declaration& input) {
                return input.storage == glsl::Storage::In && input.name != feed.input->name &&
                       std::ranges::count(draw.program.linked.inputs, input.name,
                                          &Variable::name) == 0 &&
                       (attribute.location ? input.location == attribute.location
                                           : input.name == attribute.name);
            });
        if (draw.feedOf(i) || isDeclared) continue;
        Role role = roleOfName(attribute.name);
        if (role == Role::Unknown) role = roleOfData(draw, i);
        if (isSimilarName(attribute.name, feed.input->name) ||
            (role != Role::Unknown && role == feed.role)) {
            return i;
        }
        if (!stray && (role == Role::Unknown || feed.role == Role::Unknown)) stray = i;
    }
    return stray;
}

/// A pointer call that was copied for a second input, and still names the first.
bool reportReplaced(const DrawEvidence& draw, const Feed& unfed, Report& report) {
    for (const Feed& fed : draw.feeds) {
        for (std::size_t earlier = 0; earlier < fed.attribute.value_or(0); ++earlier) {
            if (!aimsAt(draw.mesh.attributes[earlier], *fed.input)) continue;
            const bool laterStrays = unfed.input->location > fed.input->location;
            const std::size_t stray = laterStrays ? *fed.attribute : earlier;
            const bool byLocation = draw.mesh.attributes[stray].location.has_value();
            const Field field = draw.attributeKey(stray, byLocation ? "location" : "name");
            report
                .add("location-shared", field,
                     fmt::format(
                         "Two pointers are set for '{}' at location {}, where the later replaces "
                         "the earlier, and none for '{}' at location {}.",
                         fed.input->name, fed.input->location, unfed.input->name,
                         unfed.input->location))
                .offer(byLocation ? setNumber(field, unfed.input->location)
                                  : setName(field, unfed.input->name));
            return true;
        }
    }
    return false;
}

/// Colours, normals and texture coordinates can be made up from the positions.
std::optional<Fix> inventData(const DrawEvidence& draw, const Feed& feed) {
    if (!draw.position() || feed.role == Role::Unknown || feed.input->type.isInteger() ||
        feed.input->type.columns > 1)
        return std::nullopt;
    return Fix{fmt::format("Add a buffer for {}", feed.input->name),
               [mesh = draw.mesh.name, input = *feed.input](Scene& scene) {
                   if (findByName(scene.meshes, mesh))
                       addAttribute(scene, mesh, input.name, input.type.rows);
               }};
}

/// Whether an input that gets no data deserves only a note.
bool mayBeMeant(const DrawEvidence& draw, const Feed& feed, const Report& report) {
    if (draw.index < kMaxDrawsTried) return doesWithout(draw, feed);
    const auto earlier = std::ranges::find_if(report.list, [&](const Suspicion& old) {
        return old.kind->phase == Phase::Inputs && old.subject == feed.input->name;
    });
    return earlier == report.list.end() ? doesWithout(draw, feed) : !earlier->isProblem();
}

void reportUnfed(const DrawEvidence& draw, const Feed& feed, Report& report) {
    const Variable& input = *feed.input;
    const std::string constant = tuple(glm::dvec4(0, 0, 0, 1), input.type.rows);
    if (reportReplaced(draw, feed, report)) return;
    const std::optional<std::size_t> stray = strayAttribute(draw, feed);
    if (!stray && mayBeMeant(draw, feed, report)) {
        report
            .add("input-constant", draw.field("mesh"),
                 fmt::format("The mesh '{}' has nothing for '{}', so every vertex gets {}.",
                             draw.mesh.name, input.name, constant))
            .offer(inventData(draw, feed))
            .subject = input.name;
        return;
    }
    if (!stray) {
        report
            .add(
                "input-missing", draw.field("mesh"),
                fmt::format("The program '{}' reads '{}', but the mesh '{}' has no such attribute. "
                            "GL reports nothing: every vertex gets {}.",
                            draw.draw.program, input.name, draw.mesh.name, constant))
            .offer(inventData(draw, feed))
            .subject = input.name;
        return;
    }
    const Attribute& attribute = draw.mesh.attributes[*stray];
    if (attribute.location) {
        const Field field = draw.attributeKey(*stray, "location");
        report
            .add("location-mismatch", field,
                 fmt::format(
                     "The shader reads '{}' at location {}, but the pointer to {} is set for "
                     "location {}. Every vertex gets {} instead.",
                     input.name, input.location, describeSource(draw, *stray), *attribute.location,
                     constant))
            .offer(setNumber(field, input.location));
    } else {
        const Field field = draw.attributeKey(*stray, "name");
        report
            .add("attribute-misspelt", field,
                 fmt::format(
                     "The attribute is named '{}', but the shader's input is '{}'. They never "
                     "meet, so every vertex gets {}.",
                     attribute.name, input.name, constant))
            .offer(setField(fmt::format("Rename it to {}", input.name), field, input.name));
    }
}

void checkIntegerCall(const DrawEvidence& draw, const Feed& feed, Report& report) {
    const Layout& layout = draw.mesh.attributes[*feed.attribute].layout;
    const Variable& input = *feed.input;
    const Field field = draw.attributeKey(*feed.attribute, "integer");
    if (layout.integer == input.type.isInteger() && (!layout.integer || isInteger(layout.type))) {
        const bool isSigned = rangeOf(scalarOf(layout.type)).lowest < 0;
        if (!layout.integer || isSigned == (input.type.base == BaseType::Int)) return;
        report.add("webgl-refuses", draw.attributeKey(*feed.attribute, "type"),
                   fmt::format("'{}' is declared {} and fed {}. WebGL refuses to draw unless both "
                               "are signed or both unsigned.",
                               input.name, glslName(input.type), nameOf(layout.type)));
        return;
    }
    if (input.type.isInteger() && !isInteger(layout.type)) {
        const Buffer& buffer = draw.bufferOf(*feed.attribute);
        Suspicion& suspicion = report.add(
            "integer-pointer", field,
            fmt::format("'{}' is declared {}, but its pointer's type is {}. An integer input needs "
                        "integer data and glVertexAttribIPointer.",
                        input.name, glslName(input.type), nameOf(layout.type)));
        const bool isSigned = input.type.base == BaseType::Int;
        Fix fix = both(
            setField("Use glVertexAttribIPointer", field, true),
            setName(draw.attributeKey(*feed.attribute, "type"), isSigned ? "INT" : "UNSIGNED_INT"));
        if (buffer.types().size() == 1 && !isInteger(buffer.typeOf(0))) {
            fix = both(std::move(fix), setField("Store integers", bufferField(buffer.name, "type"),
                                                std::string(isSigned ? "i32" : "u32")));
        }
        suspicion.offer(std::move(fix));
        return;
    }
    const Pointer pointer = draw.pointer(*feed.attribute);
    const auto sent = fetch(pointer, 0);
    const std::string effect = sent ? fmt::format(": vertex 0's {} arrives as {}", number(sent->x),
                                                  number(fetchAs(pointer, 0, input.type.base)->x))
                                    : "";
    report
        .add("integer-pointer", field,
             layout.integer
                 ? fmt::format(
                       "'{}' is declared {}, but it is set with glVertexAttribIPointer, which "
                       "is for integer inputs only{}.",
                       input.name, glslName(input.type), effect)
                 : fmt::format("'{}' is declared {}, but glVertexAttribPointer turns its data into "
                               "floats. The shader takes a float's bits for an integer{}.",
                               input.name, glslName(input.type), effect))
        .offer(setField(layout.integer ? "Use glVertexAttribPointer" : "Use glVertexAttribIPointer",
                        field, !layout.integer));
}

void checkDivisor(const DrawEvidence& draw, const Feed& feed, Report& report) {
    const auto instancesMesh = [&](const Draw& other) {
        return other.range.instances && other.mesh == draw.mesh.name;
    };
    if (draw.mesh.attributes[*feed.attribute].divisor == 0 ||
        std::ranges::any_of(draw.scene.draws, instancesMesh))
        return;
    const Field field = draw.attributeKey(*feed.attribute, "divisor");
    report
        .add("divisor-without-instances", field,
             fmt::format("'{}' has a divisor, so it moves on with instances, not with vertices. "
                         "The draw has no instances: every vertex gets the first value.",
                         feed.input->name))
        .offer(setNumber(field, 0));
}

void checkAttributes(const DrawEvidence& draw, Report& report) {
    const bool allFed =
        std::ranges::all_of(draw.feeds, [](const Feed& f) { return f.attribute.has_value(); });
    const std::vector<Attribute>& attributes = draw.mesh.attributes;
    for (std::size_t i = 0; i < attributes.size() && allFed; ++i) {
        if (draw.feedOf(i)) continue;
        const std::optional<std::int64_t> location = attributes[i].location;
        const auto rival = std::ranges::find_if(
            draw.feeds, [&](const Feed& feed) { return aimsAt(attributes[i], *feed.input); });
        const Field field = draw.attributeKey(i, location ? "location" : "name");
        if (location && (*location < 0 || *location >= kAttributeLocations)) {
            report.add("location-invalid", field,
                       fmt::format("Location {} does not exist: they run from 0 to {}.", *location,
                                   kAttributeLocations - 1));
        } else if (rival != draw.feeds.end()) {
            report.add(
                "location-shared", field,
                fmt::format("Attributes {} and {} both feed '{}'. The later pointer replaces "
                            "the earlier.",
                            i, *rival->attribute, rival->input->name));
        } else if (draw.ownsMesh() && !draw.scene.crowd && !location && attributes.size() <= 3) {
            report.add("attribute-unused", field,
                       fmt::format("The program does not use '{}', so that data has no effect.",
                                   attributes[i].name));
        }
    }
}

void checkCompilerChosenLocations(const DrawEvidence& draw, Report& report) {
    for (const Feed& feed : draw.feeds) {
        const glsl::Declaration* declared =
            draw.program.vertex.find(glsl::Storage::In, feed.input->name);
        if (draw.feeds.size() < 2 || !feed.attribute || !declared || declared->location ||
            !draw.mesh.attributes[*feed.attribute].location) {
            continue;
        }
        std::vector<std::pair<std::size_t, std::string>> names;
        for (const Feed& each : draw.feeds) {
            if (each.attribute) names.emplace_back(*each.attribute, each.input->name);
        }
        report
            .add("location-unspecified", draw.attributeKey(*feed.attribute, "location"),
                 fmt::format("The pointers go by location, but the shader gives '{}' none. This "
                             "compiler chose {}; another may choose differently.",
                             feed.input->name, feed.input->location))
            .offer(Fix{"Find the inputs by name", [name = draw.mesh.name, names](Scene& scene) {
                           Mesh* mesh = findByName(scene.meshes, name);
                           if (!mesh) return;
                           for (const auto& [index, input] : names) {
                               mesh->attributes.at(index).name = input;
                               mesh->attributes[index].location.reset();
                           }
                       }});
        return;
    }
}

void checkAliasedInputs(const DrawEvidence& draw, Report& report) {
    const auto first = std::ranges::adjacent_find(
        draw.feeds, {}, [](const Feed& feed) { return feed.input->location; });
    if (first == draw.feeds.end()) return;
    const Variable& second = *(first + 1)->input;
    report
        .add("location-shared", draw.program.field(glsl::Stage::Vertex),
             fmt::format("The shader gives both '{}' and '{}' location {}, so they read the same "
                         "data. WebGL refuses to link it.",
                         first->input->name, second.name, second.location))
        .atLine(glsl::lineOfWord(draw.program.source.vertex, second.name));
}

}  // namespace

void checkInputs(const DrawEvidence& draw, Report& report) {
    checkAliasedInputs(draw, report);
    for (const Feed& feed : draw.feeds) {
        if (!feed.attribute) {
            reportUnfed(draw, feed, report);
        } else if (!draw.mesh.attributes[*feed.attribute].enabled) {
            if (isGivenConstant(draw.mesh.attributes[*feed.attribute])) continue;
            const Field field = draw.attributeKey(*feed.attribute, "enabled");
            report
                .add(mayBeMeant(draw, feed, report) ? KindId("input-constant")
                                                    : KindId("attribute-disabled"),
                     field,
                     fmt::format(
                         "The array of '{}' is not enabled, so GL ignores the buffer '{}' and "
                         "gives every vertex {}.",
                         feed.input->name, draw.bufferOf(*feed.attribute).name,
                         tuple(glm::dvec4(0, 0, 0, 1), feed.input->type.rows)))
                .offer(setField("Enable the attribute", field, true))
                .subject = feed.input->name;
        } else {
            checkIntegerCall(draw, feed, report);
            checkDivisor(draw, feed, report);
        }
    }
    checkAttributes(draw, report);
    checkCompilerChosenLocations(draw, report);
}

}  // namespace glassbox::rules
