#include "calls/texture_state.h"

#include <bit>
#include <cmath>

#include "calls/scalar.h"

namespace glassbox {
namespace {

constexpr int kAbsent = -1;

/// Where red, green, blue and alpha are among a pixel's values.
struct ChannelPlaces {
    std::array<int, 4> at;
    int count;
};

ChannelPlaces placesOf(PixelFormat format) {
    switch (channelsOf(format)) {
        case PixelFormat::Red: return {{0, kAbsent, kAbsent, kAbsent}, 1};
        case PixelFormat::Rg: return {{0, 1, kAbsent, kAbsent}, 2};
        case PixelFormat::Rgb: return {{0, 1, 2, kAbsent}, 3};
        case PixelFormat::Bgr: return {{2, 1, 0, kAbsent}, 3};
        case PixelFormat::Bgra: return {{2, 1, 0, 3}, 4};
        case PixelFormat::Alpha: return {{kAbsent, kAbsent, kAbsent, 0}, 1};
        case PixelFormat::Luminance: return {{0, 0, 0, kAbsent}, 1};
        case PixelFormat::LuminanceAlpha: return {{0, 0, 0, 1}, 2};
        default: return {{0, 1, 2, 3}, 4};
    }
}

std::int64_t pixelBytes(const ImageUpload& upload) {
    return placesOf(upload.format).count * static_cast<std::int64_t>(sizeOf(upload.type));
}

std::int64_t rowBytes(const ImageUpload& upload) {
    const Unpacking& unpacking = upload.unpacking;
    const std::int64_t bytes =
        pixelBytes(upload) * (unpacking.rowLength > 0 ? unpacking.rowLength : upload.area.width);
    return (bytes + unpacking.alignment - 1) / unpacking.alignment * unpacking.alignment;
}

std::byte channelByte(DataType type, const std::byte* from) {
    if (type == DataType::UnsignedByte) return *from;
    const Scalar scalar = scalarOf(type);
    const double value =
        loadScalar(scalar, from) / (isInteger(scalar) ? rangeOf(scalar).highest : 1);
    return static_cast<std::byte>(value > 0 ? std::lround(std::min(value, 1.0) * 255) : 0);
}

Size halved(Size size) { return {std::max(size.width / 2, 1), std::max(size.height / 2, 1)}; }

}  // namespace

PixelFormat channelsOf(PixelFormat format) {
    using enum PixelFormat;
    switch (format) {
        case R8: return Red;
        case Rg8: return Rg;
        case Rgb8:
        case Srgb8: return Rgb;
        case Rgba8:
        case Srgb8Alpha8: return Rgba;
        default: return format;
    }
}

bool hasPowerOfTwoSides(Size size) {
    return std::popcount(static_cast<unsigned>(size.width)) < 2 &&
           std::popcount(static_cast<unsigned>(size.height)) < 2;
}

std::int64_t ImageUpload::bytesNeeded() const {
    if (area.width == 0 || area.height == 0) return 0;
    return (unpacking.skipRows + area.height - 1) * rowBytes(*this) +
           (unpacking.skipPixels + area.width) * pixelBytes(*this);
}

Bytes ImageUpload::texels() const {
    const std::size_t size = std::size_t{4} * area.width * area.height;
    const ChannelPlaces given = placesOf(format), kept = placesOf(stored);
    const bool asGiven = format == PixelFormat::Rgba && kept.count == 4 &&
                         type == DataType::UnsignedByte && !unpacking.flipY;
    if (bytes && asGiven && bytes->size() == size && std::cmp_equal(bytesNeeded(), size))
        return bytes;

    std::vector<std::byte> texels(size);
    std::byte* to = texels.data();
    const std::int64_t pixel = pixelBytes(*this), pitch = rowBytes(*this);
    for (std::int64_t y = 0; y < area.height; ++y) {
        const std::int64_t row = unpacking.skipRows + (unpacking.flipY ? area.height - 1 - y : y);
        for (std::int64_t x = 0; x < area.width; ++x) {
            for (std::size_t channel = 0; channel < 4; ++channel, ++to) {
                if (given.at[channel] == kAbsent || kept.at[channel] == kAbsent) {
                    *to = channel == 3 && (bytes || kept.at[channel] == kAbsent) ? std::byte{255}
                                                                                 : std::byte{0};
                } else if (bytes) {
                    *to = channelByte(type, bytes->data() + row * pitch +
                                                (unpacking.skipPixels + x) * pixel +
                                                given.at[channel] * (pixel / given.count));
                }
            }
        }
    }
    return std::make_shared<const std::vector<std::byte>>(std::move(texels));
}

const TextureImages::Level* TextureImages::level(int index) const {
    const bool has =
        index < std::ssize(levels) && levels[index].size.width > 0 && levels[index].size.height > 0;
    return has ? &levels[index] : nullptr;
}

void TextureImages::add(const ImageUpload& upload) {
    const auto define = [&](std::size_t index, const Level& level) {
        levels.resize(std::max(levels.size(), index + 1));
        levels[index] = level;
    };
    if (upload.function == GlFunction::TexImage2D) {
        if (upload.level == 0 && levels.size() == 1) uploads.clear();
        define(upload.level,
               {{upload.area.width, upload.area.height}, upload.stored, upload.bytes != nullptr});
    } else if (upload.function == GlFunction::TexSubImage2D) {
        levels[upload.level].written |=
            levels[upload.level].size == Size{upload.area.width, upload.area.height};
    } else {
        Level next = levels[0];
        for (std::size_t index = 1; next.size != Size{1, 1}; ++index) {
            next.size = halved(next.size);
            define(index, next);
        }
    }
    uploads.push_back(upload);
}

bool TextureImages::isComplete(const Sampling& sampling, Profile profile) const {
    const Level* base = level(0);
    if (!base) return false;
    const bool clamped = sampling.wrapS == Wrap::ClampToEdge && sampling.wrapT == Wrap::ClampToEdge;
    if (profile == Profile::WebGl1 && !hasPowerOfTwoSides(base->size) &&
        (!clamped || usesMipmaps(sampling.minFilter)))
        return false;
    if (!usesMipmaps(sampling.minFilter)) return true;
    Size size = base->size;
    for (int index = 1; size != Size{1, 1}; ++index) {
        size = halved(size);
        if (!level(index) || level(index)->size != size || level(index)->stored != base->stored)
            return false;
    }
    return true;
}

Bytes TextureImages::baseTexels() const {
    Bytes base;
    const std::ptrdiff_t width = levels[0].size.width;
    for (const ImageUpload& upload : uploads) {
        if (upload.level != 0 || upload.function == GlFunction::GenerateMipmap) continue;
        if (upload.function == GlFunction::TexImage2D) {
            // Sub-images of an image of another size are gone with it.
            base = Size{upload.area.width, upload.area.height} == levels[0].size ? upload.texels()
                                                                                 : nullptr;
        } else if (base) {
            std::vector<std::byte> patched = *base;
            const Bytes part = upload.texels();
            for (std::ptrdiff_t y = 0; y < upload.area.height; ++y) {
                std::copy_n(part->begin() + 4 * y * upload.area.width, 4 * upload.area.width,
                            patched.begin() + 4 * ((upload.area.y + y) * width + upload.area.x));
            }
            base = std::make_shared<const std::vector<std::byte>>(std::move(patched));
        }
    }
    return base;
}

}  // namespace glassbox
