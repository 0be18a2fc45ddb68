#include <random>

#include <fmt/format.h>

#include "calls/cases.h"
#include "calls/gl_state.h"
#include "calls/scalar.h"
#include "calls/settings.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

using F = GlFunction;

// The first two are GLSL ES 1.00, which WebGL 1 gets as it is.
std::vector<Program> programsFor(Profile profile) {
    std::vector<Program> programs{
        {"tinted", R"(attribute vec3 position; attribute vec4 colour; varying vec4 shade;
uniform vec2 shift; uniform mat2 turn; uniform bool flip;
void main() {
    vec2 place = position.xy + 0.2 * (turn * position.xy + shift);
    gl_Position = vec4(flip ? place.yx : place, position.z, 1.0);
    gl_PointSize = 4.0;
    shade = colour;
})",
         R"(precision highp float; varying vec4 shade; uniform vec4 tints[3]; uniform int pick;
void main() { gl_FragColor = 0.7 * shade + 0.3 * (pick > 0 ? tints[2] : tints[0] - tints[1]) + 0.1; })"},
        {"textured", R"(attribute vec3 position; attribute vec4 colour; varying vec4 shade;
uniform mat3 warp; uniform ivec2 steps;
void main() {
    gl_Position = vec4(position + 0.1 * (warp * position) + 0.1 * vec3(steps, 0.0), 1.0);
    gl_PointSize = 4.0;
    shade = colour;
})",
         R"(precision highp float; varying vec4 shade; uniform sampler2D image; uniform float gain;
void main() { gl_FragColor = texture2D(image, gl_FragCoord.xy / 32.0 - 0.5) * (0.8 + 0.2 * gain) + 0.2 * shade; })"}};
    if (profile == Profile::WebGl1) return programs;
    programs.push_back({"blocks", R"(#version 300 es
in vec3 position; in vec4 colour; out vec4 shade;
layout(std140) uniform Look { vec4 base; mat2 bend; };
uniform uvec2 counts; uniform mat2x3 lean;
void main() {
    vec3 moved = 0.1 * (lean * position.xy) + 0.1 * vec3(bend * position.xy, 0.0);
    gl_Position = vec4(position + moved + vec3(0.15 * float(gl_InstanceID), 0.05 * float(counts.y), 0.0), 1.0);
    gl_PointSize = 4.0;
    shade = 0.6 * colour + 0.4 * base;
})",
                        R"(#version 300 es
precision highp float; in vec4 shade; out vec4 pixel;
void main() { pixel = shade; })"});
    return programs;
}

class CaseMaker {
public:
    CaseMaker(Profile profile, unsigned seed) : random_(seed) {
        list_.profile = profile;
        list_.window = kCaseWindow;
        for (const Program& program : programsFor(profile))
            list_.programs.push_back(testGpu().link(program));
        state_.emplace(list_);
    }

    CallList make() {
        out_ = &list_.setup;
        setUp();
        for (std::vector<Command>* frame : {&list_.earlierFrame, &list_.perFrame}) {
            out_ = frame;
            add(F::Clear, kColourBit | kDepthBit | kStencilBit);
            for (int i = 0; i < 30; ++i) i % 4 == 3 ? draw() : act();
        }
        return list_;
    }

private:
    // Buffers 1 and 2 start with vertices, 3 with indices and 4 with a block.
    static constexpr int kBuffers = 4, kBufferBytes = 480;

