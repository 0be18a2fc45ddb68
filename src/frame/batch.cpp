#include "frame/batch.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include "frame/kind_inputs.h"
#include "frame/record_setup.h"
#include "frame/state_tracker.h"

namespace glassbox {
namespace {

using F = GlFunction;

/// A picture can be paused only between calls, so no single call may take long.
std::size_t instancesPerCall(const DrawRange& range) {
    constexpr std::int64_t kMostInstances = 2048;
    return static_cast<std::size_t>(std::min(
        kMostInstances,
        kMaxInstancedVertices / std::clamp<std::int64_t>(range.count, 1, kMaxVerticesPerDraw)));
}

class Batcher {
public:
    Batcher(const Scene& scene, std::span<const DrawKind> kinds, const Batching& batching,
            Frame& frame)
        : scene_(scene),
          kinds_(kinds),
          batching_(batching),
          frame_(frame),
          inputs_(kindInputs(scene, kinds, frame)),
          state_(scene, kinds, inputs_, frame) {
        for (const auto& program : frame.programs) uniforms_.emplace_back(program->uniforms.size());
    }

    void clear() {
        origin_ = {Origin::Part::State};
        const auto anyKind = [&](bool RasterState::* test) {
            return std::ranges::any_of(kinds_,
                                       [&](const DrawKind& kind) { return kind.state.*test; });
        };
        const bool depth = anyKind(&RasterState::depthTest);
        const Viewport viewport = viewportOf(scene_, frame_.view.size);
        const glm::vec4 colour = scene_.state.clearColor;
        add(makeCall(F::Viewport, viewport.x, viewport.y, viewport.width, viewport.height));
        add(makeCall(F::ClearColor, colour.r, colour.g, colour.b, colour.a));
        if (depth && scene_.state.clearDepth != 1)
            add(makeCall(F::ClearDepth, scene_.state.clearDepth));
        add(makeCall(F::Clear, kColourBit | (depth ? kDepthBit : 0) |
                                   (anyKind(&RasterState::stencilTest) ? kStencilBit : 0)));
    }

    void drawOne(const DrawItem& item) {
        const DrawKind& kind = useKind(item);
        const KindInputs& inputs = inputs_[item.kind];
        if (inputs.model) {
            const glm::mat4 model = modelMatrix(item.object, frame_.view.time);
            origin_.uniform = *inputs.model;
            add(uniformCall<float>(frame_, kind.program, *inputs.model,
                                   {glm::value_ptr(model), 16}));
        }
        if (inputs.tint) {
            origin_.uniform = *inputs.tint;
            add(uniformCall<float>(frame_, kind.program, *inputs.tint,
                                   {glm::value_ptr(item.object.tint), 4}));
        }
        add(drawCall(scene_.draws[kind.draw].range));
    }

    void drawInstanced(std::span<const DrawItem> run) {
        const DrawKind& kind = useKind(run.front());
        std::vector<std::byte> bytes(run.size() * sizeof(InstanceData));
        for (std::size_t i = 0; i < run.size(); ++i) {
            const InstanceData data{modelMatrix(run[i].object, frame_.view.time),
                                    run[i].object.tint};
            std::memcpy(&bytes[i * sizeof data], &data, sizeof data);
        }
        frame_.uploads.push_back(std::make_shared<const std::vector<std::byte>>(std::move(bytes)));

        const Origin drawOrigin = std::exchange(origin_, {Origin::Part::Instancing});
        if (rebinds(arrayBuffer_, *batching_.instanceBuffer))
            add(makeCall(F::BindBuffer, BufferTarget::Array, *batching_.instanceBuffer));
        add(makeCall(F::BufferData, BufferTarget::Array, frame_.uploads.back()->size(),
                     frame_.uploads.size() - 1, BufferUsage::Stream));
        origin_ = drawOrigin;
        DrawRange range = scene_.draws[kind.draw].range;
        range.instances = std::ssize(run);
        add(drawCall(range));
    }

    void finish() { state_.finish(); }

private:
    void add(const Call& call) { frame_.perFrame.push_back({call, origin_}); }

    bool rebinds(std::optional<Name>& held, Name wanted) const {
        return std::exchange(held, wanted) != wanted || !batching_.skipRepeats;
    }

