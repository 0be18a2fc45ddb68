#include "frame/lift.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "calls/assembly.h"
#include "calls/fetch.h"
#include "calls/gl_state.h"
#include "calls/settings.h"

namespace glassbox {
namespace {

/// How the bytes of a buffer are read, which is all that tells what they are.
struct Reading {
    std::string name;  ///< Of the input. Empty for indices.
    Layout layout;
};

/// Names the columns after the inputs, if all read rows of the same length.
std::vector<std::string> columnsOf(std::span<const Reading> readings, std::int64_t valueBytes) {
    const std::int64_t stride = effectiveStride(readings.front().layout);
    if (readings.front().name.empty() || stride % valueBytes != 0) return {};
    std::vector<std::string> columns(static_cast<std::size_t>(stride / valueBytes), "unread");
    for (const auto& [name, layout] : readings) {
        if (effectiveStride(layout) != stride || layout.offset < 0 ||
            layout.offset + elementBytes(layout) > stride || layout.offset % valueBytes != 0)
            return {};
        for (std::int64_t i = 0; i < layout.size; ++i)
            columns[layout.offset / valueBytes + i] = fmt::format("{} {}", name, "xyzw"[i]);
    }
    return columns;
}

/// Of the one type that every reader takes it for, or else plain bytes.
Buffer bufferOf(std::string name, const std::vector<std::byte>& bytes,
                std::span<const Reading> readings) {
    const DataType first = readings.front().layout.type;
    const bool agreed = bytes.size() % sizeOf(first) == 0 &&
                        std::ranges::all_of(readings, [&](const Reading& reading) {
                            return reading.layout.type == first;
                        });
    const Scalar type = agreed ? scalarOf(first) : Scalar::U8;
    Buffer buffer(std::move(name),
                  agreed ? columnsOf(readings, static_cast<std::int64_t>(sizeOf(type)))
                         : std::vector<std::string>(),
                  {type}, std::vector<double>(bytes.size() / sizeOf(type)));
    buffer.overwrite(0, bytes);
    return buffer;
}

class Lifter {
public:
    explicit Lifter(const CallList& calls) : calls_(calls), state_(calls) {}

    Lifted run() {
        for (CallCursor cursor(calls_); !cursor.finished(); cursor.advance()) {
            const Command& command = cursor.command();
            const bool made = isMade(state_.apply(cursor), calls_.profile) && !command.forgotten;
            if (!made || cursor.inEarlierFrame()) continue;
            if (isDraw(command.call.function)) addDraw(rangeOfDraw(command.call), cursor.index());
            if (command.call.is(GlFunction::Clear) && scene_.draws.empty()) noteClear();
        }
        for (std::size_t i = 0; i < buffers_.size(); ++i)
            scene_.buffers.push_back(
                bufferOf(bufferName(i), *buffers_[i].bytes, buffers_[i].readings));
        scene_.state.aspect = static_cast<double>(calls_.window.width) / calls_.window.height;
        return std::move(lifted_);
    }

private:
    struct ReadBuffer {
        Bytes bytes;
        std::vector<Reading> readings;
    };

    static std::string bufferName(std::size_t index) { return fmt::format("buffer{}", index + 1); }

    void note(const Field& field, SetBy by) {
        if (by) lifted_.setBy.try_emplace(field, *by);
    }

    void noteClear() {
        scene_.state.clearColor = state_.clearColor;
        scene_.state.clearDepth = state_.clearDepth;
        note("state.clear_color", state_.clearColorBy);
        note("state.clear_depth", state_.clearDepthBy);
    }

    void addDraw(const DrawRange& range, std::size_t call) {
        const DrawInput input = state_.drawInput(range);
        const std::size_t index = scene_.draws.size();
        Draw draw{.program = programName(),
                  .mesh = meshName(input),
                  .range = range,
                  .state = inShares(state_.raster, calls_.window)};
        addUniforms(input, index, draw);
        scene_.draws.push_back(std::move(draw));

        lifted_.setBy[drawField(index)] = call;
        note(drawField(index, "program"), state_.programBy);
        note(drawField(index, "mesh"), state_.vertexArrayBy);
        for (std::size_t i = 0; i < allSettings().size(); ++i)
            note(rasterField(scene_, index, allSettings()[i].key), state_.settingsBy[i]);
        if (index > 0) return;
        const auto [x, y, width, height] = state_.viewport;
        const auto [across, up] = calls_.window;
        scene_.state.viewport =
            glm::dvec4(x, y, width, height) / glm::dvec4(across, up, across, up);
        note("state.viewport", state_.viewportBy);
    }

    std::string programName() {
        const ProgramState& used = *state_.usedProgram();
        const auto [entry, isNew] = programs_.try_emplace(used.executable.get());
        if (isNew) {
            Program program = used.executable->source;
            if (program.name.empty() || indexOfName(scene_.programs, program.name))
                program.name = fmt::format("{}program{}", program.name, programs_.size());
            entry->second = program.name;
            note(programField(program.name, "vertex"), used.vertexBy);
            note(programField(program.name, "fragment"), used.fragmentBy);
            scene_.programs.push_back(std::move(program));
        }
        return entry->second;
    }

