// What a draw call finds bound.

#include <algorithm>
#include <cstring>

#include "calls/fetch.h"
#include "calls/gl_state.h"

namespace glassbox {
namespace {

/// The first of several faults that stops the call, or else the first.
class WorstFault {
public:
    explicit WorstFault(Profile profile) : profile_(profile) {}

    void consider(bool holds, Fault fault) {
        if (!holds || consequenceOf(fault, profile_) == Consequence::Fine) return;
        if (worst == Fault::None || (isMade(worst, profile_) && !isMade(fault, profile_)))
            worst = fault;
    }

    Fault worst = Fault::None;

private:
    Profile profile_;
};

void considerBuffer(const GlState& state, BufferId id, WorstFault& faults) {
    const BufferState& buffer = state.buffers[indexOf(id)];
    faults.consider(buffer.mapped.has_value(), Fault::ReadMapped);
    faults.consider(!buffer.written, Fault::ReadUnwritten);
}

void considerInputs(const GlState& state, const LinkedProgram& program, WorstFault& faults) {
    const auto& rows = state.boundVertexArray().attributes;
    // WebGL minds even an array that the program does not read.
    for (std::size_t i = 0; isWebGl(state.profile) && i < rows.size(); ++i) {
        faults.consider(rows[i].enabled && !rows[i].buffer, Fault::ArrayWithoutBuffer);
    }
    for (const Variable& input : program.inputs) {
        const int end =
            std::min(input.location + input.type.columns * input.arraySize, kAttributeLocations);
        for (int location = input.location; location < end; ++location) {
            const AttributeState& row = rows[location];
            faults.consider(
                (row.enabled ? deliveredType(row.layout) : BaseType::Float) != input.type.base,
                Fault::InputType);
            if (!row.enabled) continue;
            faults.consider(!row.buffer, Fault::ArrayWithoutBuffer);
            faults.consider(!isAligned(row.layout), Fault::ReadMisaligned);
            if (row.buffer) considerBuffer(state, *row.buffer, faults);
        }
    }
}

std::int64_t boundBytes(const GlState& state, const BlockBinding& binding) {
    const Bytes bytes = binding.buffer ? state.buffers[indexOf(*binding.buffer)].bytes : nullptr;
    const std::int64_t left =
        bytes ? std::max<std::int64_t>(std::ssize(*bytes) - binding.offset, 0) : 0;
    return std::min(left, binding.size.value_or(left));
}

void considerUniforms(const GlState& state, const ProgramState& program, WorstFault& faults) {
    const LinkedProgram& executable = *program.executable;
    for (std::size_t i = 0; i < executable.blocks.size(); ++i) {
        const BlockBinding& binding = state.blockBindings[program.blockBindings[i]];
        faults.consider(boundBytes(state, binding) < executable.blocks[i].bytes,
                        Fault::BlockWithoutBuffer);
        if (binding.buffer) considerBuffer(state, *binding.buffer, faults);
    }
    for (std::size_t i = 0; i < executable.uniforms.size(); ++i) {
        if (executable.uniforms[i].type.base != BaseType::Sampler2D) continue;
        for (const double unit : program.uniforms[i].values) {
            const auto& levels =
                state.textures[indexOf(state.units[static_cast<std::size_t>(unit)])].images.levels;
            faults.consider(std::ranges::any_of(levels,
                                                [](const auto& level) {
                                                    return level.size.width > 0 && !level.written;
                                                }),
                            Fault::ReadUnwritten);
        }
    }
}

/// A buffer without data is there, but empty.
Bytes bytesOfBuffer(const GlState& state, std::optional<BufferId> buffer) {
    if (!buffer) return nullptr;
    static const Bytes empty = std::make_shared<const std::vector<std::byte>>();
    const Bytes& bytes = state.buffers[indexOf(*buffer)].bytes;
    return bytes ? bytes : empty;
}

}  // namespace

Fault GlState::bindingFault(const DrawRange& range) const {
    WorstFault faults(profile);
    faults.consider(vertexArray == VertexArrayId{}, Fault::NoVertexArray);
    const std::optional<BufferId> indices = boundVertexArray().indexBuffer;
    faults.consider(range.indexType && !indices, Fault::NoIndexBuffer);
    faults.consider(!program, Fault::NoProgram);
    if (range.indexType && indices) {
        const Bytes& bytes = buffers[indexOf(*indices)].bytes;
        const std::int64_t held =
            verticesInside({.size = 1, .type = *range.indexType, .offset = range.indexOffset},
                           bytes ? bytes->size() : 0);
        faults.consider(range.count > held && range.instances != 0, Fault::IndicesPastEnd);
        considerBuffer(*this, *indices, faults);
    }
    if (const ProgramState* used = usedProgram()) {
        // The desktop goes on with what was linked before a link that fails.
        faults.consider(isWebGl(profile) && !used->linked, Fault::NotLinked);
        faults.consider(used->lacksStage, Fault::MissingStage);
        considerInputs(*this, *used->executable, faults);
        considerUniforms(*this, *used, faults);
        const bool drawsPoints =
            range.mode == Mode::Points ||
            (cornersOf(range.mode) == 3 && raster.polygonMode == PolygonMode::Point);
        faults.consider(
            drawsPoints && (programPointSize || isWebGl(profile)) && !used->executable->sizesPoints,
            Fault::PointSizeUnwritten);
    }
    return faults.worst;
}

std::vector<std::byte> GlState::blockBytes(std::size_t block) const {
    const ProgramState& used = *usedProgram();
    std::vector<std::byte> bytes(static_cast<std::size_t>(used.executable->blocks[block].bytes));
    const BlockBinding& binding = blockBindings[used.blockBindings[block]];
    if (const std::int64_t count =
            std::min<std::int64_t>(boundBytes(*this, binding), std::ssize(bytes));
        count > 0) {
        std::copy_n(buffers[indexOf(*binding.buffer)].bytes->begin() + binding.offset, count,
                    bytes.begin());
    }
    return bytes;
}

DrawInput GlState::drawInput(const DrawRange& range) const {
    const VertexArrayState& table = boundVertexArray();
    DrawInput input{.range = range,
                    .indices = bytesOfBuffer(*this, table.indexBuffer),
                    .profile = profile,
                    .state = raster,
                    .viewport = viewport};
    input.fault = rangeFault(range, profile) == Fault::None ? bindingFault(range) : Fault::None;
    if (range.indexType && isIndexType(*range.indexType) && profile == Profile::WebGl2)
        input.restartIndex = largestIndex(*range.indexType);
    if (primitiveRestart) input.restartIndex = restartIndex;
    if (const ProgramState* used = usedProgram()) {
        input.program = used->executable;
        std::vector<std::vector<std::byte>> blocks(input.program->blocks.size());
        for (std::size_t i = 0; i < input.program->blocks.size(); ++i) blocks[i] = blockBytes(i);
        for (std::size_t i = 0; i < used->uniforms.size(); ++i) {
            const Variable& uniform = input.program->uniforms[i];
            input.uniforms.push_back(uniform.member
                                         ? readMember(uniform, blocks[uniform.member->block])
                                         : used->uniforms[i].values);
        }
    }
    for (std::size_t location = 0; location < input.pointers.size(); ++location) {
        const AttributeState& row = table.attributes[location];
        Pointer& pointer = input.pointers[location];
        pointer = {.enabled = row.enabled,
                   .layout = row.layout,
                   .bytes = bytesOfBuffer(*this, row.buffer),
                   .divisor = row.divisor,
                   .constant = constants[location]};
        if (!row.pointerBy || *row.pointerBy >= list->size()) continue;
        const Origin& origin = (*list)[*row.pointerBy].origin;
        if (origin.part != Origin::Part::Attribute) continue;
        pointer.attribute = origin.detail;
        if (row.buffer) pointer.buffer = buffers[indexOf(*row.buffer)].name - 1;
    }
    return input;
}

}  // namespace glassbox
