#include "calls/call.h"

#include <fmt/format.h>

namespace glassbox {
namespace {

/// A GlslType as one number: each part is below this.
constexpr int kTypeRadix = 8;

}  // namespace

Call drawCall(const DrawRange& range) {
    using enum GlFunction;
    const std::int64_t instances = range.instances.value_or(0);
    if (!range.indexType) {
        return makeCall(range.instances ? DrawArraysInstanced : DrawArrays, range.mode, range.first,
                        range.count, instances);
    }
    const auto withIndices = [&](GlFunction function, auto... more) {
        return makeCall(function, range.mode, range.count, *range.indexType, range.indexOffset,
                        more...);
    };
    if (range.baseVertex == 0)
        return withIndices(range.instances ? DrawElementsInstanced : DrawElements, instances);
    return range.instances
               ? withIndices(DrawElementsInstancedBaseVertex, instances, range.baseVertex)
               : withIndices(DrawElementsBaseVertex, range.baseVertex);
}

DrawRange rangeOfDraw(const Call& call) {
    using enum GlFunction;
    const auto whole = [&](std::size_t index) { return call.argument<std::int64_t>(index); };
    DrawRange range{.mode = call.argument<Mode>(0)};
    if (call.is(DrawArrays) || call.is(DrawArraysInstanced)) {
        range.first = whole(1);
        range.count = whole(2);
        if (call.is(DrawArraysInstanced)) range.instances = whole(3);
        return range;
    }
    range.count = whole(1);
    range.indexType = call.argument<DataType>(2);
    range.indexOffset = whole(3);
    if (call.is(DrawElementsInstanced) || call.is(DrawElementsInstancedBaseVertex))
        range.instances = whole(4);
    if (call.is(DrawElementsBaseVertex)) range.baseVertex = whole(4);
    if (call.is(DrawElementsInstancedBaseVertex)) range.baseVertex = whole(5);
    return range;
}

Call pointerCall(std::int64_t location, const Layout& layout) {
    if (layout.integer)
        return makeCall(GlFunction::VertexAttribIPointer, location, layout.size, layout.type,
                        layout.stride, layout.offset);
    return makeCall(GlFunction::VertexAttribPointer, location, layout.size, layout.type,
                    layout.normalized, layout.stride, layout.offset);
}

Layout layoutOfPointer(const Call& call) {
    const bool integer = call.is(GlFunction::VertexAttribIPointer);
    const std::size_t stride = integer ? 3 : 4;
    return {call.argument<std::int64_t>(1),      call.argument<DataType>(2),
            !integer && call.argument<bool>(3),  integer,
            call.argument<std::int64_t>(stride), call.argument<std::int64_t>(stride + 1)};
}

UniformCall UniformCall::of(const Call& call) {
    const int type = call.argument<int>(4);
    return {call.argument<std::int64_t>(0),
            call.argument<std::int64_t>(1),
            call.argument<bool>(2),
            call.argument<std::size_t>(3),
            {static_cast<BaseType>(type / kTypeRadix / kTypeRadix), type / kTypeRadix % kTypeRadix,
             type % kTypeRadix},
            call.name(5)};
}

Call UniformCall::call() const {
    const int code =
        (static_cast<int>(type.base) * kTypeRadix + type.rows) * kTypeRadix + type.columns;
    return makeCall(GlFunction::Uniform, location, count, transpose, first, code, program);
}

std::string functionName(const Call& call) {
    if (!call.is(GlFunction::Uniform)) return std::string(infoOf(call.function).name);
    const UniformCall uniform = UniformCall::of(call);
    const GlslType type = uniform.type;
    if (type.columns > 1) return fmt::format("glUniformMatrix{}fv", glslName(type).substr(3));
    const char* suffix = type.base == BaseType::Float  ? "f"
                         : type.base == BaseType::Uint ? "ui"
                                                       : "i";
    return fmt::format("glUniform{}{}{}", type.rows, suffix, uniform.count != 1 ? "v" : "");
}

}  // namespace glassbox
