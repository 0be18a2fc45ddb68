#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "calls/settings.h"
#include "codegen/listing.h"
#include "codegen/literals.h"

namespace glassbox {
namespace {

using F = GlFunction;
using Kind = Parameter::Kind;

/// Spells one call from the table of functions, and links each argument to the field that it shows.
class StatementWriter {
public:
    StatementWriter(const Scene& scene, const Frame& frame, const Identifiers& names,
                    const Command& command, std::string_view values)
        : scene_(scene),
          frame_(frame),
          names_(names),
          command_(command),
          values_(values),
          field_(command.origin.part == Origin::Part::Instancing ? Field()
                                                                 : fieldOf(scene, frame, command)) {
    }

    CodeLine write() {
        line_ = {{inWordsOf(frame_.profile, functionName(call_)), CodeStyle::Function}, {"("}};
        switch (call_.function) {
            case F::ShaderSource: shaderSource(); break;
            case F::Uniform: uniform(); break;
            case F::BufferData: bufferData(); break;
            case F::BufferSubData: blockMember(); break;
            case F::UniformBlockBinding: blockBinding(); break;
            case F::Clear: clearMask(); break;
            case F::ActiveTexture:
                constant("texture",
                         fmt::format("TEXTURE{}", call_.argument<int>(0) - kFirstTextureUnit));
                break;
            default: plainArguments();
        }
        line_.push_back({");"});
        return std::move(line_);
    }

private:
    struct Shown {
        Field field;
        int element = -1;
    };

    void plainArguments() {
        if (!values_.empty() && !isDraw(call_.function)) return name({}, std::string(values_));
        // glEnable or glDisable is the choice there.
        if (setting_ && setting_->isSwitch()) line_[0].field = field_;
        for (std::size_t i = 0; i < parameters_.size(); ++i) plainArgument(i);
    }

    void plainArgument(std::size_t index) {
        const Parameter& parameter = parameters_[index];
        const double value = call_.arguments[index];
        const auto [field, element] = shownBy(index);
        if (parameter.name == "instancecount" && !values_.empty())
            return name(parameter.name, std::string(values_));
        switch (parameter.kind) {
            case Kind::Integer:
            case Kind::Count:
                return integer(parameter.name, call_.argument<std::int64_t>(index), field);
            case Kind::Real: return real(parameter.name, value, field, element);
            case Kind::Flag: return boolean(parameter.name, value != 0, field, element);
            case Kind::Constant:
                return constant(parameter.name, parameter.nameOfConstant(value), field, element);
            case Kind::Offset: return offset(call_.argument<std::int64_t>(index), field);
            case Kind::Named:
                return name(parameter.name, names_.of(parameter.object, call_.name(index)), field);
            case Kind::Made: return made(parameter.object, call_.name(index));
            case Kind::Data: return name("data", names_.pixels[command_.origin.index]);
            case Kind::Note: break;
        }
    }

    Shown shownBy(std::size_t index) const {
        const std::string_view parameter = parameters_[index].name;
        const Origin::Part part = command_.origin.part;
        if (setting_) return settingShownBy(index);
        if (setsPointer(call_.function))
            return {key(parameter == "index" ? "location" : parameter)};
        if (isDraw(call_.function)) return {drawKey(parameter)};
        switch (call_.function) {
            case F::ClearColor: return {field_, static_cast<int>(index)};
            case F::ClearDepth: return {field_};
            case F::VertexAttribDivisor: return {index == 1 ? field_ : Field()};
            case F::TexParameteri: return {index == 2 ? field_ : Field()};
            case F::BindBuffer:
                return {index == 1 && part != Origin::Part::Program ? field_ : Field()};
            case F::BindVertexArray: return {isOfDraw() ? field_ : Field()};
            case F::BindTexture: return {index == 1 ? samplerField(call_.name(1)) : Field()};
            case F::UseProgram:
                return {scene_.crowd && !scene_.crowd->programs.empty() ? Field() : field_};
            default: return {};
        }
    }

    /// One call may set several, whose fields stand side by side.
    Shown settingShownBy(std::size_t index) const {
        for (const Setting& setting : allSettings()) {
            const std::size_t first = setting.firstArgument;
            if (setting.isSwitch() || setting.inPixels || !setting.isSetBy(call_) ||
                index < first || index >= first + setting.count)
                continue;
            return {field_.substr(0, field_.rfind('.') + 1) + std::string(setting.key),
                    setting.count > 1 ? static_cast<int>(index - first) : -1};
        }
        return {};
    }

