#include "calls/gl_names.h"

#include <algorithm>
#include <cctype>

namespace glassbox {
namespace {

bool equalInAnyCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(
        a, b, [](unsigned char x, unsigned char y) { return std::toupper(x) == std::toupper(y); });
}

}  // namespace

bool spellsGlName(std::string_view typed, std::string_view name) {
    const std::string_view prefix = typed.substr(0, 3);
    if (equalInAnyCase(prefix, "GL_") || equalInAnyCase(prefix, "gl.")) typed.remove_prefix(3);
    return equalInAnyCase(typed, name);
}

std::span<const Named<Mode>> namesOf(Mode) {
    using enum Mode;
    static constexpr Named<Mode> kNames[] = {{Points, "POINTS"},
                                             {Lines, "LINES"},
                                             {LineStrip, "LINE_STRIP"},
                                             {LineLoop, "LINE_LOOP"},
                                             {Triangles, "TRIANGLES"},
                                             {TriangleStrip, "TRIANGLE_STRIP"},
                                             {TriangleFan, "TRIANGLE_FAN"},
                                             {Quads, "QUADS"},
                                             {QuadStrip, "QUAD_STRIP"},
                                             {Polygon, "POLYGON"}};
    return kNames;
}

std::span<const Named<DataType>> namesOf(DataType) {
    using enum DataType;
    static constexpr Named<DataType> kNames[] = {{Float, "FLOAT"},
                                                 {HalfFloat, "HALF_FLOAT"},
                                                 {Double, "DOUBLE"},
                                                 {Byte, "BYTE"},
                                                 {UnsignedByte, "UNSIGNED_BYTE"},
                                                 {Short, "SHORT"},
                                                 {UnsignedShort, "UNSIGNED_SHORT"},
                                                 {Int, "INT"},
                                                 {UnsignedInt, "UNSIGNED_INT"}};
    return kNames;
}

std::span<const Named<Face>> namesOf(Face) {
    static constexpr Named<Face> kNames[] = {
        {Face::Back, "BACK"}, {Face::Front, "FRONT"}, {Face::FrontAndBack, "FRONT_AND_BACK"}};
    return kNames;
}

std::span<const Named<Winding>> namesOf(Winding) {
    static constexpr Named<Winding> kNames[] = {{Winding::CounterClockwise, "CCW"},
                                                {Winding::Clockwise, "CW"}};
    return kNames;
}

std::span<const Named<DepthFunc>> namesOf(DepthFunc) {
    using enum DepthFunc;
    static constexpr Named<DepthFunc> kNames[] = {{Less, "LESS"},       {LessOrEqual, "LEQUAL"},
                                                  {Equal, "EQUAL"},     {NotEqual, "NOTEQUAL"},
                                                  {Greater, "GREATER"}, {GreaterOrEqual, "GEQUAL"},
                                                  {Always, "ALWAYS"},   {Never, "NEVER"}};
    return kNames;
}

std::span<const Named<BlendFactor>> namesOf(BlendFactor) {
    using enum BlendFactor;
    static constexpr Named<BlendFactor> kNames[] = {
        {Zero, "ZERO"},          {One, "ONE"},
        {SrcAlpha, "SRC_ALPHA"}, {OneMinusSrcAlpha, "ONE_MINUS_SRC_ALPHA"},
        {SrcColor, "SRC_COLOR"}, {OneMinusSrcColor, "ONE_MINUS_SRC_COLOR"},
        {DstAlpha, "DST_ALPHA"}, {OneMinusDstAlpha, "ONE_MINUS_DST_ALPHA"},
        {DstColor, "DST_COLOR"}, {OneMinusDstColor, "ONE_MINUS_DST_COLOR"}};
    return kNames;
}

std::span<const Named<Filter>> namesOf(Filter) {
    static constexpr Named<Filter> kNames[] = {{Filter::Nearest, "NEAREST"},
                                               {Filter::Linear, "LINEAR"}};
    return kNames;
}

std::span<const Named<Wrap>> namesOf(Wrap) {
    static constexpr Named<Wrap> kNames[] = {{Wrap::Repeat, "REPEAT"},
                                             {Wrap::ClampToEdge, "CLAMP_TO_EDGE"},
                                             {Wrap::MirroredRepeat, "MIRRORED_REPEAT"}};
    return kNames;
}

std::span<const Named<MinFilter>> namesOf(MinFilter) {
    using enum MinFilter;
    static constexpr Named<MinFilter> kNames[] = {{Nearest, "NEAREST"},
                                                  {Linear, "LINEAR"},
                                                  {NearestMipmapNearest, "NEAREST_MIPMAP_NEAREST"},
                                                  {LinearMipmapNearest, "LINEAR_MIPMAP_NEAREST"},
                                                  {NearestMipmapLinear, "NEAREST_MIPMAP_LINEAR"},
                                                  {LinearMipmapLinear, "LINEAR_MIPMAP_LINEAR"}};
    return kNames;
}

