#include "codegen/listing.h"

#include <fmt/core.h>

#include "codegen/literals.h"
#include "frame/kind_inputs.h"
#include "frame/record_setup.h"

namespace glassbox {
namespace {

/// Writes "translate(0, 0, -1) * rotate(30 deg, 0, 0, 1)", with each number's field.
class TransformRemark {
public:
    TransformRemark(const Transform& transform, const Field& field) {
        if (transform.empty()) words("identity");
        for (std::size_t i = 0; i < transform.size(); ++i) {
            if (i > 0) words(" * ");
            step_ = fmt::format("{}.{}.", field, i);
            std::visit(*this, transform[i]);
            words(")");
        }
    }

    void operator()(const Translate& step) { vector("translate(", step.by, "translate"); }
    void operator()(const Scale& step) { vector("scale(", step.by, "scale"); }
    void operator()(const Rotate& step) {
        number("rotate(", step.degrees, "rotate");
        if (step.speed != 0) number(" + time * ", step.speed, "speed");
        vector("° about ", step.axis, "axis");
    }
    void operator()(const LookAt& step) {
        vector("lookAt(from ", step.eye, "eye");
        vector(" to ", step.target, "look_at");
        vector(" up ", step.up, "up");
    }
    void operator()(const Ortho& step) {
        const double sides[] = {step.left, step.right, step.bottom, step.top};
        for (int i = 0; i < 4; ++i) number(i == 0 ? "ortho(" : ", ", sides[i], "ortho", i);
        depthRange(step);
    }
    void operator()(const Perspective& step) {
        number("perspective(", step.degrees, "perspective");
        if (step.aspect == 0) words("°, aspect");
        if (step.aspect != 0) number("°, ", step.aspect, "aspect");
        depthRange(step);
    }

    CodeLine line;

private:
    void words(std::string_view text) { line.push_back({std::string(text), CodeStyle::Comment}); }
    void number(std::string_view before, double value, std::string_view key, int element = -1) {
        words(before);
        line.push_back({fmt::format("{:.4g}", value), CodeStyle::Number, step_ + std::string(key),
                        element, key});
    }
    void vector(std::string_view before, glm::dvec3 value, std::string_view key) {
        for (int i = 0; i < 3; ++i) number(i == 0 ? before : ", ", value[i], key, i);
    }
    void depthRange(const auto& step) {
        number(", ", step.zNear, "near");
        number(", ", step.zFar, "far");
    }

    Field step_;
};

CodeLine remarkOf(std::string_view text) { return {{commentText(text), CodeStyle::Comment}}; }

std::string instanceInputAt(std::int64_t offset) {
    if (offset == offsetof(InstanceData, tint)) return std::string(kTintUniform);
    return fmt::format("column {} of {}", offset / std::int64_t{sizeof(glm::vec4)}, kModelUniform);
}

/// Calls with the same one belong under one heading.
Origin sectionOf(Origin origin) {
    if (origin.part == Origin::Part::Attribute) return {Origin::Part::Mesh, origin.index};
    return origin.part == Origin::Part::Draw ? origin : Origin{origin.part, origin.index};
}

}  // namespace

const UniformValue* uniformValueOf(const Scene& scene, const Frame& frame, const Command& command) {
    if (!frame.uniformOf(command)) return nullptr;
    const Variable& variable = *frame.uniformOf(command);
    const Draw& draw = scene.draws[command.origin.index];
    if (givesElements(draw, variable.name)) return nullptr;
    if (scene.crowd && !variable.member &&
        (variable.name == kModelUniform || variable.name == kTintUniform))
        return nullptr;
    if (variable.type.isSampler() && draw.textures.contains(variable.name)) return nullptr;
    const auto found = draw.uniforms.find(variable.name);
    return found == draw.uniforms.end() ? nullptr : &found->second;
}

CodeLine Listing::remark(const Command& command) const {
    if (const UniformValue* value = uniformValueOf(scene_, frame_, command)) {
        if (const auto* transform = std::get_if<Transform>(value)) {
            return TransformRemark(*transform, fieldOf(scene_, frame_, command)).line;
        }
        return std::holds_alternative<Clock>(*value) ? remarkOf("the time in seconds") : CodeLine();
    }
    const Origin& origin = command.origin;
    const Call& call = command.call;
    if (const Variable* uniform = frame_.uniformOf(command)) {
        if (uniform->member) return remarkOf(uniform->name);
        const bool ofObject = scene_.crowd && uniform->name == kModelUniform;
        return ofObject ? remarkOf(fmt::format("of object {}", origin.detail)) : CodeLine();
    }
    if (setsPointer(call.function)) {
        return remarkOf(origin.part == Origin::Part::Instancing
                            ? instanceInputAt(layoutOfPointer(call).offset)
                            : labelOf(scene_.meshes[origin.index].attributes[origin.detail]));
    }
    if (!call.is(GlFunction::BufferData)) return {};
    CodeLine line = remarkOf(fmt::format("{} bytes", call.argument<std::size_t>(1)));
    if (origin.part != Origin::Part::Buffer) return line;
    for (std::string& value : valuesIfFew(scene_.buffers[origin.index])) {
        line.push_back({line.size() == 1 ? ": " : ", ", CodeStyle::Comment});
        line.push_back({std::move(value), CodeStyle::Comment});
    }
    return line;
}

CodeLine Listing::line(std::size_t index) const {
    CodeLine line = statement(frame_[index]);
    const CodeLine more = remark(frame_[index]);
    if (!more.empty()) line.push_back({"  // ", CodeStyle::Comment});
    line.insert(line.end(), more.begin(), more.end());
    return line;
}

std::string Listing::heading(std::size_t index) const {
    // Buffers are made in the middle of the vertex array that first uses them.
    const auto isOfBuffer = [&](std::size_t i) {
        return frame_[i].origin.part == Origin::Part::Buffer;
    };
    const Origin section = sectionOf(frame_[index].origin);
    const Origin::Part part = section.part;
    const std::uint32_t number = section.index, item = section.detail;
    if (index > 0 && index != frame_.setup.size()) {
        std::size_t previous = index - 1;
        while (previous > 0 && isOfBuffer(previous)) --previous;
        const Origin before = sectionOf(frame_[previous].origin);
        if (before.part == part && before.index == number && before.detail == item) return {};
    }
    switch (part) {
        case Origin::Part::Program: return commentText("Program " + scene_.programs[number].name);
        case Origin::Part::Source:
        case Origin::Part::Buffer: return {};
        case Origin::Part::Texture: return commentText("Texture " + scene_.textures[number].name);
        case Origin::Part::Mesh:
        case Origin::Part::Attribute:
            return commentText("Vertex array " + scene_.meshes[number].name);
        case Origin::Part::Draw:
            return fmt::format("{} {}", scene_.crowd ? "Object" : "Draw", item);
        case Origin::Part::Instancing: return "Instancing";
        case Origin::Part::State: break;
    }
    return index == frame_.setup.size() ? "Clear" : "State";
}

std::string Listing::text() const {
    std::string text;
    for (std::size_t i = 0; i < frame_.size(); ++i) {
        if (const std::string title = heading(i); !title.empty()) {
            text += fmt::format("{}// {}: {}\n", i > 0 ? "\n" : "",
                                i < frame_.setup.size() ? "Once" : "Every frame", title);
        }
        text += fmt::format("{}{}\n", frame_[i].forgotten ? "// " : "", plainText(line(i)));
    }
    return text;
}

}  // namespace glassbox