    const DrawKind& useKind(const DrawItem& item) {
        const DrawKind& kind = kinds_[item.kind];
        origin_ = {Origin::Part::Draw, kind.draw, item.id,
                   static_cast<std::uint16_t>(kind.program)};
        if (std::exchange(kind_, item.kind) == item.kind && batching_.skipRepeats) return kind;

        state_.prepare(item.kind, origin_);
        if (rebinds(program_, nameAt(kind.program))) add(makeCall(F::UseProgram, *program_));
        if (rebinds(vertexArray_, kind.vertexArray))
            add(makeCall(F::BindVertexArray, *vertexArray_));
        bindTextures(inputs_[item.kind]);
        setUniforms(kind.program, inputs_[item.kind]);
        fillBlocks(kind.program, inputs_[item.kind]);
        return kind;
    }

    void bindTextures(const KindInputs& inputs) {
        for (const auto& [unit, texture] : inputs.textures) {
            // A unit that GL does not have gets its failing call, and no binding.
            const bool exists = unit < kTextureUnits;
            if (exists && !rebinds(textures_[unit], texture)) continue;
            if (rebinds(unit_, unit)) add(makeCall(F::ActiveTexture, kFirstTextureUnit + unit));
            if (exists) add(makeCall(F::BindTexture, TextureTarget::TwoD, texture));
        }
    }

    void setUniforms(std::uint32_t program, const KindInputs& inputs) {
        for (const auto& [uniform, call] : inputs.uniforms) {
            if (!call.is(F::Uniform)) continue;
            const Call* held = std::exchange(uniforms_[program][uniform], &call);
            if (batching_.skipRepeats && held &&
                std::ranges::equal(frame_.valuesOf(UniformCall::of(*held)),
                                   frame_.valuesOf(UniformCall::of(call))))
                continue;
            origin_.uniform = uniform;
            add(call);
        }
    }

    /// Binding a buffer to a block's point also makes it the one that uploads go to.
    void fillBlocks(std::uint32_t index, const KindInputs& inputs) {
        const LinkedProgram& program = *frame_.programs[index];
        for (std::size_t block = 0; block < program.blocks.size(); ++block) {
            add(makeCall(F::BindBufferBase, BufferTarget::Uniform, block,
                         nameAt(frame_.firstBlockBuffers[index] + block)));
            for (const auto& [uniform, call] : inputs.uniforms) {
                const std::optional<BlockMember>& member = program.uniforms[uniform].member;
                origin_.uniform = uniform;
                if (member && member->block == block) add(call);
            }
        }
    }

    const Scene& scene_;
    std::span<const DrawKind> kinds_;
    const Batching& batching_;
    Frame& frame_;
    std::vector<KindInputs> inputs_;
    Origin origin_;

    // What the calls so far have left in GL.
    StateTracker state_;
    std::optional<std::uint32_t> kind_;
    std::optional<Name> program_, vertexArray_, arrayBuffer_, unit_;
    std::array<std::optional<Name>, kTextureUnits> textures_;
    std::vector<std::vector<const Call*>> uniforms_;
};

}  // namespace

void batch(const Scene& scene, std::span<const DrawKind> kinds, std::span<const DrawItem> items,
           const Batching& batching, Frame& frame) {
    Batcher batcher(scene, kinds, batching, frame);
    batcher.clear();
    if (batching.instanceBuffer) {
        for (std::size_t begin = 0, end = 0; begin < items.size(); begin = end) {
            const DrawRange& range = scene.draws[kinds[items[begin].kind].draw].range;
            const std::size_t last = std::min(items.size(), begin + instancesPerCall(range));
            while (end < last && items[end].kind == items[begin].kind) ++end;
            batcher.drawInstanced(items.subspan(begin, end - begin));
        }
    } else {
        frame.perFrame.reserve(items.size() * (batching.skipRepeats ? 4 : 7) + 32);
        frame.numbers.reserve(frame.numbers.size() +
                              items.size() * sizeof(InstanceData) / sizeof(float));
        for (const DrawItem& item : items) batcher.drawOne(item);
    }
    batcher.finish();
    frame.objectsDrawn = items.size();
}

}  // namespace glassbox
