#include "format/binary_form.h"

#include <fmt/format.h>

#include "calls/limits.h"
#include "format/base64.h"

namespace glassbox {
namespace {

/// 4,096 floats, or 64 by 64 texels.
constexpr std::size_t kMostReadableBytes = std::size_t{16} << 10U;

/// `readableKey` holds the same thing in the readable form, so a table may not have both.
std::vector<std::byte> decodeBytes(TableReader& table, std::string_view readableKey) {
    const toml::node& node = *table.find(kBytesKey);
    if (table.table().contains(readableKey))
        refuse(node, fmt::format(R"(Give either "{}" or "{}".)", readableKey, kBytesKey));
    const auto* text = node.as_string();
    const std::optional<std::string> decoded = text ? fromPureBase64(text->get()) : std::nullopt;
    if (!decoded) refuse(node, "bytes: Expected base64, which has only A-Z, a-z, 0-9, + and /.");
    const std::span<const std::byte> bytes = std::as_bytes(std::span(*decoded));
    return {bytes.begin(), bytes.end()};
}

int readSide(TableReader& table, std::string_view key) {
    const toml::node* node = table.find(key);
    if (!node) refuse(table.table(), fmt::format(R"(A texture with "bytes" needs "{}".)", key));
    const auto side = valueAs<std::int64_t>(*node, key);
    if (side < 1 || side > kMaxTextureSide)
        refuse(*node,
               fmt::format("{}: A texture has 1 to {} pixels a side.", key, kMaxTextureSide));
    return static_cast<int>(side);
}

}  // namespace

bool takesBinaryForm(const Bytes& bytes) { return bytes->size() > kMostReadableBytes; }

std::string tomlBytes(const Bytes& bytes) {
    constexpr std::size_t kDigitsPerLine = 96;
    const std::string digits =
        toBase64({reinterpret_cast<const char*>(bytes->data()), bytes->size()}, kBase64);
    std::string text = "'''\n";
    for (std::size_t at = 0; at < digits.size(); at += kDigitsPerLine)
        text.append(digits, at, kDigitsPerLine).push_back('\n');
    return text += "'''";
}

void readBinaryForm(TableReader& table, Buffer& buffer) {
    const std::vector<std::byte> bytes = decodeBytes(table, "data");
    std::vector<double> values(buffer.indexAt(bytes.size()));
    if (buffer.offsetOf(values.size()) != bytes.size()) {
        refuse(*table.find(kBytesKey),
               fmt::format("bytes: These {} bytes end in the middle of a number of type {}.",
                           bytes.size(), nameOf(buffer.typeOf(values.size()))));
    }
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = loadScalar(buffer.typeOf(i), &bytes[buffer.offsetOf(i)]);
    buffer.assign(values);
}

void readBinaryForm(TableReader& table, Texture& texture) {
    std::vector<std::byte> bytes = decodeBytes(table, "pixels");
    texture.width = readSide(table, "width");
    texture.height = readSide(table, "height");
    const std::size_t wanted = sizeof(Rgba) * texture.width * texture.height;
    if (bytes.size() != wanted) {
        refuse(*table.find(kBytesKey),
               fmt::format("bytes: {} by {} pixels take {} bytes, and there are {}.", texture.width,
                           texture.height, wanted, bytes.size()));
    }
    texture.pixels = Texels(std::make_shared<const std::vector<std::byte>>(std::move(bytes)));
}

}  // namespace glassbox
