#include "ui/views/calls/state_cards.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "calls/settings.h"
#include "ui/widgets/glossary.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

std::string shortNumbers(std::span<const double> values, std::size_t most) {
    std::string text;
    for (std::size_t i = 0; i < std::min(values.size(), most); ++i) {
        const double tidy = std::abs(values[i]) < 1e-6 ? 0 : values[i];
        text += fmt::format("{}{:.{}g}", i > 0 ? " " : "", tidy, std::abs(tidy) < 1 ? 2 : 4);
    }
    return values.size() > most ? text + " …" : text;
}

/// Of the object with that name, or of none for the name 0.
std::string cardKey(std::string_view kind, Name name) {
    return name == 0 ? std::string() : fmt::format("{}{}", kind, indexOfNamed(name));
}

std::string settingText(const Setting& setting, const RasterState& state) {
    const Setting::Values values = setting.read(state);
    std::vector<std::string> words;
    for (std::size_t i = 0; i < setting.count; ++i) {
        const Parameter& parameter = setting.parameter(i);
        if (parameter.kind == Parameter::Kind::Flag) {
            words.emplace_back(values[i] != 0 ? "on" : "off");
        } else if (parameter.kind == Parameter::Kind::Constant) {
            words.emplace_back(parameter.nameOfConstant(values[i]));
        } else {
            words.push_back(shortNumbers({&values[i], 1}, 1));
        }
    }
    return fmt::format("{}", fmt::join(words, " "));
}

class CardMaker {
public:
    CardMaker(const Scene& scene, const Frame& frame, const GlState& state, StateDetail detail)
        : scene_(scene), frame_(frame), state_(state), detail_(detail) {}

    std::vector<StateCard> make() {
        addContext();
        for (std::size_t i = 0; i < frame_.programs.size(); ++i) addProgram(i);
        for (std::uint32_t i = 0; i < state_.textures.size(); ++i) addTexture(TextureId{i});
        for (std::uint32_t i = 0; i < state_.vertexArrays.size(); ++i)
            addVertexArray(VertexArrayId{i});
        for (std::uint32_t i = 0; i < state_.buffers.size(); ++i) addBuffer(BufferId{i});
        if (detail_ == StateDetail::Narrow) {
            // Apart, so that the bindings stay next to what they point at.
            cards_.push_back({.key = "settings", .kind = "Context settings", .inUse = true});
            addSettings();
        }
        return std::move(cards_);
    }

private:
    std::string spell(std::string_view terse, std::string_view usual) const {
        return std::string(detail_ <= StateDetail::Terse ? terse : usual);
    }

    StateCell bound(Object kind, Name name) const {
        return name != 0 ? StateCell{frame_.labelOf(kind, name)} : StateCell{"none", true};
    }
    Name bufferName(std::optional<BufferId> id) const {
        return id ? state_.buffers[indexOf(*id)].name : 0;
    }

    // The objects with the name 0 get a card only once a call has gone to them.
    bool hasCard(TextureId id) const {
        return id != TextureId{} || state_.textures[0].changedAt > 0;
    }
    bool hasCard(VertexArrayId id) const {
        const VertexArrayState& table = state_.vertexArrays[0];
        return id != VertexArrayId{} || table.indexBuffer ||
               std::ranges::any_of(table.attributes, [](const AttributeState& row) {
                   return row.enabled || row.buffer;
               });
    }
    template <class Id>
    StateCell labelOrDefault(Object kind, Id id, Name name) const {
        return name == 0 && hasCard(id) ? StateCell{"default"} : bound(kind, name);
    }
    template <class Id>
    std::string keyOrDefault(std::string_view kind, Id id, Name name) const {
        return name == 0 && hasCard(id) ? fmt::format("default_{}", kind) : cardKey(kind, name);
    }

    void addRow(std::string key, std::string label, StateCell value, std::string_view tip,
                std::string target = {}) {
        cards_.back().rows.push_back({std::move(key),
                                      {{std::move(label), true}, std::move(value)},
                                      std::string(tip),
                                      std::move(target)});
    }

