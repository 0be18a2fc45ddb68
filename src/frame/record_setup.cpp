#include "frame/record_setup.h"

#include <cstddef>
#include <map>
#include <unordered_set>
#include <utility>

#include "scene/name_index.h"

namespace glassbox {
namespace {

using Part = Origin::Part;
using F = GlFunction;

/// Where a program wants each of a mesh's attributes, and the per-object inputs.
struct Locations {
    std::vector<std::optional<std::int64_t>> attributes;
    std::optional<std::int64_t> model, tint;
    auto operator<=>(const Locations&) const = default;
};

Locations locationsFor(const Mesh& mesh, const LinkedProgram& program, bool instanced) {
    const auto locate = [&](std::string_view name) -> std::optional<std::int64_t> {
        const Variable* input = findByName(program.inputs, name);
        return input ? std::optional(input->location) : std::nullopt;
    };
    Locations locations;
    for (const Attribute& attribute : mesh.attributes) {
        locations.attributes.push_back(attribute.location ? attribute.location
                                                          : locate(attribute.name));
    }
    if (instanced) {
        locations.model = locate(kModelUniform);
        locations.tint = locate(kTintUniform);
    }
    return locations;
}

class SetupRecorder {
public:
    SetupRecorder(const Scene& scene, Frame& frame) : scene_(scene), frame_(frame) {
        for (const Buffer& buffer : scene.buffers) {
            frame.bufferNames.push_back(buffer.name);
            frame.uploads.push_back(buffer.bytes());
        }
        for (const Texture& texture : scene.textures) {
            frame.textureNames.push_back(texture.name);
            frame.uploads.push_back(texture.pixels.bytes());
        }
        for (const Mesh& mesh : scene.meshes) {
            for (const Attribute& attribute : mesh.attributes)
                holdVertices_.insert(attribute.buffer);
        }
    }

    void addProgram(std::uint32_t index) {
        const Name program = nameAt(index);
        const Origin origin = index < scene_.programs.size() ? Origin{Part::Program, index}
                                                             : Origin{Part::Instancing};
        for (const ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Fragment}) {
            add(origin, F::CreateShader, stage, shaderName(index, stage));
            add(origin, F::ShaderSource, shaderName(index, stage), index);
            add(origin, F::CompileShader, shaderName(index, stage));
        }
        add(origin, F::CreateProgram, program);
        add(origin, F::AttachShader, program, shaderName(index, ShaderStage::Vertex));
        add(origin, F::AttachShader, program, shaderName(index, ShaderStage::Fragment));
        add(origin, F::LinkProgram, program, index);

        frame_.firstBlockBuffers.push_back(frame_.bufferNames.size());
        const std::vector<UniformBlock>& blocks = frame_.programs[index]->blocks;
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            const Name buffer = addBufferName(blocks[i].name);
            frame_.uploads.push_back(
                std::make_shared<const std::vector<std::byte>>(blocks[i].bytes));
            add(origin, F::UniformBlockBinding, program, i, i);
            add(origin, F::GenBuffers, buffer);
            add(origin, F::BindBuffer, BufferTarget::Uniform, buffer);
            add(origin, F::BufferData, BufferTarget::Uniform, blocks[i].bytes,
                frame_.uploads.size() - 1, BufferUsage::Dynamic);
        }
    }

    void addTexture(std::uint32_t index) {
        constexpr TextureTarget kTarget = TextureTarget::TwoD;
        const Texture& texture = scene_.textures[index];
        const Origin origin{Part::Texture, index};
        const MinFilter minFilter =
            texture.minFilter.value_or(static_cast<MinFilter>(texture.filter));
        add(origin, F::GenTextures, nameAt(index));
        add(origin, F::BindTexture, kTarget, nameAt(index));
        add(origin, F::TexImage2D, kTarget, 0, PixelFormat::Rgba8, texture.width, texture.height, 0,
            PixelFormat::Rgba, DataType::UnsignedByte, scene_.buffers.size() + index);
        if (usesMipmaps(minFilter)) add(origin, F::GenerateMipmap, kTarget);
        add(origin, F::TexParameteri, kTarget, TextureParameter::MinFilter, minFilter);
        add(origin, F::TexParameteri, kTarget, TextureParameter::MagFilter, texture.filter);
        add(origin, F::TexParameteri, kTarget, TextureParameter::WrapS, texture.wrap);
        add(origin, F::TexParameteri, kTarget, TextureParameter::WrapT,
            texture.wrapT.value_or(texture.wrap));
    }

    Name addInstanceBuffer() {
        instanceBuffer_ = addBufferName("instances");
        add({Part::Instancing}, F::GenBuffers, instanceBuffer_);
        return instanceBuffer_;
    }

