#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "calls/gl_names.h"
#include "calls/profile.h"

// The one table of what can be wrong with a call: X(name, on the desktop, in WebGL, cause).
// Where GL raises no error, the specification leaves the result open, and Glassbox then leaves the
// call out (Open) or does what most drivers do (OpenButMade). The cause says why it is open.

// clang-format off
#define GLASSBOX_FAULTS(X) \
    X(None, Fine, Fine, "") \
    X(NoSuchFunction, Open, Thrown, "this version of GL does not have the function") \
    X(NotCovered, Open, Open, "Glassbox does not know what this call does") \
    X(BeyondDrivers, Open, Open, "it asks for more than every driver has to offer") \
    X(UnknownConstant, InvalidEnum, InvalidEnum, "the function does not take that constant") \
    X(Negative, InvalidValue, InvalidValue, "a size or a count is negative") \
    X(NeverMade, InvalidOperation, InvalidOperation, "that object was never made, or has been deleted") \
    X(NoShaderOrProgram, InvalidValue, Thrown, "the shader or program was never made") \
    X(DeletedShaderOrProgram, InvalidValue, InvalidValue, "the shader or program has been deleted") \
    X(AlreadyAttached, InvalidOperation, InvalidOperation, "the program already has that shader") \
    X(NotAttached, InvalidOperation, InvalidOperation, "the program does not have that shader") \
    X(NotLinked, InvalidOperation, InvalidOperation, "the program is not linked") \
    X(NoSuchBlock, InvalidValue, InvalidValue, "the program has no such uniform block") \
    X(UniformWithoutProgram, InvalidOperation, InvalidOperation, "no program is in use") \
    X(OtherProgramsUniform, InvalidOperation, InvalidOperation, "the location is not one of the program in use") \
    X(UniformType, InvalidOperation, InvalidOperation, "the uniform at that location has another type") \
    X(UniformNotArray, InvalidOperation, InvalidOperation, "the uniform is not an array") \
    X(Transposed, Fine, InvalidValue, "WebGL 1 transposes no matrix") \
    X(NoSuchUnit, InvalidValue, InvalidValue, "there is no such texture unit") \
    X(NoBufferBound, InvalidOperation, InvalidOperation, "no buffer is bound to that target") \
    X(BufferRetargeted, Fine, InvalidOperation, "WebGL lets no buffer hold both indices and other data") \
    X(OutsideBuffer, InvalidValue, InvalidValue, "the range does not lie inside the buffer") \
    X(BadBlockRange, InvalidValue, InvalidValue, "the range is empty, or starts before the buffer") \
    X(BufferMapped, InvalidOperation, InvalidOperation, "the buffer is mapped") \
    X(BufferNotMapped, InvalidOperation, InvalidOperation, "the buffer is not mapped") \
    X(EmptyMapping, InvalidOperation, InvalidOperation, "it maps no bytes, or neither for reading nor for writing") \
    X(DataTooShort, Open, InvalidOperation, "it reads past the end of the program's own array") \
    X(NoSuchLocation, InvalidValue, InvalidValue, "locations run from 0 to 15") \
    X(NoVertexArray, InvalidOperation, Fine, "no vertex array is bound") \
    X(PointerSize, InvalidValue, InvalidValue, "size must be 1, 2, 3 or 4") \
    X(NegativeStride, InvalidValue, InvalidValue, "the stride is negative") \
    X(StrideTooLarge, InvalidValue, InvalidValue, "the stride is above the limit, which is 255 in WebGL and commonly 2048 on the desktop") \
    X(PointerType, InvalidEnum, InvalidEnum, "this function does not take that type") \
    X(PointerOffset, Fine, InvalidValue, "the offset is negative or too large") \
    X(PointerMisaligned, Fine, InvalidOperation, "the stride and the offset must be multiples of the type's size") \
    X(PointerWithoutBuffer, InvalidOperation, InvalidOperation, "no buffer is bound to GL_ARRAY_BUFFER") \
    X(NoTextureBound, Fine, InvalidOperation, "no texture is bound") \
    X(BadAlignment, InvalidValue, InvalidValue, "the alignment must be 1, 2, 4 or 8") \
    X(ImageSize, InvalidValue, InvalidValue, "the border must be 0, and WebGL 1 has no smaller levels unless the sides are powers of two") \
    X(ImageFormat, InvalidOperation, InvalidOperation, "the formats and the type do not go together") \
    X(UnknownInternalFormat, InvalidValue, InvalidValue, "there is no such internal format") \
    X(RowTooShort, Fine, InvalidOperation, "the rows are shorter than the pixels that are read from each") \
    X(NoImage, InvalidOperation, InvalidOperation, "that level of the texture has no image") \
    X(OutsideImage, InvalidValue, InvalidValue, "the rectangle does not lie inside the image") \
    X(NoMipmapsForImage, Fine, InvalidOperation, "WebGL makes no mipmaps of such an image") \
    X(UnknownBuffers, InvalidValue, InvalidValue, "the mask has a bit that names no buffer") \
    X(OldMode, InvalidEnum, InvalidEnum, "core GL does not have this mode") \
    X(NegativeCount, InvalidValue, InvalidValue, "the count is negative") \
    X(NegativeFirst, Open, InvalidValue, "first is negative") \
    X(IndexType, InvalidEnum, InvalidEnum, "indices must be of an unsigned integer type") \
    X(NegativeIndexOffset, Open, InvalidValue, "the indices start before their buffer") \
    X(IndicesMisaligned, Open, InvalidOperation, "the offset is not a multiple of the size of an index") \
    X(NoIndexBuffer, Open, InvalidOperation, "the vertex array has no index buffer") \
    X(IndicesPastEnd, OpenButMade, InvalidOperation, "it reads past the end of the index buffer") \
    X(VerticesPastEnd, OpenButMade, OpenButMade, "it reads past the end of a vertex buffer") \
    X(NoProgram, Open, InvalidOperation, "no program is in use") \
    X(MissingStage, Open, Fine, "the program was linked without one of its two shaders") \
    X(ArrayWithoutBuffer, OpenButMade, InvalidOperation, "an attribute is enabled but points at no buffer") \
    X(InputType, OpenButMade, InvalidOperation, "an input and its pointer are different kinds of number") \
    X(ReadMisaligned, OpenButMade, Fine, "a stride or an offset is not a multiple of the type's size") \
    X(ReadMapped, Open, Open, "it reads a buffer that is mapped") \
    X(ReadUnwritten, OpenButMade, Fine, "it reads a buffer or a texture that was given a size but no data") \
    X(BlockWithoutBuffer, OpenButMade, InvalidOperation, "a uniform block has no buffer, or too small a one") \
    X(PointSizeUnwritten, OpenButMade, OpenButMade, "it draws points, and the vertex shader does not set gl_PointSize") \
    X(TooManyVertices, Open, Open, "it is beyond Glassbox's own limit of vertices for one draw")
// clang-format on

namespace glassbox {

enum class Fault : std::uint8_t {
#define X(name, ...) name,
    GLASSBOX_FAULTS(X)
#undef X
};

/// What comes of a fault. The errors have the values of their GL constants.
enum class Consequence : std::uint16_t {
    Fine,
    OpenButMade,
    Open,
    Thrown,  ///< JavaScript throws a TypeError, and GL never hears of the call.
    InvalidEnum = 0x0500,
    InvalidValue,
    InvalidOperation
};

Consequence consequenceOf(Fault fault, Profile profile);
/// Whether the call has its effect all the same.
inline bool isMade(Fault fault, Profile profile) {
    return fault == Fault::None || consequenceOf(fault, profile) <= Consequence::OpenButMade;
}
inline bool isUndefined(Consequence consequence) {
    return consequence == Consequence::Open || consequence == Consequence::OpenButMade;
}

std::string_view nameOfFault(Fault fault);
/// A clause: "no vertex array is bound".
std::string_view causeOf(Fault fault);
/// "GL_INVALID_VALUE", "TypeError" or "undefined", in the profile's words.
std::string labelOf(Fault fault, Profile profile);
/// All of that in a sentence or two.
std::string describe(Fault fault, Profile profile);

}  // namespace glassbox