    void addContext() {
        cards_.push_back({.key = "context",
                          .kind = "Context",
                          .tip = std::string(meaningOf("state machine")),
                          .inUse = true});
        const Name program = state_.program ? state_.usedProgram()->name : 0;
        const Name buffer = bufferName(state_.arrayBuffer), table = state_.boundVertexArray().name;
        addRow("program", spell("program", "CURRENT_PROGRAM"), bound(Object::Program, program),
               "Set by glUseProgram. Uniform and draw calls go to this program.",
               cardKey("program", program));
        addRow("array_buffer", spell("array buffer", "ARRAY_BUFFER"), bound(Object::Buffer, buffer),
               "Set by glBindBuffer. Uploads and new pointers use it; a draw call does not.",
               cardKey("buffer", buffer));
        addRow("vertex_array", spell("vertex array", "VERTEX_ARRAY"),
               labelOrDefault(Object::VertexArray, state_.vertexArray, table),
               "Set by glBindVertexArray. Pointer calls write its table, and draw calls read it.",
               keyOrDefault("vao", state_.vertexArray, table));
        const bool textured = !frame_.textureNames.empty();
        if (textured) {
            addRow("active_unit", spell("active unit", "ACTIVE_TEXTURE"),
                   {std::to_string(state_.activeUnit)}, meaningOf("glActiveTexture"));
        }
        for (int unit = 0; unit < kTextureUnits && textured; ++unit) {
            const TextureId id = state_.units[unit];
            const Name texture = state_.textures[indexOf(id)].name;
            if (texture == 0 && unit != state_.activeUnit) continue;
            addRow(fmt::format("unit{}", unit), fmt::format("unit {}", unit),
                   labelOrDefault(Object::Texture, id, texture), meaningOf("texture unit"),
                   keyOrDefault("texture", id, texture));
        }
        for (int point = 0; point < kBlockBindings; ++point) {
            const Name block = bufferName(state_.blockBindings[point].buffer);
            if (block == 0) continue;
            addRow(
                fmt::format("block{}", point), fmt::format("binding {}", point),
                bound(Object::Buffer, block),
                "Set by glBindBufferBase. A uniform block reads the buffer at its binding point.",
                cardKey("buffer", block));
        }
        if (detail_ != StateDetail::Narrow) addSettings();
    }

    void addSettings() {
        const RasterState& raster = state_.raster;
        const auto capability = [&](const char* key, const char* terse, Capability which, bool on,
                                    const std::string& how) {
            addRow(key, spell(terse, nameOf(which)), {(on ? "on  " : "off ") + how, !on},
                   meaningOf(nameOf(which)));
        };
        capability("cull", "cull", Capability::CullFace, raster.cull,
                   fmt::format("{} {}", nameOf(raster.cullFace), nameOf(raster.frontFace)));
        capability(
            "depth", "depth test", Capability::DepthTest, raster.depthTest,
            fmt::format("{}{}", nameOf(raster.depthFunc), raster.depthWrite ? "" : ", no write"));
        // The factors are long, so the second may take a row of its own.
        capability("blend", "blend", Capability::Blend, raster.blend,
                   std::string(nameOf(raster.blendFunc.source)));
        if (raster.blendFunc.destination == BlendFactor::Zero) {
            cards_.back().rows.back().cells[1].text += " ZERO";
        } else {
            addRow("blend_destination", "",
                   {std::string(nameOf(raster.blendFunc.destination)), !raster.blend},
                   meaningOf("glBlendFunc"));
        }
        addFurtherState();
        const Viewport& viewport = state_.viewport;
        addRow(
            "viewport", spell("viewport", "VIEWPORT"),
            {fmt::format("{} {} {} {}", viewport.x, viewport.y, viewport.width, viewport.height)},
            meaningOf("viewport"));
        const Numbers colour{state_.clearColor.r, state_.clearColor.g, state_.clearColor.b,
                             state_.clearColor.a};
        addRow("clear_colour", spell("clear", "clear colour"), {shortNumbers(colour, 4)},
               meaningOf("glClearColor"));
        if (state_.clearDepth != 1 || detail_ == StateDetail::Full) {
            addRow("clear_depth", "clear depth", {fmt::format("{:.4g}", state_.clearDepth)},
                   meaningOf("glClearDepth"));
        }
    }

