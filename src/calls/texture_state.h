#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "calls/call.h"

namespace glassbox {

/// glPixelStorei's settings for reading an image. WebGL 1 has only the alignment.
struct Unpacking {
    std::int64_t alignment = 4, rowLength = 0, skipRows = 0, skipPixels = 0;
    bool flipY = false;  ///< WebGL's own.
    bool operator==(const Unpacking&) const = default;
};

/// One call that changed a texture's images. Its bytes stay as the program gave them.
struct ImageUpload {
    GlFunction function = GlFunction::TexImage2D;  ///< Or TexSubImage2D, or GenerateMipmap.
    int level = 0;
    Viewport area;
    PixelFormat stored = PixelFormat::Rgba8, format = PixelFormat::Rgba;
    DataType type = DataType::UnsignedByte;
    Unpacking unpacking;
    Bytes bytes;  ///< Null for an image without data.
    bool operator==(const ImageUpload&) const = default;

    /// How many of its bytes GL reads.
    std::int64_t bytesNeeded() const;
    /// The area as a shader reads it: red, green, blue and alpha bytes, bottom row first.
    Bytes texels() const;
};

struct Sampling {
    MinFilter minFilter = MinFilter::NearestMipmapLinear;
    Filter magFilter = Filter::Linear;
    Wrap wrapS = Wrap::Repeat, wrapT = Wrap::Repeat;
    bool operator==(const Sampling&) const = default;
};

struct TextureImages {
    struct Level {
        Size size;
        PixelFormat stored = PixelFormat::Rgba8;
        bool written = false;
    };
    std::vector<Level> levels;  ///< One without an image has no area.
    std::vector<ImageUpload> uploads;

    const Level* level(int index) const;
    void add(const ImageUpload& upload);
    /// An incomplete texture reads as opaque black.
    bool isComplete(const Sampling& sampling, Profile profile) const;
    /// Of level 0, which must have an image, as ImageUpload::texels().
    Bytes baseTexels() const;
};

/// The channels that a format has, without their size: Rgb for Srgb8.
PixelFormat channelsOf(PixelFormat format);
constexpr bool isSrgb(PixelFormat format) {
    return format == PixelFormat::Srgb8 || format == PixelFormat::Srgb8Alpha8;
}
bool hasPowerOfTwoSides(Size size);

}  // namespace glassbox