std::span<const Named<BlendEquation>> namesOf(BlendEquation) {
    using enum BlendEquation;
    static constexpr Named<BlendEquation> kNames[] = {{Add, "FUNC_ADD"},
                                                      {Subtract, "FUNC_SUBTRACT"},
                                                      {ReverseSubtract, "FUNC_REVERSE_SUBTRACT"},
                                                      {Min, "MIN"},
                                                      {Max, "MAX"}};
    return kNames;
}

std::span<const Named<StencilOp>> namesOf(StencilOp) {
    using enum StencilOp;
    static constexpr Named<StencilOp> kNames[] = {{Keep, "KEEP"},
                                                  {Zero, "ZERO"},
                                                  {Replace, "REPLACE"},
                                                  {Increment, "INCR"},
                                                  {Decrement, "DECR"},
                                                  {Invert, "INVERT"},
                                                  {IncrementWrap, "INCR_WRAP"},
                                                  {DecrementWrap, "DECR_WRAP"}};
    return kNames;
}

std::span<const Named<PolygonMode>> namesOf(PolygonMode) {
    using enum PolygonMode;
    static constexpr Named<PolygonMode> kNames[] = {
        {Fill, "FILL"}, {Line, "LINE"}, {Point, "POINT"}};
    return kNames;
}

std::span<const Named<Capability>> namesOf(Capability) {
    using enum Capability;
    static constexpr Named<Capability> kNames[] = {{CullFace, "CULL_FACE"},
                                                   {DepthTest, "DEPTH_TEST"},
                                                   {Blend, "BLEND"},
                                                   {ScissorTest, "SCISSOR_TEST"},
                                                   {StencilTest, "STENCIL_TEST"},
                                                   {PolygonOffsetFill, "POLYGON_OFFSET_FILL"},
                                                   {ProgramPointSize, "PROGRAM_POINT_SIZE"},
                                                   {PrimitiveRestart, "PRIMITIVE_RESTART"}};
    return kNames;
}

std::span<const Named<ShaderStage>> namesOf(ShaderStage) {
    using enum ShaderStage;
    static constexpr Named<ShaderStage> kNames[] = {{Vertex, "VERTEX_SHADER"},
                                                    {Fragment, "FRAGMENT_SHADER"}};
    return kNames;
}

std::span<const Named<BufferTarget>> namesOf(BufferTarget) {
    using enum BufferTarget;
    static constexpr Named<BufferTarget> kNames[] = {{Array, "ARRAY_BUFFER"},
                                                     {ElementArray, "ELEMENT_ARRAY_BUFFER"},
                                                     {Uniform, "UNIFORM_BUFFER"}};
    return kNames;
}

std::span<const Named<BufferUsage>> namesOf(BufferUsage) {
    using enum BufferUsage;
    static constexpr Named<BufferUsage> kNames[] = {
        {Static, "STATIC_DRAW"}, {Dynamic, "DYNAMIC_DRAW"}, {Stream, "STREAM_DRAW"}};
    return kNames;
}

std::span<const Named<TextureTarget>> namesOf(TextureTarget) {
    using enum TextureTarget;
    static constexpr Named<TextureTarget> kNames[] = {{TwoD, "TEXTURE_2D"}};
    return kNames;
}

std::span<const Named<TextureParameter>> namesOf(TextureParameter) {
    using T = TextureParameter;
    static constexpr Named<TextureParameter> kNames[] = {{T::MinFilter, "TEXTURE_MIN_FILTER"},
                                                         {T::MagFilter, "TEXTURE_MAG_FILTER"},
                                                         {T::WrapS, "TEXTURE_WRAP_S"},
                                                         {T::WrapT, "TEXTURE_WRAP_T"}};
    return kNames;
}

std::span<const Named<PixelStore>> namesOf(PixelStore) {
    using enum PixelStore;
    static constexpr Named<PixelStore> kNames[] = {{Alignment, "UNPACK_ALIGNMENT"},
                                                   {RowLength, "UNPACK_ROW_LENGTH"},
                                                   {SkipRows, "UNPACK_SKIP_ROWS"},
                                                   {SkipPixels, "UNPACK_SKIP_PIXELS"},
                                                   {FlipY, "UNPACK_FLIP_Y_WEBGL"}};
    return kNames;
}

std::span<const Named<PixelFormat>> namesOf(PixelFormat) {
    using enum PixelFormat;
    static constexpr Named<PixelFormat> kNames[] = {{PixelFormat::Rgba, "RGBA"},
                                                    {Rgb, "RGB"},
                                                    {Rg, "RG"},
                                                    {Red, "RED"},
                                                    {Bgra, "BGRA"},
                                                    {Bgr, "BGR"},
                                                    {Alpha, "ALPHA"},
                                                    {Luminance, "LUMINANCE"},
                                                    {LuminanceAlpha, "LUMINANCE_ALPHA"},
                                                    {Rgba8, "RGBA8"},
                                                    {Rgb8, "RGB8"},
                                                    {Rg8, "RG8"},
                                                    {R8, "R8"},
                                                    {Srgb8Alpha8, "SRGB8_ALPHA8"},
                                                    {Srgb8, "SRGB8"}};
    return kNames;
}

}  // namespace glassbox
