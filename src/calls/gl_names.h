#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace glassbox {

// Each enumerator has the value of its GL constant.

enum class Mode : std::uint16_t {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
    // Core GL refuses these three, but old tutorials use them, so a scene can hold them.
    Quads,
    QuadStrip,
    Polygon,
};

enum class DataType : std::uint16_t {
    Byte = 0x1400,
    UnsignedByte,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Float,
    Double = 0x140A,
    HalfFloat,
};

enum class Face : std::uint16_t { Front = 0x0404, Back, FrontAndBack = 0x0408 };
enum class Winding : std::uint16_t { Clockwise = 0x0900, CounterClockwise };

enum class DepthFunc : std::uint16_t {
    Never = 0x0200,
    Less,
    Equal,
    LessOrEqual,
    Greater,
    NotEqual,
    GreaterOrEqual,
    Always,
};

enum class BlendFactor : std::uint16_t {
    Zero,
    One,
    SrcColor = 0x0300,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    DstColor,
    OneMinusDstColor,
};

enum class Filter : std::uint16_t { Nearest = 0x2600, Linear };
enum class Wrap : std::uint16_t { Repeat = 0x2901, ClampToEdge = 0x812F, MirroredRepeat = 0x8370 };

enum class MinFilter : std::uint16_t {
    Nearest = 0x2600,
    Linear = 0x2601,
    NearestMipmapNearest = 0x2700,
    LinearMipmapNearest = 0x2701,
    NearestMipmapLinear = 0x2702,
    LinearMipmapLinear = 0x2703,
};

enum class BlendEquation : std::uint16_t {
    Add = 0x8006,
    Min = 0x8007,
    Max = 0x8008,
    Subtract = 0x800A,
    ReverseSubtract = 0x800B
};
enum class StencilOp : std::uint16_t {
    Zero = 0,
    Keep = 0x1E00,
    Replace = 0x1E01,
    Increment = 0x1E02,
    Decrement = 0x1E03,
    Invert = 0x150A,
    IncrementWrap = 0x8507,
    DecrementWrap = 0x8508
};
enum class PolygonMode : std::uint16_t { Point = 0x1B00, Line = 0x1B01, Fill = 0x1B02 };

enum class Capability : std::uint16_t {
    CullFace = 0x0B44,
    DepthTest = 0x0B71,
    StencilTest = 0x0B90,
    Blend = 0x0BE2,
    ScissorTest = 0x0C11,
    PolygonOffsetFill = 0x8037,
    ProgramPointSize = 0x8642,
    PrimitiveRestart = 0x8F9D,
};

enum class ShaderStage : std::uint16_t { Fragment = 0x8B30, Vertex = 0x8B31 };
enum class BufferTarget : std::uint16_t { Array = 0x8892, ElementArray = 0x8893, Uniform = 0x8A11 };
enum class BufferUsage : std::uint16_t { Stream = 0x88E0, Static = 0x88E4, Dynamic = 0x88E8 };
enum class TextureTarget : std::uint16_t { TwoD = 0x0DE1 };
enum class TextureParameter : std::uint16_t {
    MagFilter = 0x2800,
    MinFilter = 0x2801,
    WrapS = 0x2802,
    WrapT = 0x2803
};
enum class PixelStore : std::uint16_t {
    RowLength = 0x0CF2,
    SkipRows = 0x0CF3,
    SkipPixels = 0x0CF4,
    Alignment = 0x0CF5,
    FlipY = 0x9240
};

/// Of the data that is handed in, or of what the texture stores.
enum class PixelFormat : std::uint16_t {
    Red = 0x1903,
    Alpha = 0x1906,
    Rgb = 0x1907,
    Rgba = 0x1908,
    Luminance = 0x1909,
    LuminanceAlpha = 0x190A,
    Bgr = 0x80E0,
    Bgra = 0x80E1,
    Rg = 0x8227,
    Rgb8 = 0x8051,
    Rgba8 = 0x8058,
    R8 = 0x8229,
    Rg8 = 0x822B,
    Srgb8 = 0x8C41,
    Srgb8Alpha8 = 0x8C43,
};

template <class Enum>
struct Named {
    Enum value;
    std::string_view name;  ///< Without "GL_".
};

/// Every value of an enumeration with its name, in the order for a menu. The argument picks the
/// type.
std::span<const Named<Mode>> namesOf(Mode);
std::span<const Named<DataType>> namesOf(DataType);
std::span<const Named<Face>> namesOf(Face);
std::span<const Named<Winding>> namesOf(Winding);
std::span<const Named<DepthFunc>> namesOf(DepthFunc);
std::span<const Named<BlendFactor>> namesOf(BlendFactor);
std::span<const Named<Filter>> namesOf(Filter);
std::span<const Named<Wrap>> namesOf(Wrap);
std::span<const Named<MinFilter>> namesOf(MinFilter);
std::span<const Named<BlendEquation>> namesOf(BlendEquation);
std::span<const Named<StencilOp>> namesOf(StencilOp);
std::span<const Named<PolygonMode>> namesOf(PolygonMode);
std::span<const Named<Capability>> namesOf(Capability);
std::span<const Named<ShaderStage>> namesOf(ShaderStage);
std::span<const Named<BufferTarget>> namesOf(BufferTarget);
std::span<const Named<BufferUsage>> namesOf(BufferUsage);
std::span<const Named<TextureTarget>> namesOf(TextureTarget);
std::span<const Named<TextureParameter>> namesOf(TextureParameter);
std::span<const Named<PixelStore>> namesOf(PixelStore);
std::span<const Named<PixelFormat>> namesOf(PixelFormat);

/// Whether `typed` spells `name`, in any letter case, with or without "GL_" or "gl.".
bool spellsGlName(std::string_view typed, std::string_view name);

template <class Enum>
std::string_view nameOf(Enum value) {
    for (const Named<Enum>& entry : namesOf(value)) {
        if (entry.value == value) return entry.name;
    }
    return {};
}

template <class Enum>
std::optional<Enum> parseName(std::string_view typed) {
    for (const Named<Enum>& entry : namesOf(Enum{})) {
        if (spellsGlName(typed, entry.name)) return entry.value;
    }
    return std::nullopt;
}

constexpr bool usesMipmaps(MinFilter filter) { return filter > MinFilter::Linear; }
constexpr bool usesFactors(BlendEquation equation) {
    return equation != BlendEquation::Min && equation != BlendEquation::Max;
}
constexpr bool isCoreMode(Mode mode) { return mode <= Mode::TriangleFan; }

/// 1 for points, 2 for lines, 3 for triangles.
constexpr int cornersOf(Mode mode) {
    if (mode == Mode::Points) return 1;
    return mode <= Mode::LineStrip ? 2 : 3;
}

constexpr bool isInteger(DataType type) { return type <= DataType::UnsignedInt; }

constexpr bool isIndexType(DataType type) {
    return type == DataType::UnsignedByte || type == DataType::UnsignedShort ||
           type == DataType::UnsignedInt;
}

}  // namespace glassbox
