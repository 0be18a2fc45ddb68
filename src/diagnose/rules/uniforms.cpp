// The uniforms and textures that a draw sets against those that its program has.

#include <algorithm>
#include <cmath>

#include "diagnose/rules.h"
#include "diagnose/unread.h"

namespace glassbox::rules {
namespace {

bool isDeclared(const ProgramEvidence& program, std::string_view name) {
    // The outline does not list the members of blocks.
    if (std::ranges::count(program.linked.uniforms, name, &Variable::name) > 0) return true;
    name = name.substr(0, name.find_first_of(".["));
    return program.vertex.find(glsl::Storage::Uniform, name) ||
           program.fragment.find(glsl::Storage::Uniform, name);
}

/// Why the linked program does not list a uniform that a draw sets.
std::string whyIgnored(const ProgramEvidence& program, std::string_view name) {
    for (const glsl::Stage stage : kStages) {
        const glsl::Declaration* declared =
            program.outline(stage).find(glsl::Storage::Uniform, name);
        if (declared && declared->used &&
            (declared->type == "double" || declared->type.starts_with("dvec") ||
             declared->type.starts_with("dmat")))
            return "Glassbox has no call that sets a " + declared->type;
    }
    return isDeclared(program, name) ? "the program never uses it"
                                     : "the program has no such uniform";
}

/// Whether some other program that the draw is made with has the uniform.
bool servesOtherProgram(const DrawEvidence& draw, std::string_view name) {
    if (!draw.scene.crowd) return false;
    return name == kModelUniform || name == kTintUniform ||
           std::ranges::any_of(draw.all.analysis.programs, [&](const auto& program) {
               return std::ranges::count(program->uniforms, name, &Variable::name) > 0;
           });
}

/// The name in `set` that the program lacks and that was most likely meant for this uniform.
template <class Map, class Fits>
std::optional<std::string> strayName(const DrawEvidence& draw, const Map& set,
                                     const Variable& uniform, Fits fits) {
    std::optional<std::string> stray;
    for (const auto& [name, value] : set) {
        if (isDeclared(draw.program, name) || servesOtherProgram(draw, name)) continue;
        if (isSimilarName(name, uniform.name)) return name;
        if (!stray && fits(value)) stray = name;
    }
    return stray;
}

template <class Map>
void reportMisspelt(const DrawEvidence& draw, Map Draw::* set, const Field& field,
                    const std::string& stray, const Variable& uniform, Report& report) {
    report
        .add("uniform-misspelt", field,
             fmt::format(
                 "The draw sets '{}', but the shader's uniform is '{}'. GL ignores a name that "
                 "it does not find, so '{}' is never set.",
                 stray, uniform.name, uniform.name))
        .offer(Fix{fmt::format("Rename {} to {}", stray, uniform.name),
                   [set, index = draw.index, stray, name = uniform.name](Scene& scene) {
                       Map& values = scene.draws.at(index).*set;
                       auto node = values.extract(stray);
                       if (node) values[name] = std::move(node.mapped());
                   }});
}

void reportNoTexture(const DrawEvidence& draw, const Variable& sampler, Report& report) {
    Suspicion& suspicion = report.add(
        "texture-missing", draw.field("textures." + sampler.name),
        fmt::format(
            "The sampler '{}' has no texture{}. GL reports nothing: it reads black, or a "
            "texture that an earlier draw left bound.",
            sampler.name,
            sampler.type.base == BaseType::Sampler2D ? "" : ", as Glassbox has only 2D ones"));
    if (draw.scene.textures.empty()) return;
    const std::string& texture = draw.scene.textures.front().name;
    suspicion.offer(Fix{fmt::format("Bind the texture '{}'", texture),
                        [index = draw.index, name = sampler.name, texture](Scene& scene) {
                            scene.draws.at(index).textures[name] = texture;
                        }});
}

/// The value that changes nothing when multiplied in: ones, or the identity.
Numbers neutralValue(GlslType type) {
    Numbers numbers(static_cast<std::size_t>(type.components()), 1);
    for (int i = 0; type.columns > 1 && i < type.components(); ++i) {
        numbers[i] = i / type.rows == i % type.rows ? 1 : 0;
    }
    return numbers;
}

/// A switch that is off, a clock that has not started, or a shift by nothing.
bool zeroIsNatural(const Variable& uniform) {
    if (uniform.type.columns > 1) return false;
    const std::string name = lowerCase(uniform.name);
    return uniform.type.base != BaseType::Float ||
           std::ranges::any_of(
               std::array{"time", "offset", "shift", "angle", "transl", "mouse", "phase"},
               [&](const char* part) { return name.find(part) != std::string::npos; });
}

/// Whether a value was given under another name.
bool checkMisspelt(const DrawEvidence& draw, const Variable& uniform, Report& report) {
    if (uniform.type.isSampler()) {
        const auto stray =
            strayName(draw, draw.draw.textures, uniform, [](const auto&) { return true; });
        if (stray) {
            reportMisspelt(draw, &Draw::textures, draw.field("textures." + *stray), *stray, uniform,
                           report);
        }
        return stray.has_value();
    }
    const Moment moment = momentOf(draw.scene, draw.all.view);
    const auto fits = [&](const UniformValue& value) {
        return std::ssize(evaluate(value, moment)) == uniform.components();
    };
    const auto stray = strayName(draw, draw.draw.uniforms, uniform, fits);
    if (stray) {
        reportMisspelt(draw, &Draw::uniforms, uniformField(draw.index, *stray), *stray, uniform,
                       report);
    }
    return stray.has_value();
}

void reportUnset(const DrawEvidence& draw, const Variable& uniform, Report& report) {
    const Field field = uniformField(draw.index, uniform.name);
    const bool isMatrix = uniform.type.columns > 1;
    Suspicion& suspicion = report.add(
        "uniform-unset", field,
        fmt::format("The {} '{}' is never set, so it is {}", glslName(uniform.type), uniform.name,
                    isMatrix ? "all zeros, not the identity. Whatever it multiplies becomes 0."
                             : "0, as every uniform starts."));
    // Another draw with this program shows what kind of value is meant.
    for (const Draw& other : draw.scene.draws) {
        const auto value = other.uniforms.find(uniform.name);
        if (other.program != draw.draw.program || value == other.uniforms.end()) continue;
        suspicion.message = fmt::format(
            "This draw does not set the {} '{}', so Glassbox makes it 0. In a program of your own "
            "it would keep whichever value another draw left.",
            glslName(uniform.type), uniform.name);
        suspicion.offer(
            setUniform("Copy it from another draw", draw.index, uniform.name, value->second));
        break;
    }
    if (uniform.components() == 2 &&
        lowerCase(uniform.name).find("resolution") != std::string::npos) {
        const Viewport& viewport = draw.analysis.input.viewport;
        const Numbers size{static_cast<double>(viewport.width),
                           static_cast<double>(viewport.height)};
        suspicion.offer(setUniform("Set it to the viewport's size, " + tuple(size), draw.index,
                                   uniform.name, size));
    }
    const Numbers neutral = neutralValue(uniform.type);
    suspicion.offer(setUniform(isMatrix
                                   ? "Set it to the identity"
                                   : "Set it to " + (neutral.size() == 1 ? "1" : tuple(neutral)),
                               draw.index, uniform.name, neutral));
}

void checkValue(const DrawEvidence& draw, const Variable& uniform, const UniformValue& value,
                Report& report) {
    Numbers numbers = evaluate(value, momentOf(draw.scene, draw.all.view));
    const Field field = uniformField(draw.index, uniform.name);
    const int wanted = uniform.type.components();
    if (numbers.empty() || std::ssize(numbers) % wanted != 0 ||
        std::ssize(numbers) > uniform.components()) {
        Suspicion& suspicion = report.add(
            "uniform-length", field,
            fmt::format("'{}' is a {} and takes {}, but it is given {}. GL refuses the call, so it "
                        "stays 0.",
                        uniform.name, glslName(uniform.type),
                        counted(uniform.components(), "number"), numbers.size()));
        Numbers resized = neutralValue(uniform.type);
        const int side = static_cast<int>(std::lround(std::sqrt(numbers.size())));
        const bool isSquare =
            uniform.type.columns > 1 && std::int64_t{side} * side == std::ssize(numbers);
        for (int i = 0; i < wanted; ++i) {
            const int column = i / uniform.type.rows;
            const int row = i % uniform.type.rows;
            const int from = isSquare ? column * side + row : i;
            if (from < std::ssize(numbers) && (!isSquare || row < side)) resized[i] = numbers[from];
        }
        suspicion.offer(setUniform(fmt::format("Make it {}", counted(wanted, "number")), draw.index,
                                   uniform.name, resized));
    } else if (std::holds_alternative<Numbers>(value)) {
        const auto bad = std::ranges::find_if(
            numbers, [](double x) { return !std::isfinite(static_cast<float>(x)); });
        if (bad == numbers.end()) return;
        Suspicion& suspicion = report.add(
            "uniform-not-finite", field,
            fmt::format(
                "Element {} of '{}' is {}, which spreads to everything worked out from it. It "
                "comes from dividing by zero: {}.",
                bad - numbers.begin(), uniform.name, number(*bad),
                uniform.type == kMat4
                    ? "an aspect of 0, equal planes, or a camera that looks along its up vector"
                    : "normalizing a vector of length 0, for example"));
        if (uniform.type == kMat4 && bad == numbers.begin()) {
            numbers[0] = numbers[5] / momentOf(draw.scene, draw.all.view).aspect;
            suspicion.offer(
                setUniform("Use the viewport's aspect", draw.index, uniform.name, numbers));
        }
        if (uniform.type.columns > 1) {
            suspicion.offer(setUniform("Set it to the identity", draw.index, uniform.name,
                                       neutralValue(uniform.type)));
        }
    }
}

/// One note for them all, and for all the draws that leave out the same.
void reportNeedless(const DrawEvidence& draw, const std::vector<const Variable*>& needless,
                    Report& report) {
    const std::string& first = needless.front()->name;
    Suspicion& note = report.add(
        "uniform-default", programField(draw.draw.program),
        needless.size() == 1
            ? fmt::format("'{}' is not set, so it is 0. The picture does without it.", first)
            : fmt::format("'{}' and {} more are not set, so they are 0. The picture does without "
                          "them.",
                          first, needless.size() - 1));
    note.subject = " ";
    for (const Variable* uniform : needless) note.subject += uniform->name + " ";
}

/// Those that earlier draws did without, if each of the uniforms has been judged for one of them.
std::optional<std::vector<const Variable*>> needlessBefore(
    const DrawEvidence& draw, const std::vector<const Variable*>& unset, const Report& report) {
    const Field program = programField(draw.draw.program);
    std::vector<const Variable*> needless;
    for (const Variable* uniform : unset) {
        const std::string listed = " " + uniform->name + " ";
        const std::string key = "." + uniform->name;
        const auto judged = std::ranges::find_if(report.list, [&](const Suspicion& old) {
            return old.kind->phase == Phase::Values &&
                   (old.isProblem()
                        ? old.field.ends_with(key)
                        : old.field == program && old.subject.find(listed) != std::string::npos);
        });
        if (judged == report.list.end()) return std::nullopt;
        if (!judged->isProblem()) needless.push_back(uniform);
    }
    return needless;
}

void checkUnset(const DrawEvidence& draw, const std::vector<const Variable*>& unset,
                Report& report) {
    const auto known =
        draw.index < kMaxDrawsTried ? std::nullopt : needlessBefore(draw, unset, report);
    std::vector<const Variable*> needless = known ? *known : needlessAmong(draw, unset);
    std::ranges::sort(needless);
    if (!needless.empty()) reportNeedless(draw, needless, report);
    for (const Variable* uniform : unset) {
        if (std::ranges::binary_search(needless, uniform)) continue;
        if (uniform->type.isSampler()) {
            reportNoTexture(draw, *uniform, report);
        } else {
            reportUnset(draw, *uniform, report);
        }
    }
}

}  // namespace

void checkUniforms(const DrawEvidence& draw, Report& report) {
    const std::size_t known = report.list.size();
    std::vector<const Variable*> unset;
    for (const Variable& uniform : draw.program.linked.uniforms) {
        const bool isSampler = uniform.type.isSampler();
        const auto set = draw.draw.uniforms.find(uniform.name);
        if (!isSampler && set != draw.draw.uniforms.end()) {
            checkValue(draw, uniform, set->second, report);
            continue;
        }
        const bool hasTexture =
            uniform.type.base == BaseType::Sampler2D && draw.draw.textures.contains(uniform.name);
        if (hasTexture || checkMisspelt(draw, uniform, report)) continue;
        if (!isSampler && std::ranges::any_of(uniform.initial, [](double x) { return x != 0; }))
            continue;
        if (!isSampler && zeroIsNatural(uniform)) {
            report.add("uniform-default", uniformField(draw.index, uniform.name),
                       fmt::format("'{}' is not set, so it is 0.", uniform.name));
        } else {
            unset.push_back(&uniform);
        }
    }
    if (!unset.empty()) checkUnset(draw, unset, report);
    if (report.list.size() > known || draw.scene.crowd) return;
    for (const auto& [name, value] : draw.draw.uniforms) {
        if (std::ranges::count(draw.program.linked.uniforms, name, &Variable::name) > 0) continue;
        report.add("uniform-unused", uniformField(draw.index, name),
                   fmt::format("'{}' is set, but {}, so it has no effect.", name,
                               whyIgnored(draw.program, name)));
    }
}

}  // namespace glassbox::rules