    int between(int low, int high) {
        return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
    }
    bool chance(int percent) { return between(0, 99) < percent; }
    double real() { return between(-16, 16) / 16.0; }
    template <class Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
    }
    template <class Value>
    Value mostly(Value usual, std::initializer_list<Value> others) {
        return chance(90) ? usual : oneOf(others);
    }
    template <class Enum>
    Enum any() {
        return namesOf(Enum{})[between(0, static_cast<int>(namesOf(Enum{}).size()) - 1)].value;
    }
    int named(int count) { return chance(6) ? 0 : between(1, count); }
    int programCount() const { return static_cast<int>(list_.programs.size()); }

    /// Most calls with an undefined result are dropped, since little can be compared after one.
    void add(const Call& call) {
        const Command command{
            call, {Origin::Part::Source}, out_ == &list_.setup && between(0, 399) == 0};
        if (isUndefined(consequenceOf(fullFaultOf(*state_, command), list_.profile)) && !chance(2))
            return;
        state_->apply(command, 0);
        out_->push_back(command);
    }
    /// Written with braces, it fixes the order in which the arguments draw their random numbers.
    struct Made {
        template <class... Arguments>
        explicit Made(F function, Arguments... arguments)
            : call(makeCall(function, arguments...)) {}
        Call call;
    };
    template <class... Arguments>
    void add(F function, Arguments... arguments) {
        add(makeCall(function, arguments...));
    }

    std::size_t upload(Scalar type, int bytes, int largest = 255) {
        std::vector<std::byte> data(static_cast<std::size_t>(bytes) + sizeOf(type));
        for (std::size_t at = 0; at < data.size() - sizeOf(type); at += sizeOf(type))
            storeScalar(type, type == Scalar::F32 ? real() : between(0, largest), &data[at]);
        data.resize(static_cast<std::size_t>(bytes));
        list_.uploads.push_back(std::make_shared<const std::vector<std::byte>>(std::move(data)));
        return list_.uploads.size() - 1;
    }
    std::size_t uploadFor(BufferTarget target, int bytes) {
        return target == BufferTarget::ElementArray ? upload(Scalar::U16, bytes, 9)
                                                    : upload(Scalar::F32, bytes);
    }

    void setUp() {
        for (int i = 0; i < programCount(); ++i) {
            add(F::CreateProgram, i + 1);
            for (const int shader : {2 * i + 1, 2 * i + 2}) {
                add(F::CreateShader, shader % 2 == 1 ? ShaderStage::Vertex : ShaderStage::Fragment,
                    shader);
                add(F::ShaderSource, shader, i);
                add(F::CompileShader, shader);
                add(F::AttachShader, i + 1, shader);
            }
            add(F::LinkProgram, i + 1, i);
        }
        for (int buffer = 1; buffer <= kBuffers; ++buffer) add(F::GenBuffers, buffer);
        for (int array = 1; array <= 2; ++array) {
            add(F::GenVertexArrays, array);
            add(F::BindVertexArray, array);
            fill(BufferTarget::Array, array);
            fill(BufferTarget::ElementArray, 3);
            for (int location = 0; location < 2; ++location) {
                add(pointerCall(
                    location,
                    {.size = 3 + location, .stride = 28, .offset = std::int64_t{12} * location}));
                add(F::EnableVertexAttribArray, location);
            }
            add(F::GenTextures, array);
            add(F::BindTexture, TextureTarget::TwoD, array);
            image();
            add(F::TexParameteri, TextureTarget::TwoD, TextureParameter::MinFilter, any<Filter>());
        }
        if (list_.profile != Profile::WebGl1) fill(BufferTarget::Uniform, 4);
        add(F::BindBufferBase, BufferTarget::Uniform, 0, 4);
        add(F::UseProgram, between(1, programCount()));
    }

    void fill(BufferTarget target, int buffer) {
        add(F::BindBuffer, target, buffer);
        add(F::BufferData, target, kBufferBytes, uploadFor(target, kBufferBytes),
            BufferUsage::Static);
    }

    void act() {
        const int kind = between(0, 19);
        if (kind < 6) return setting();
        if (kind < 9) return uniform();
        if (kind < 11) return add(F::UseProgram, named(programCount()));
        if (kind < 13) return bufferCall();
        if (kind < 15) return arrayCall();
        if (kind < 18) return textureCall();
        kind < 19 ? pictureCall() : programCall();
    }

    /// From the table, so that a new setting is tested as soon as it has its row.
    void setting() {
        const Setting& setting =
            allSettings()[between(0, static_cast<int>(allSettings().size()) - 1)];
        if (setting.isSwitch() || chance(5)) {
            return add(Made{chance(70) ? F::Enable : F::Disable,
                            setting.isSwitch() ? setting.capability : any<Capability>()}
                           .call);
        }
        Call call{setting.function};
        const std::vector<Parameter>& parameters = infoOf(call.function).parameters;
        for (std::size_t i = 0; i < parameters.size(); ++i)
            call.arguments[i] = argumentFor(parameters[i]);
        add(call);
    }

    double argumentFor(const Parameter& parameter) {
        constexpr double kNoConstant = 0x1234;
        switch (parameter.kind) {
            case Parameter::Kind::Constant:
                return chance(3) ? kNoConstant
                                 : parameter
                                       .constants[between(
                                           0, static_cast<int>(parameter.constants.size()) - 1)]
                                       .value;
            case Parameter::Kind::Flag: return chance(70) ? 1 : 0;
            case Parameter::Kind::Real: return 4 * real();
            case Parameter::Kind::Count: return mostly(between(20, 60), {0, -1});
            default:
                return parameter.name == "mask" ? oneOf({255, 255, 1, 0})
                                                : between(0, 3) * oneOf({1, 1, 5});
        }
    }

    void uniform() {
        const int program = state_->program && chance(90)
                                ? static_cast<int>(state_->usedProgram()->name)
                                : between(1, programCount());
        const std::vector<Variable>& uniforms = list_.programs[program - 1]->uniforms;
        const Variable& variable = uniforms[between(0, static_cast<int>(uniforms.size()) - 1)];
        UniformCall call{
            .location = variable.arraySize > 1
                            ? variable.elementLocations[between(0, variable.arraySize - 1)]
                            : variable.location,
            .count = variable.arraySize > 1 ? between(1, 3) : mostly(1, {2}),
            .first = list_.numbers.size(),
            .type = variable.type,
            .program = static_cast<Name>(program)};
        if (call.type.base >= BaseType::Bool) call.type.base = BaseType::Int;
        if (chance(8))
            call.type = {oneOf({BaseType::Float, BaseType::Int, BaseType::Uint}), between(1, 4)};
        call.transpose = call.type.columns > 1 && chance(25);
        for (int i = 0; i < call.count * call.type.components(); ++i)
            list_.numbers.push_back(call.type.base == BaseType::Float ? real() : between(0, 2));
        add(call.call());
    }

    void bufferCall() {
        const auto target = any<BufferTarget>();
        const int usual = target == BufferTarget::Array     ? between(1, 2)
                          : target == BufferTarget::Uniform ? 4
                                                            : 3;
        const int offset = 4 * between(0, 30),
                  size = mostly(4 * between(0, 30), {kBufferBytes, -4});
        switch (between(0, 10)) {
            case 0: return add(F::BindBuffer, target, named(kBuffers));
            case 1: return fill(target, usual);
            case 2:
                return add(Made{
                    F::BufferData, target, size,
                    chance(30) || size < 0 ? kNoData : static_cast<int>(uploadFor(target, size)),
                    any<BufferUsage>()}
                               .call);
            case 3:
            case 4:
                return add(F::BufferSubData, target, offset, std::abs(size),
                           uploadFor(target, std::abs(size)));
            case 5:
                add(F::MapBufferRange, target, offset, size, mostly(2, {0, 3}));
                if (chance(80)) add(F::UnmapBuffer, target, uploadFor(target, std::abs(size)));
                return;
            case 6: return add(F::UnmapBuffer, target, kNoData);
            case 7:
                return add(Made{F::BindBufferBase, BufferTarget::Uniform, between(0, 1),
                                mostly(4, {0, 1, 3})}
                               .call);
            case 8:
                return add(Made{F::BindBufferRange, BufferTarget::Uniform, between(0, 1), 4,
                                oneOf({0, 256}), mostly(64, {0, 16})}
                               .call);
            case 9:
                return chance(50) ? deleteBuffer(between(1, kBuffers))
                                  : add(F::GenBuffers, between(1, kBuffers));
            default: return add(F::BindBuffer, target, usual);
        }
    }

    void deleteBuffer(int buffer) {
        // When Mesa takes a deleted buffer off a binding point, it also unbinds whichever other one
        // is bound for uploads, against GL 3.3.
        if (list_.profile == Profile::Desktop) add(F::BindBuffer, BufferTarget::Uniform, buffer);
        add(F::DeleteBuffers, buffer);
    }

    void arrayCall() {
        const int location = mostly(between(0, 1), {2, 15, 16});
        switch (between(0, 8)) {
            case 0: return add(F::BindVertexArray, named(2));
            case 1: return add(F::EnableVertexAttribArray, location);
            case 2: return add(F::DisableVertexAttribArray, std::max(location, 1));
            case 3:
                return add(Made{F::VertexAttrib4f, location, real(), real(), real(), real()}.call);
            case 4: return add(F::VertexAttribDivisor, std::max(location, 1), between(0, 2));
            case 5:
                return add(
                    Made{chance(50) ? F::DeleteVertexArrays : F::GenVertexArrays, between(1, 2)}
                        .call);
            default: break;
        }
        // The floats' bytes also make good normalized integers. A position keeps its z, since
        // rasterizers break ties of depth in their own ways.
        const DataType type = chance(60)
                                  ? DataType::Float
                                  : oneOf({DataType::Byte, DataType::UnsignedByte, DataType::Short,
                                           DataType::UnsignedShort, DataType::Int});
        add(pointerCall(location, {.size = mostly(between(location == 0 ? 3 : 1, 4), {0, 5}),
                                   .type = type,
                                   .normalized = true,
                                   .integer = chance(5),
                                   .stride = mostly(4 * between(0, 8), {-4, 6, 256, 4096}),
                                   .offset = mostly(4 * between(0, 8), {2})}));
    }

    void image() {
        using enum PixelFormat;
        const PixelFormat stored = chance(50) ? oneOf({Rgb, Rgba}) : any<PixelFormat>();
        const PixelFormat format = chance(85) ? channelsOf(stored) : any<PixelFormat>();
        // Chromium asks WebGL 1's power of two only of the side that repeats, against
        // ES 2.0.
        const int width = oneOf({1, 2, 3, 4, 4}), height = width == 3 ? 3 : oneOf({1, 2, 4});
        add(Made{F::TexImage2D, TextureTarget::TwoD, mostly(0, {1, 2}), stored, width, height,
                 chance(98) ? 0 : 1, format, DataType::UnsignedByte,
                 chance(5) ? kNoData : static_cast<int>(upload(Scalar::U8, mostly(256, {8})))}
                .call);
    }

    void textureCall() {
        constexpr TextureTarget kTarget = TextureTarget::TwoD;
        const auto name = any<TextureParameter>();
        switch (between(0, 9)) {
            case 0:
                return add(F::ActiveTexture,
                           mostly<std::int64_t>(kFirstTextureUnit + between(0, 2), {1}));
            case 1: return add(F::BindTexture, kTarget, named(2));
            case 2: return image();
            case 3:
                return add(Made{F::TexSubImage2D, kTarget, mostly(0, {1}), between(0, 1),
                                between(0, 1), between(1, 2), between(1, 2),
                                oneOf({PixelFormat::Rgb, PixelFormat::Rgba}),
                                DataType::UnsignedByte, upload(Scalar::U8, 256)}
                               .call);
            case 4: return add(F::GenerateMipmap, kTarget);
            case 5: return add(F::PixelStorei, PixelStore::Alignment, oneOf({1, 2, 3, 4, 8}));
            case 6: return add(Made{F::PixelStorei, any<PixelStore>(), oneOf({0, 1, 1, 5})}.call);
            case 7:
                return add(
                    Made{chance(50) ? F::DeleteTextures : F::GenTextures, between(1, 2)}.call);
            default: break;
        }
        const bool wraps = (name >= TextureParameter::WrapS) == chance(95);
        add(F::TexParameteri, kTarget, name,
            wraps ? static_cast<int>(any<Wrap>()) : static_cast<int>(any<MinFilter>()));
    }

    void pictureCall() {
        switch (between(0, 5)) {
            case 0:
                return add(Made{F::Viewport, between(-8, 16), between(-8, 16),
                                mostly(between(30, 70), {-1}), between(30, 50)}
                               .call);
            case 1:
                return add(Made{F::ClearColor, std::abs(real()), std::abs(real()), std::abs(real()),
                                std::abs(real())}
                               .call);
            case 2: return add(F::ClearDepth, 0.53 + real());
            case 3: return add(F::ClearStencil, between(0, 3));
            case 4:
                add(F::Enable, Capability::PrimitiveRestart);
                return add(F::PrimitiveRestartIndex, between(0, 9));
            default:
                return add(F::Clear, oneOf<std::int64_t>({kColourBit, kDepthBit, kStencilBit,
                                                          kColourBit | kDepthBit, 1}));
        }
    }

    /// A program is only ever given its own two shaders, whose link is known.
    void programCall() {
        const int program = between(1, programCount()), shader = 2 * program - between(0, 1);
        switch (between(0, 6)) {
            case 0: return add(F::DeleteShader, shader);
            case 1: return add(F::DetachShader, program, shader);
            case 2: return add(F::AttachShader, program, shader);
            case 3: return add(F::LinkProgram, program, program - 1);
            case 4: return add(F::DeleteProgram, program);
            default:
                return add(
                    Made{F::UniformBlockBinding, programCount(), mostly(0, {1}), between(0, 1)}
                        .call);
        }
    }

    void draw() {
        DrawRange range{
            .mode = chance(70) ? oneOf({Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan})
                               : any<Mode>(),
            .first = mostly(between(0, 4), {-1, 40}),
            .count = mostly(between(3, 9), {0, -1, 400})};
        if (chance(45)) {
            range.indexType =
                mostly(DataType::UnsignedShort,
                       {DataType::UnsignedByte, DataType::UnsignedInt, DataType::Short});
            range.indexOffset = mostly(2 * between(0, 20), {1, 476});
            if (chance(15)) range.baseVertex = between(1, 4);
        }
        if (!isCoreMode(range.mode)) range.count = 4;
        if (isCoreMode(range.mode) && chance(25)) range.instances = mostly(between(1, 3), {0, -1});
        // Chromium does not look at a draw of nothing.
        const bool isEmpty = range.count == 0 || range.instances == 0;
        if (!isEmpty || fullFaultOf(*state_, {drawCall(range), {}}) == Fault::None)
            add(drawCall(range));
    }

    std::mt19937 random_;
    CallList list_;
    std::optional<GlState> state_;
    std::vector<Command>* out_ = nullptr;
};

}  // namespace

Case randomCase(Profile profile, unsigned seed) {
    return {fmt::format("seed {}", seed), CaseMaker(profile, seed).make()};
}

}  // namespace glassbox