    /// Only what a call has set, since few scenes need any of it.
    void addFurtherState() {
        for (std::size_t i = 0; i < allSettings().size(); ++i) {
            const Setting& setting = allSettings()[i];
            if (!isFurther(setting) || !state_.settingsBy[i]) continue;
            std::string label(setting.key);
            std::ranges::replace(label, '_', ' ');
            addRow(std::string(setting.key), label,
                   {settingText(setting, state_.raster), !setting.hasEffect(state_.raster)},
                   setting.help);
        }
        if (state_.programPointSize) {
            addRow("point_size", spell("point size", "PROGRAM_POINT_SIZE"), {"on"},
                   meaningOf("PROGRAM_POINT_SIZE"));
        }
        if (state_.primitiveRestart) {
            addRow("restart", spell("restart", "PRIMITIVE_RESTART"),
                   {fmt::format("on  {}", state_.restartIndex)}, meaningOf("PRIMITIVE_RESTART"));
        }
        for (int location = 0; location < kAttributeLocations; ++location) {
            if (!state_.constantsBy[location]) continue;
            addRow(fmt::format("constant{}", location), fmt::format("value {}", location),
                   {shortNumbers({&state_.constants[location].x, 4}, 4)},
                   "Set by glVertexAttrib4f. This location reads it while its row is off.");
        }
    }

    void addProgram(std::size_t index) {
        const std::optional<std::uint32_t> made = state_.find(Object::Program, nameAt(index));
        const auto shaderAt = [&](ShaderStage stage) {
            return state_.find(Object::Shader, shaderName(index, stage));
        };
        if (!made && !shaderAt(ShaderStage::Vertex) && !shaderAt(ShaderStage::Fragment)) return;
        const ProgramState program = made ? state_.programs[*made] : ProgramState();
        cards_.push_back({cardKey("program", nameAt(index)),
                          StateColumn::Programs,
                          made ? "Program" : "Shaders for",
                          frame_.programNames[index],
                          made && !program.linked ? "not linked" : "",
                          std::string(meaningOf("program")),
                          {},
                          made && state_.program == ProgramId{*made}});
        const auto addShader = [&](const char* stage, std::optional<std::uint32_t> id) {
            if (!id) return;
            const ShaderState& shader = state_.shaders[*id];
            const bool attached = std::ranges::count(program.shaders, ShaderId{*id}) > 0;
            const char* progress = program.linked && attached ? "linked"
                                   : shader.compiled          ? "compiled"
                                   : shader.source            ? "not compiled"
                                                              : "empty";
            addRow(stage, stage,
                   {fmt::format("{}{}", progress, attached && !program.linked ? ", attached" : "")},
                   meaningOf(std::string(stage) + " shader"));
        };
        addShader("vertex", shaderAt(ShaderStage::Vertex));
        addShader("fragment", shaderAt(ShaderStage::Fragment));
        for (std::size_t i = 0; i < program.uniforms.size(); ++i) {
            const Variable& uniform = program.executable->uniforms[i];
            if (!uniform.member) addUniform(uniform, program.uniforms[i].values);
        }
        for (std::size_t i = 0; i < program.blockBindings.size(); ++i) {
            addRow(fmt::format("block{}", i), program.executable->blocks[i].name,
                   {fmt::format("binding {}", program.blockBindings[i])},
                   "A uniform block. Its values are in the buffer at that binding point.");
        }
    }

