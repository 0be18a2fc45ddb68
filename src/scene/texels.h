#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "scene/buffer.h"

namespace glassbox {

using Rgba = std::array<std::uint8_t, 4>;

/// A texture's pixels as the RGBA8 bytes that GL receives. Copies share them.
class Texels {
public:
    Texels(std::initializer_list<Rgba> texels) : Texels(std::span(texels)) {}
    explicit Texels(std::span<const Rgba> texels);
    /// Four bytes for each texel.
    explicit Texels(Bytes bytes);

    const Bytes& bytes() const { return bytes_; }

    std::size_t size() const { return bytes_->size() / sizeof(Rgba); }
    const Rgba* data() const { return reinterpret_cast<const Rgba*>(bytes_->data()); }
    const Rgba* begin() const { return data(); }
    const Rgba* end() const { return data() + size(); }
    const Rgba& operator[](std::size_t index) const { return data()[index]; }

    /// Copies the bytes, so that whoever shares them keeps the old colour.
    void set(std::size_t index, Rgba colour);

    bool operator==(const Texels& other) const;

private:
    Bytes bytes_;
};

}  // namespace glassbox