    Field drawKey(std::string_view parameter) const {
        if (parameter == "instancecount") return scene_.crowd ? Field() : key("instances");
        if (parameter == "basevertex") return key("base_vertex");
        const bool ofIndices = parameter == "type" || parameter == "offset";
        return key(ofIndices ? fmt::format("index_{}", parameter) : std::string(parameter));
    }

    void shaderSource() {
        const Identifiers::OfShader& names = names_.shader(call_.name(0));
        name("shader", names.shader);
        if (cpp_) integer("count", 1);
        name("string", cpp_ ? "&" + names.source : names.source);
        if (cpp_) argument({"nullptr", CodeStyle::Keyword, {}, -1, "length"});
    }

    void bufferData() {
        plainArgument(0);
        const auto size = call_.argument<std::int64_t>(1);
        const Origin& origin = command_.origin;
        const Buffer* buffer =
            origin.part == Origin::Part::Buffer ? &scene_.buffers[origin.index] : nullptr;
        const std::string zeros = cpp_ ? fmt::format("std::array<GLubyte, {}>{{}}.data()", size)
                                       : fmt::format("new Uint8Array({})", size);
        const std::string data = buffer                                 ? names_.data[origin.index]
                                 : origin.part == Origin::Part::Program ? zeros
                                                                        : "instanceData";
        if (cpp_ && !values_.empty()) {
            name("size", std::string(values_));
        } else if (cpp_ && buffer && size > 0 && buffer->size() % buffer->types().size() == 0) {
            name("size", "sizeof(" + data + ")");
        } else if (cpp_) {
            integer("size", size);
        }
        name("data", data);
        plainArgument(3);
    }

    void blockBinding() {
        plainArgument(0);
        const std::size_t program = indexOfNamed(call_.name(0));
        const UniformBlock& block =
            frame_.programs[program]->blocks[call_.argument<std::size_t>(1)];
        name("index",
             fmt::format("{}({}, {})", inWordsOf(frame_.profile, "glGetUniformBlockIndex"),
                         names_.programs[program].program, stringLiteral(block.name, language_)));
        plainArgument(2);
    }

    /// With the padding that the block's layout asks for.
    void blockMember() {
        plainArgument(0);
        plainArgument(1);
        if (cpp_) plainArgument(2);
        if (!values_.empty()) return name("data", std::string(values_));
        const BaseType base = frame_.uniformOf(command_)->type.base;
        const Scalar type = base == BaseType::Float  ? Scalar::F32
                            : base == BaseType::Uint ? Scalar::U32
                                                     : Scalar::I32;
        const char* array = base == BaseType::Float  ? "Float32"
                            : base == BaseType::Uint ? "Uint32"
                                                     : "Int32";
        argument({cpp_ ? "std::array{" : fmt::format("new {}Array([", array)});
        arguments_ = 0;
        const std::vector<std::byte>& bytes = *frame_.upload(call_.argument<std::int64_t>(3));
        for (std::size_t at = 0; at < bytes.size(); at += sizeOf(type))
            argument({componentLiteral(loadScalar(type, &bytes[at]), base, language_),
                      CodeStyle::Number});
        line_.push_back({cpp_ ? "}.data()" : "])"});
    }

    void clearMask() {
        constexpr std::pair<std::int64_t, std::string_view> kBits[] = {
            {kColourBit, "COLOR_BUFFER_BIT"},
            {kDepthBit, "DEPTH_BUFFER_BIT"},
            {kStencilBit, "STENCIL_BUFFER_BIT"}};
        for (const auto& [bit, bitName] : kBits) {
            if ((call_.argument<std::int64_t>(0) & bit) == 0) continue;
            if (std::exchange(arguments_, 0) > 0) line_.push_back({" | "});
            constant("mask", bitName);
        }
    }