    /// A buffer that is filled again between two draws becomes two.
    std::string noteReading(const Bytes& bytes, std::optional<BufferId> id, Reading reading) {
        static const Bytes none = std::make_shared<const std::vector<std::byte>>();
        const auto [entry, isNew] = bufferIndex_.try_emplace(bytes ? bytes : none, buffers_.size());
        if (isNew) buffers_.push_back({entry->first, {}});
        buffers_[entry->second].readings.push_back(std::move(reading));
        const std::string name = bufferName(entry->second);
        if (id) note(bufferField(name, "data"), state_.buffers[indexOf(*id)].dataBy);
        return name;
    }

    std::string meshName(const DrawInput& input) {
        const VertexArrayState& table = state_.boundVertexArray();
        Mesh mesh;
        for (const InputSlot& slot : inputSlots(*input.program)) {
            const Pointer& pointer = input.pointers[slot.location];
            if (!pointer.enabled && !pointer.bytes && pointer.constant == Attribute{}.value)
                continue;
            const std::string& name = input.program->inputs[slot.input].name;
            mesh.attributes.push_back(
                {name, slot.location,
                 noteReading(pointer.bytes, table.attributes[slot.location].buffer,
                             {name, pointer.layout}),
                 pointer.layout, pointer.enabled, pointer.divisor, pointer.constant});
        }
        if (input.range.indexType) {
            mesh.indexBuffer = noteReading(input.indices, table.indexBuffer,
                                           {{}, {.size = 1, .type = *input.range.indexType}});
        }
        for (const Mesh& earlier : scene_.meshes) {
            if (earlier.attributes == mesh.attributes && earlier.indexBuffer == mesh.indexBuffer)
                return earlier.name;
        }
        mesh.name = fmt::format("mesh{}", scene_.meshes.size() + 1);
        for (std::size_t i = 0; i < mesh.attributes.size(); ++i) {
            const auto location = static_cast<std::size_t>(*mesh.attributes[i].location);
            const AttributeState& row = table.attributes[location];
            note(attributeField(mesh.name, i), row.pointerBy);
            note(attributeField(mesh.name, i, "enabled"), row.enabledBy);
            note(attributeField(mesh.name, i, "divisor"), row.divisorBy);
            note(attributeField(mesh.name, i, "value"), state_.constantsBy[location]);
        }
        note(meshField(mesh.name, "index_buffer"), table.indexBufferBy);
        return scene_.meshes.emplace_back(std::move(mesh)).name;
    }

    void addUniforms(const DrawInput& input, std::size_t index, Draw& draw) {
        const ProgramState& used = *state_.usedProgram();
        for (std::size_t i = 0; i < input.uniforms.size(); ++i) {
            const Variable& uniform = input.program->uniforms[i];
            if (uniform.type.base == BaseType::Sampler2D) {
                const auto unit = static_cast<std::size_t>(input.uniforms[i].front());
                draw.textures[uniform.name] = textureName(state_.units[unit]);
                note(drawField(index, "textures." + uniform.name), state_.unitsBy[unit]);
            } else if (used.uniforms[i].setBy || uniform.member) {
                draw.uniforms[uniform.name] = input.uniforms[i];
                note(uniformField(index, uniform.name), used.uniforms[i].setBy);
            }
        }
    }

    std::string textureName(TextureId id) {
        const TextureState& held = state_.textures[indexOf(id)];
        const auto [entry, isNew] = textures_.try_emplace(
            {id, held.changedAt}, fmt::format("texture{}", textures_.size() + 1));
        if (!isNew) return entry->second;
        const auto [minFilter, magFilter, wrapS, wrapT] = held.sampling;
        Texture texture{.name = entry->second,
                        .pixels = {Rgba{0, 0, 0, 255}},
                        .filter = magFilter,
                        .wrap = wrapS};
        if (minFilter != static_cast<MinFilter>(magFilter)) texture.minFilter = minFilter;
        if (wrapT != wrapS) texture.wrapT = wrapT;
        if (held.images.isComplete(held.sampling, calls_.profile)) {
            texture.width = held.images.levels[0].size.width;
            texture.height = held.images.levels[0].size.height;
            texture.pixels = Texels(held.images.baseTexels());
        }
        note(textureField(texture.name), held.imageBy);
        note(textureField(texture.name, "min_filter"), held.minFilterBy);
        note(textureField(texture.name, "filter"), held.magFilterBy);
        note(textureField(texture.name, "wrap"), held.wrapSBy);
        note(textureField(texture.name, "wrap_t"), held.wrapTBy);
        scene_.textures.push_back(std::move(texture));
        return entry->second;
    }

    const CallList& calls_;
    GlState state_;
    Lifted lifted_;
    Scene& scene_ = lifted_.scene;
    std::vector<ReadBuffer> buffers_;
    std::map<Bytes, std::size_t> bufferIndex_;
    std::map<const LinkedProgram*, std::string> programs_;
    std::map<std::pair<TextureId, std::uint64_t>, std::string> textures_;
};

}  // namespace

Lifted lift(const CallList& calls) { return Lifter(calls).run(); }

bool isFaithful(const Lifted& lifted, const CallList& calls, Gpu& gpu) {
    return gpu.render(lifted.scene, {.size = calls.window, .profile = calls.profile}) ==
           gpu.replay(calls);
}

}  // namespace glassbox
