#include "scene/texels.h"

#include <cassert>
#include <utility>

namespace glassbox {

Texels::Texels(std::span<const Rgba> texels) {
    const std::span<const std::byte> bytes = std::as_bytes(texels);
    bytes_ = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
}

Texels::Texels(Bytes bytes) : bytes_(std::move(bytes)) {
    assert(bytes_ && bytes_->size() % sizeof(Rgba) == 0);
}

void Texels::set(std::size_t index, Rgba colour) {
    std::vector<Rgba> texels(begin(), end());
    texels.at(index) = colour;
    *this = Texels(texels);
}

bool Texels::operator==(const Texels& other) const {
    return bytes_ == other.bytes_ || *bytes_ == *other.bytes_;
}

}  // namespace glassbox