    /// Programs that want a mesh's attributes in the same places share its vertex array.
    void giveVertexArray(DrawKind& kind, bool instanced) {
        const Mesh& mesh = scene_.meshes[kind.mesh];
        const Locations locations = locationsFor(mesh, *frame_.programs[kind.program], instanced);
        auto& variants = vertexArrays_[kind.mesh];
        const auto [entry, isNew] =
            variants.try_emplace(locations, nameAt(frame_.vertexArrayNames.size()));
        kind.vertexArray = entry->second;
        if (isNew) {
            frame_.vertexArrayNames.push_back(
                variants.size() == 1 ? mesh.name
                                     : mesh.name + " for " + frame_.programNames[kind.program]);
            addVertexArray(kind.vertexArray, kind.mesh, locations);
        }
        for (std::uint32_t i = 0; i < mesh.attributes.size(); ++i) {
            const Attribute& attribute = mesh.attributes[i];
            if (!attribute.enabled && attribute.value != Attribute{}.value &&
                locations.attributes[i])
                kind.constants.push_back({*locations.attributes[i], i});
        }
    }

private:
    template <class... Arguments>
    void add(Origin origin, GlFunction function, Arguments... arguments) {
        frame_.setup.push_back({makeCall(function, arguments...), origin});
    }

    Name addBufferName(std::string name) {
        frame_.bufferNames.push_back(std::move(name));
        return nameAt(frame_.bufferNames.size() - 1);
    }

    void addVertexArray(Name name, std::uint32_t meshIndex, const Locations& locations) {
        const Mesh& mesh = scene_.meshes[meshIndex];
        add({Part::Mesh, meshIndex}, F::GenVertexArrays, name);
        add({Part::Mesh, meshIndex}, F::BindVertexArray, name);
        for (std::uint32_t i = 0; i < mesh.attributes.size(); ++i) {
            const Attribute& attribute = mesh.attributes[i];
            const Origin origin{Part::Attribute, meshIndex, i};
            bindBuffer(BufferTarget::Array, attribute.buffer, origin);
            // An input that the program does not have has no location to set.
            if (locations.attributes[i]) addPointer(*locations.attributes[i], attribute, origin);
        }
        if (!mesh.indexBuffer.empty()) {
            bindBuffer(BufferTarget::ElementArray, mesh.indexBuffer, {Part::Mesh, meshIndex});
        }
        for (int column = 0; locations.model && column < 4; ++column) {
            addInstancePointer(*locations.model + column, column * sizeof(glm::vec4));
        }
        if (locations.tint) addInstancePointer(*locations.tint, offsetof(InstanceData, tint));
    }

    void addPointer(std::int64_t location, const Attribute& attribute, Origin origin) {
        frame_.setup.push_back({pointerCall(location, attribute.layout), origin});
        if (attribute.enabled) add(origin, F::EnableVertexAttribArray, location);
        if (attribute.divisor != 0)
            add(origin, F::VertexAttribDivisor, location, attribute.divisor);
    }

    void addInstancePointer(std::int64_t location, std::size_t offset) {
        const Origin origin{Part::Instancing};
        if (std::exchange(arrayBuffer_, instanceBuffer_) != instanceBuffer_)
            add(origin, F::BindBuffer, BufferTarget::Array, instanceBuffer_);
        const Layout layout{.stride = sizeof(InstanceData),
                            .offset = static_cast<std::int64_t>(offset)};
        addPointer(location, {.layout = layout, .divisor = 1}, origin);
    }

    /// Creates and fills the buffer where it is first used.
    void bindBuffer(BufferTarget target, const std::string& name, Origin origin) {
        const std::uint32_t index = bufferIndex_.at(name);
        const auto [entry, isNew] = buffers_.try_emplace({index, target}, nameAt(index));
        // WebGL lets no buffer hold both vertices and indices.
        if (isNew && target == BufferTarget::ElementArray && holdVertices_.contains(name)) {
            entry->second = addBufferName(name + " as indices");
        }
        const Name buffer = entry->second;
        if (target == BufferTarget::Array && std::exchange(arrayBuffer_, buffer) == buffer) return;
        if (isNew) add({Part::Buffer, index}, F::GenBuffers, buffer);
        add(origin, F::BindBuffer, target, buffer);
        if (isNew) {
            add({Part::Buffer, index}, F::BufferData, target, frame_.uploads[index]->size(), index,
                BufferUsage::Static);
        }
    }

    const Scene& scene_;
    Frame& frame_;
    const NameIndex bufferIndex_ = indexByName(scene_.buffers);
    std::unordered_set<std::string_view> holdVertices_;
    std::map<std::pair<std::uint32_t, BufferTarget>, Name> buffers_;
    std::map<std::uint32_t, std::map<Locations, Name>> vertexArrays_;
    Name arrayBuffer_ = 0;
    Name instanceBuffer_ = 0;
};

}  // namespace

std::optional<Name> recordSetup(const Scene& scene, std::span<DrawKind> kinds, bool instanced,
                                Frame& frame) {
    SetupRecorder recorder(scene, frame);
    for (std::uint32_t i = 0; i < frame.programs.size(); ++i) recorder.addProgram(i);
    for (std::uint32_t i = 0; i < scene.textures.size(); ++i) recorder.addTexture(i);
    std::optional<Name> instanceBuffer;
    if (instanced) instanceBuffer = recorder.addInstanceBuffer();
    for (DrawKind& kind : kinds) recorder.giveVertexArray(kind, instanced);
    return instanceBuffer;
}

}  // namespace glassbox