    void uniform() {
        const UniformCall call = UniformCall::of(call_);
        const bool isMatrix = call.type.columns > 1;
        const bool isList = isMatrix || call.count != 1;
        const Identifiers::OfUniform& names = names_.uniform(command_.origin);
        name("location", names.location);
        if (cpp_ && isList) integer("count", call.count);
        if (isMatrix) boolean("transpose", false);
        if (!values_.empty()) return name("value", std::string(values_));

        const UniformValue* given = uniformValueOf(scene_, frame_, command_);
        const bool typed = given && std::holds_alternative<Numbers>(*given);
        if (isMatrix && !typed)
            return name("value", cpp_ ? "glm::value_ptr(" + names.value + ")" : names.value);
        if (isList) {
            argument({cpp_ ? "std::array{" : "["});
            arguments_ = 0;
        }
        uniformNumbers(frame_.valuesOf(call), typed ? std::get<Numbers>(*given).size() : 0);
        if (isList) line_.push_back({cpp_ ? "}.data()" : "]"});
    }

    bool isOfDraw() const { return command_.origin.part == Origin::Part::Draw; }
    Field key(std::string_view key) const {
        return field_.empty() ? field_ : fmt::format("{}.{}", field_, key);
    }

    /// Of the one sampler that the draw gives this texture.
    Field samplerField(Name texture) const {
        if (!isOfDraw()) return {};
        const auto& samplers = scene_.draws[command_.origin.index].textures;
        const auto usesIt = [&](const auto& entry) {
            return entry.second == frame_.labelOf(Object::Texture, texture);
        };
        if (std::ranges::count_if(samplers, usesIt) != 1) return {};
        return key(std::ranges::find_if(samplers, usesIt)->first);
    }

    void uniformNumbers(std::span<const double> values, std::size_t editable) {
        const BaseType base = frame_.uniformOf(command_)->type.base;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::string text = componentLiteral(values[i], base, language_);
            argument({text, CodeStyle::Number, i < editable ? field_ : Field(), static_cast<int>(i),
                      "value", base != BaseType::Float});
        }
    }

    void argument(CodeSpan span) {
        if (arguments_++ > 0) line_.push_back({", "});
        line_.push_back(std::move(span));
    }
    void name(std::string_view parameter, const std::string& text, const Field& field = {}) {
        argument({text, CodeStyle::Variable, field, -1, parameter});
    }
    void integer(std::string_view parameter, std::int64_t value, const Field& field = {}) {
        argument({std::to_string(value), CodeStyle::Number, field, -1, parameter, true});
    }
    void real(std::string_view parameter, double value, const Field& field, int element = -1) {
        argument({floatLiteral(value, language_), CodeStyle::Number, field, element, parameter});
    }
    void boolean(std::string_view parameter, bool value, const Field& field = {},
                 int element = -1) {
        const char* text = cpp_ ? (value ? "GL_TRUE" : "GL_FALSE") : (value ? "true" : "false");
        argument({text, CodeStyle::Constant, field, element, parameter});
    }
    void constant(std::string_view parameter, std::string_view value, const Field& field = {},
                  int element = -1) {
        argument({glConstant(value, language_), CodeStyle::Constant, field, element, parameter});
    }
    /// Desktop GL takes it as a pointer.
    void offset(std::int64_t bytes, const Field& field) {
        if (cpp_) {
            argument({"(void*)", CodeStyle::Keyword});
            arguments_ = 0;
        }
        integer("offset", bytes, field);
    }

    void made(Object kind, Name object) {
        const std::string& variable = names_.of(kind, object);
        if (cpp_ && kind != Object::Shader && kind != Object::Program) {
            integer("n", 1);
            return name("names", "&" + variable);
        }
        line_.insert(line_.begin(), {{cpp_ ? "GLuint " : "const ", CodeStyle::Keyword},
                                     {variable, CodeStyle::Variable},
                                     {" = "}});
    }

    const Scene& scene_;
    const Frame& frame_;
    const Identifiers& names_;
    const Command& command_;
    std::string_view values_;
    Field field_;
    const Call& call_ = command_.call;
    const std::vector<Parameter>& parameters_ = infoOf(call_.function).parameters;
    const Setting* setting_ = settingOf(call_);
    Language language_ = languageOf(frame_.profile);
    bool cpp_ = language_ == Language::Cpp;
    CodeLine line_;
    int arguments_ = 0;
};

}  // namespace

CodeLine Listing::statement(const Command& command, std::string_view values) const {
    return StatementWriter(scene_, frame_, names_, command, values).write();
}

}  // namespace glassbox