    void addUniform(const Variable& uniform, const Numbers& values) {
        const GlslType type = uniform.type;
        std::vector<std::string> lines;
        for (int row = 0; type.columns > 1 && row < type.rows; ++row) {
            lines.emplace_back();
            for (int column = 0; column < type.columns; ++column) {
                lines.back() +=
                    fmt::format("{:>6}", shortNumbers({&values[column * type.rows + row], 1}, 1));
            }
        }
        const std::string tip = fmt::format(
            "uniform {} {}\n{}", glslName(type), uniform.name,
            lines.empty() ? shortNumbers(values, 64) : fmt::format("{}", fmt::join(lines, "\n")));
        if (detail_ != StateDetail::Full || lines.empty()) {
            const bool allZero = std::ranges::count(values, 0.0) == std::ssize(values);
            const std::string text = type.isSampler() ? "unit " + shortNumbers(values, 4)
                                     : lines.empty()  ? shortNumbers(values, 4)
                                     : allZero        ? "all 0"
                                                      : shortNumbers(values, 2);
            lines = {text};
        }
        for (std::size_t i = 0; i < lines.size(); ++i) {
            addRow(fmt::format("uniform.{}.{}", uniform.name, i), i == 0 ? uniform.name : "",
                   {lines[i]}, tip);
        }
    }

    void addTexture(TextureId id) {
        const TextureState& texture = state_.textures[indexOf(id)];
        if (!hasCard(id)) return;
        const TextureImages::Level* image = texture.images.level(0);
        const Sampling& sampling = texture.sampling;
        cards_.push_back(
            {keyOrDefault("texture", id, texture.name),
             StateColumn::Programs,
             "Texture",
             labelOrDefault(Object::Texture, id, texture.name).text,
             image ? fmt::format("{}×{}", image->size.width, image->size.height) : "empty",
             std::string(meaningOf("texture")),
             {},
             std::ranges::count(state_.units, id) > 0});
        const bool lacksMipmaps =
            usesMipmaps(sampling.minFilter) && !texture.images.isComplete(sampling, state_.profile);
        addRow("min", "min filter",
               {lacksMipmaps ? "needs mipmaps" : std::string(nameOf(sampling.minFilter))},
               meaningOf("TEXTURE_MIN_FILTER"));
        addRow("mag", "mag filter", {std::string(nameOf(sampling.magFilter))},
               meaningOf("TEXTURE_MAG_FILTER"));
        addRow("wrap_s", "wrap s", {std::string(nameOf(sampling.wrapS))},
               meaningOf("TEXTURE_WRAP_S"));
        addRow("wrap_t", "wrap t", {std::string(nameOf(sampling.wrapT))},
               meaningOf("TEXTURE_WRAP_T"));
    }

    /// The input of the program in use that reads a location, or null.
    const Variable* inputAt(int location) const {
        if (!state_.program) return nullptr;
        for (const Variable& input : state_.usedProgram()->executable->inputs) {
            if (location >= input.location && location < input.location + input.type.columns)
                return &input;
        }
        return nullptr;
    }

    void addVertexArray(VertexArrayId id) {
        const VertexArrayState& vertexArray = state_.vertexArrays[indexOf(id)];
        if (!hasCard(id)) return;
        const bool isBound = state_.vertexArray == id;
        cards_.push_back({keyOrDefault("vao", id, vertexArray.name),
                          StateColumn::VertexArrays,
                          "Vertex array",
                          labelOrDefault(Object::VertexArray, id, vertexArray.name).text,
                          "",
                          std::string(meaningOf("vertex array")),
                          {},
                          isBound});
        std::vector<StateRow>& rows = cards_.back().rows;
        rows.push_back(
            {"header", {}, "One row for each location. There are 16; the rest are off."});
        for (const char* title : {"#", "on", "size", "type", "stride", "offset"})
            rows[0].cells.push_back({title, true});
        if (detail_ > StateDetail::Terse) rows[0].cells.push_back({"feeds", true});
        for (int location = 0; location < kAttributeLocations; ++location) {
            const AttributeState& row = vertexArray.attributes[location];
            const Variable* input = isBound ? inputAt(location) : nullptr;
            if (location < 2 || input || row.enabled || row.buffer)
                rows.push_back(pointerRow(location, row, input));
        }
        const StateCell indices = bound(Object::Buffer, bufferName(vertexArray.indexBuffer));
        rows.push_back(
            {"indices",
             {{spell("index buffer  ", "ELEMENT_ARRAY_BUFFER  ") + indices.text, indices.dim}},
             "The index buffer belongs to the vertex array, not to the context.",
             cardKey("buffer", bufferName(vertexArray.indexBuffer))});
    }

