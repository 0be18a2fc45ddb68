// Textures of two dimensions.

#include <algorithm>

#include "calls/model.h"

namespace glassbox {
namespace {

constexpr std::int64_t kLargestTextureSide = 4096, kLastLevel = 12;

bool isGreyFormat(PixelFormat format) {
    return format == PixelFormat::Alpha || format == PixelFormat::Luminance ||
           format == PixelFormat::LuminanceAlpha;
}

bool isPlainFormat(PixelFormat format) {
    return format == PixelFormat::Rgb || format == PixelFormat::Rgba;
}
bool isReversedFormat(PixelFormat format) {
    return format == PixelFormat::Bgr || format == PixelFormat::Bgra;
}

bool takesFormat(PixelFormat format, Profile profile) {
    if (format != channelsOf(format)) return false;
    if (profile == Profile::WebGl1) return isPlainFormat(format) || isGreyFormat(format);
    return profile == Profile::WebGl2 ? !isReversedFormat(format) : !isGreyFormat(format);
}

bool storesFormat(PixelFormat stored, Profile profile) {
    if (profile == Profile::Desktop) return !isGreyFormat(stored) && !isReversedFormat(stored);
    return isPlainFormat(stored) || isGreyFormat(stored) ||
           (profile == Profile::WebGl2 && stored != channelsOf(stored));
}

/// The desktop converts whatever it is given. WebGL wants the data as it will be stored.
Fault formatFault(PixelFormat stored, PixelFormat format, DataType type, Profile profile) {
    if (!takesFormat(format, profile) || type == DataType::Double) return Fault::UnknownConstant;
    if (profile == Profile::Desktop) return Fault::None;
    if (profile == Profile::WebGl1 && type != DataType::UnsignedByte) return Fault::UnknownConstant;
    return channelsOf(stored) == format && type == DataType::UnsignedByte ? Fault::None
                                                                          : Fault::ImageFormat;
}

}  // namespace

TextureState* Model::boundTexture() {
    const TextureId id = state_.units[state_.activeUnit];
    return webGl_ && id == TextureId{} ? nullptr : &state_.textures[indexOf(id)];
}

Fault Model::activeTexture(Whole texture) {
    const Whole unit = texture - kFirstTextureUnit;
    if (unit < 0) return Fault::UnknownConstant;
    if (unit >= kTextureUnits) return Fault::BeyondDrivers;
    state_.activeUnit = static_cast<int>(unit);
    return Fault::None;
}

Fault Model::bindTexture(TextureTarget, Name texture) {
    const std::optional<std::uint32_t> index =
        texture == 0 ? 0 : state_.find(Object::Texture, texture);
    if (!index) return Fault::NeverMade;
    state_.units[state_.activeUnit] = TextureId{*index};
    state_.unitsBy[state_.activeUnit] = by_;
    return Fault::None;
}

Fault Model::pixelStorei(PixelStore name, Whole value) {
    Unpacking& unpacking = state_.unpacking;
    const bool known = name == PixelStore::FlipY
                           ? webGl_
                           : name == PixelStore::Alignment || state_.profile != Profile::WebGl1;
    if (!known) return Fault::UnknownConstant;
    if (value > kLargestTextureSide * kLargestTextureSide) return Fault::BeyondDrivers;
    switch (name) {
        case PixelStore::Alignment:
            if (value != 1 && value != 2 && value != 4 && value != 8) return Fault::BadAlignment;
            unpacking.alignment = value;
            break;
        case PixelStore::RowLength: unpacking.rowLength = value; break;
        case PixelStore::SkipRows: unpacking.skipRows = value; break;
        case PixelStore::SkipPixels: unpacking.skipPixels = value; break;
        case PixelStore::FlipY: unpacking.flipY = value != 0; break;
    }
    return Fault::None;
}

Fault Model::addImage(TextureState& texture, const ImageUpload& upload) {
    const Unpacking& unpacking = upload.unpacking;
    if (upload.bytes) {
        const std::int64_t row = unpacking.rowLength > 0 ? unpacking.rowLength : upload.area.width;
        if (webGl_ && unpacking.skipPixels + upload.area.width > row) return Fault::RowTooShort;
        if (std::ssize(*upload.bytes) < upload.bytesNeeded()) return Fault::DataTooShort;
    }
    texture.images.add(upload);
    texture.changedAt = state_.clock;
    if (upload.level == 0 && upload.function != GlFunction::GenerateMipmap) texture.imageBy = by_;
    return Fault::None;
}

Fault Model::texImage2D(TextureTarget, Whole level, PixelFormat stored, Whole width, Whole height,
                        Whole border, PixelFormat format, DataType type, Whole data) {
    TextureState* texture = boundTexture();
    if (!texture) return Fault::NoTextureBound;
    if (level > kLastLevel || std::max(width, height) > (kLargestTextureSide >> level))
        return Fault::BeyondDrivers;
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    if (!storesFormat(stored, state_.profile)) return Fault::UnknownInternalFormat;
    if (const Fault fault = formatFault(stored, format, type, state_.profile); fault != Fault::None)
        return fault;
    if (border != 0 ||
        (state_.profile == Profile::WebGl1 && level > 0 && !hasPowerOfTwoSides(size)))
        return Fault::ImageSize;
    return addImage(*texture, {GlFunction::TexImage2D,
                               static_cast<int>(level),
                               {0, 0, size.width, size.height},
                               stored,
                               format,
                               type,
                               state_.unpacking,
                               state_.list->upload(data)});
}

Fault Model::texSubImage2D(TextureTarget, Whole level, Whole x, Whole y, Whole width, Whole height,
                           PixelFormat format, DataType type, Whole data) {
    TextureState* texture = boundTexture();
    if (!texture) return Fault::NoTextureBound;
    if (level > kLastLevel) return Fault::BeyondDrivers;
    const TextureImages::Level* image = texture->images.level(static_cast<int>(level));
    if (const Fault fault =
            formatFault(image ? image->stored : format, format, type, state_.profile);
        fault != Fault::None)
        return fault;
    if (!image) return Fault::NoImage;
    if (width > image->size.width - x || height > image->size.height - y)
        return Fault::OutsideImage;
    const Viewport area{static_cast<int>(x), static_cast<int>(y), static_cast<int>(width),
                        static_cast<int>(height)};
    const Bytes bytes = state_.list->upload(data);
    if (!bytes) return Fault::DataTooShort;
    return addImage(*texture, {GlFunction::TexSubImage2D, static_cast<int>(level), area,
                               image->stored, format, type, state_.unpacking, bytes});
}

Fault Model::texParameteri(TextureTarget, TextureParameter name, std::uint16_t value) {
    TextureState* texture = boundTexture();
    if (!texture) return Fault::NoTextureBound;
    const auto set = [&]<class Enum>(Enum& member, SetBy& by) {
        if (nameOf(static_cast<Enum>(value)).empty()) return Fault::UnknownConstant;
        member = static_cast<Enum>(value);
        by = by_;
        texture->changedAt = state_.clock;
        return Fault::None;
    };
    switch (name) {
        case TextureParameter::MinFilter:
            return set(texture->sampling.minFilter, texture->minFilterBy);
        case TextureParameter::MagFilter:
            return set(texture->sampling.magFilter, texture->magFilterBy);
        case TextureParameter::WrapS: return set(texture->sampling.wrapS, texture->wrapSBy);
        case TextureParameter::WrapT: break;
    }
    return set(texture->sampling.wrapT, texture->wrapTBy);
}

Fault Model::generateMipmap(TextureTarget) {
    TextureState* texture = boundTexture();
    if (!texture) return Fault::NoTextureBound;
    const TextureImages::Level* base = texture->images.level(0);
    if (!base) return Fault::NoImage;
    const bool unfit = state_.profile == Profile::WebGl1 ? !hasPowerOfTwoSides(base->size)
                                                         : base->stored == PixelFormat::Srgb8;
    if (webGl_ && unfit) return Fault::NoMipmapsForImage;
    return addImage(*texture, {.function = GlFunction::GenerateMipmap});
}

Fault Model::deleteTextures(Name texture) {
    const std::optional<std::uint32_t> index = state_.find(Object::Texture, texture);
    if (!index) return Fault::None;
    std::ranges::replace(state_.units, TextureId{*index}, TextureId{});
    state_.textures[*index].deleted = true;
    state_.names.erase({Object::Texture, texture});
    return Fault::None;
}

}  // namespace glassbox
