#include "frame/kind_inputs.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "calls/assembly.h"
#include "scene/name_index.h"

namespace glassbox {
namespace {

/// Empty if the draw gives no value that GL would take.
Numbers valueFor(const Draw& draw, const Variable& uniform, Moment moment) {
    const auto found = draw.uniforms.find(uniform.name);
    if (found == draw.uniforms.end()) return {};
    Numbers numbers = evaluate(found->second, moment);
    const bool fits = numbers.size() % uniform.type.components() == 0 &&
                      std::cmp_less_equal(numbers.size(), uniform.components());
    return fits ? numbers : Numbers{};
}

std::optional<std::uint32_t> restartIndexOf(const Buffer* indices, const DrawRange& range) {
    if (!indices || !range.indexType || rangeFault(range, Profile::Desktop) != Fault::None)
        return std::nullopt;
    const std::vector<std::byte>& bytes = *indices->bytes();
    const std::size_t size = sizeOf(*range.indexType);
    auto at = static_cast<std::size_t>(range.indexOffset);
    for (std::int64_t i = 0; i < range.count && at + size <= bytes.size(); ++i, at += size) {
        constexpr std::uint32_t kAllBits = UINT32_MAX;
        if (bytes[at] == std::byte{0xFF} && std::memcmp(&bytes[at], &kAllBits, size) == 0)
            return largestIndex(*range.indexType);
    }
    return std::nullopt;
}

Call memberCall(Frame& frame, const Variable& uniform, const Numbers& values) {
    frame.uploads.push_back(
        std::make_shared<const std::vector<std::byte>>(packMember(uniform, values)));
    return makeCall(GlFunction::BufferSubData, BufferTarget::Uniform, uniform.member->offset,
                    frame.uploads.back()->size(), frame.uploads.size() - 1);
}

}  // namespace

bool givesElements(const Draw& draw, std::string_view array) {
    const std::string start = fmt::format("{}[", array);
    const auto first = draw.uniforms.lower_bound(start);
    return first != draw.uniforms.end() && first->first.starts_with(start) &&
           first->first.ends_with(']');
}

void joinElements(Draw& draw, const LinkedProgram& program, Moment moment) {
    for (const Variable& uniform : program.uniforms) {
        if (!givesElements(draw, uniform.name)) continue;
        const auto components = static_cast<std::size_t>(uniform.type.components());
        Numbers whole = valueFor(draw, uniform, moment);
        for (int element = 0; element < uniform.arraySize; ++element) {
            const auto given = draw.uniforms.find(fmt::format("{}[{}]", uniform.name, element));
            if (given == draw.uniforms.end()) continue;
            const Numbers values = evaluate(given->second, moment);
            const std::size_t begin = element * components, end = begin + values.size();
            if (values.size() % components != 0 || end > uniform.initial.size()) continue;
            while (whole.size() < end) whole.push_back(uniform.initial[whole.size()]);
            std::ranges::copy(values, whole.data() + begin);
            draw.uniforms.erase(given);
        }
        if (!whole.empty()) draw.uniforms[uniform.name] = std::move(whole);
    }
}

std::vector<KindInputs> kindInputs(const Scene& scene, std::span<const DrawKind> kinds,
                                   Frame& frame) {
    const Moment moment = momentOf(scene, frame.view);
    const NameIndex textures = indexByName(scene.textures), buffers = indexByName(scene.buffers);
    std::vector<KindInputs> all(kinds.size());
    std::vector<std::vector<Numbers>> values(kinds.size());
    std::set<std::pair<std::uint32_t, std::size_t>> setBySome;

    for (std::size_t k = 0; k < kinds.size(); ++k) {
        const LinkedProgram& program = *frame.programs[kinds[k].program];
        Draw draw = scene.draws[kinds[k].draw];
        joinElements(draw, program, moment);
        KindInputs& inputs = all[k];
        const std::string& indices = scene.meshes[kinds[k].mesh].indexBuffer;
        inputs.restartIndex = restartIndexOf(
            indices.empty() ? nullptr : &scene.buffers[buffers.at(indices)], draw.range);
        values[k].resize(program.uniforms.size());
        for (std::size_t u = 0; u < program.uniforms.size(); ++u) {
            const Variable& uniform = program.uniforms[u];
            const auto texture = draw.textures.find(uniform.name);
            const bool mayBeObjects = scene.crowd && !uniform.member;
            if (mayBeObjects && uniform.name == kModelUniform && uniform.type == kMat4) {
                inputs.model = u;
            } else if (mayBeObjects && uniform.name == kTintUniform && uniform.type == kVec4) {
                inputs.tint = u;
            } else if (texture != draw.textures.end() && uniform.type.base == BaseType::Sampler2D) {
                const auto unit = static_cast<int>(inputs.textures.size());
                inputs.textures.push_back({unit, nameAt(textures.at(texture->second))});
                values[k][u] = {static_cast<double>(unit)};
            } else {
                values[k][u] = valueFor(draw, uniform, moment);
            }
            // GLSL ES has no initial values for uniforms, so in WebGL a call gives those.
            const bool lacksInitial =
                isWebGl(frame.profile) &&
                std::ranges::any_of(uniform.initial, [](double value) { return value != 0; });
            const bool isObjects = inputs.model == u || inputs.tint == u;
            if (!values[k][u].empty() || (lacksInitial && !isObjects))
                setBySome.emplace(kinds[k].program, u);
        }
    }

    for (std::size_t k = 0; k < kinds.size(); ++k) {
        const std::uint32_t program = kinds[k].program;
        for (std::size_t u = 0; u < values[k].size(); ++u) {
            // A program keeps its uniforms, so one that this draw leaves unset has to be put back.
            if (!setBySome.contains({program, u})) continue;
            const Variable& uniform = frame.programs[program]->uniforms[u];
            const Numbers& value = values[k][u].empty() ? uniform.initial : values[k][u];
            all[k].uniforms.push_back({static_cast<std::uint16_t>(u),
                                       uniform.member
                                           ? memberCall(frame, uniform, value)
                                           : uniformCall<double>(frame, program, u, value)});
        }
    }
    return all;
}

}  // namespace glassbox