    std::optional<std::size_t> attributeOf(const AttributeState& row) const {
        if (!row.pointerBy) return std::nullopt;
        const Origin& origin = frame_[*row.pointerBy].origin;
        return origin.part == Origin::Part::Attribute ? std::optional<std::size_t>(origin.detail)
                                                      : std::nullopt;
    }

    StateRow pointerRow(int location, const AttributeState& row, const Variable* input) const {
        const Layout& layout = row.layout;
        std::string type(nameOf(layout.type));
        if (detail_ != StateDetail::Full && type.starts_with("UNSIGNED")) type.erase(1, 7);
        type += layout.integer ? " int" : layout.normalized ? " norm" : "";
        if (row.divisor > 0) type += " /instance";
        const bool unset = !row.buffer;
        const glm::dvec4& value = state_.constants[location];
        const std::string constant =
            fmt::format("({:.4g}, {:.4g}, {:.4g}, {:.4g})", value.x, value.y, value.z, value.w);
        StateRow result{
            std::to_string(location),
            {{std::to_string(location)},
             {row.enabled ? "on" : "off", !row.enabled},
             {std::to_string(layout.size), unset},
             {type, unset},
             {std::to_string(layout.stride), unset},
             {std::to_string(layout.offset), unset}},
            fmt::format(
                "Location {} {}. It points into {}.", location,
                row.enabled ? "is enabled" : "is off, so the shader reads " + constant,
                row.buffer ? frame_.labelOf(Object::Buffer, bufferName(row.buffer)) : "no buffer"),
            cardKey("buffer", bufferName(row.buffer)),
            attributeOf(row)};
        if (detail_ > StateDetail::Terse) result.cells.push_back({input ? input->name : "", true});
        return result;
    }

    void addBuffer(BufferId id) {
        const BufferState& buffer = state_.buffers[indexOf(id)];
        bool inUse = state_.boundBuffer(BufferTarget::ElementArray) == id;
        for (const AttributeState& row : state_.boundVertexArray().attributes)
            inUse |= row.enabled && row.buffer == id;
        inUse |= std::ranges::count(state_.blockBindings, id, &BlockBinding::buffer) > 0;
        const std::size_t size = buffer.bytes ? buffer.bytes->size() : 0;
        cards_.push_back({cardKey("buffer", buffer.name),
                          StateColumn::Buffers,
                          spell("", "Buffer"),
                          frame_.labelOf(Object::Buffer, buffer.name),
                          buffer.bytes ? withThousands(size) + " B" : "empty",
                          std::string(meaningOf("buffer")),
                          {},
                          inUse});
        // With a bind switched off, these may be another buffer's bytes.
        const auto source = std::ranges::find(scene_.buffers, buffer.bytes, &Buffer::bytes);
        if (source == scene_.buffers.end()) return;
        cards_.back().bytes = BytesRef{static_cast<std::size_t>(source - scene_.buffers.begin()), 0,
                                       static_cast<std::int64_t>(size)};
        if (detail_ != StateDetail::Full) return;
        Numbers first(std::min<std::size_t>(source->size(), 7));
        for (std::size_t i = 0; i < first.size(); ++i) first[i] = source->value(i);
        cards_.back().rows.push_back(
            {"data",
             {{shortNumbers(first, 6)}},
             "The numbers as they were uploaded. GL knows only their bytes."});
    }

    const Scene& scene_;
    const Frame& frame_;
    const GlState& state_;
    StateDetail detail_;
    std::vector<StateCard> cards_;
};

}  // namespace

std::vector<StateCard> cardsOf(const Scene& scene, const Frame& frame, const GlState& state,
                               StateDetail detail) {
    return CardMaker(scene, frame, state, detail).make();
}

}  // namespace glassbox::ui
