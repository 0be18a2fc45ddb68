#include "calls/linked_program.h"

#include <algorithm>

#include <fmt/format.h>

#include "calls/scalar.h"

namespace glassbox {
namespace {

constexpr std::size_t kComponentBytes = 4;

Scalar scalarInBlock(BaseType base) {
    if (base == BaseType::Float) return Scalar::F32;
    return base == BaseType::Int ? Scalar::I32 : Scalar::U32;
}

std::size_t offsetInMember(const Variable& uniform, std::size_t index) {
    const BlockMember& member = *uniform.member;
    const auto components = static_cast<std::size_t>(uniform.type.components());
    std::size_t column = index % components / uniform.type.rows, row = index % uniform.type.rows;
    if (member.rowMajor && uniform.type.columns > 1) std::swap(column, row);
    return index / components * member.arrayStride + column * member.matrixStride +
           row * kComponentBytes;
}

}  // namespace

Numbers readMember(const Variable& uniform, std::span<const std::byte> block) {
    Numbers values(uniform.components());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t at = uniform.member->offset + offsetInMember(uniform, i);
        if (at + kComponentBytes <= block.size())
            values[i] = loadScalar(scalarInBlock(uniform.type.base), &block[at]);
    }
    return values;
}

std::vector<std::byte> packMember(const Variable& uniform, std::span<const double> values) {
    std::vector<std::byte> bytes(offsetInMember(uniform, values.size() - 1) + kComponentBytes);
    for (std::size_t i = 0; i < values.size(); ++i)
        storeScalar(scalarInBlock(uniform.type.base), values[i],
                    &bytes[offsetInMember(uniform, i)]);
    return bytes;
}

std::optional<UniformElement> LinkedProgram::uniformAt(std::int64_t location) const {
    for (std::size_t i = 0; i < uniforms.size() && location >= 0; ++i) {
        if (uniforms[i].location == location) return UniformElement{i, 0};
        const std::vector<int>& elements = uniforms[i].elementLocations;
        const auto element = std::ranges::find(elements, location);
        if (element != elements.end())
            return UniformElement{i, static_cast<std::size_t>(element - elements.begin())};
    }
    return std::nullopt;
}

std::string glslName(GlslType type) {
    if (type.isSampler()) return type.base == BaseType::Sampler2D ? "sampler2D" : "sampler";
    if (type.columns > 1) {
        return type.columns == type.rows ? fmt::format("mat{}", type.rows)
                                         : fmt::format("mat{}x{}", type.columns, type.rows);
    }
    constexpr const char* kScalars[] = {"float", "int", "uint", "bool"};
    constexpr const char* kVectors[] = {"vec", "ivec", "uvec", "bvec"};
    const auto base = static_cast<std::size_t>(type.base);
    return type.rows == 1 ? kScalars[base] : fmt::format("{}{}", kVectors[base], type.rows);
}

}  // namespace glassbox
