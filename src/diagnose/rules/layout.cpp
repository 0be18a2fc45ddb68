// The arguments of glVertexAttribPointer against the data that they describe.

#include <algorithm>
#include <utility>

#include "calls/fetch.h"
#include "diagnose/columns.h"
#include "diagnose/layout_fit.h"
#include "diagnose/rows.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"

namespace glassbox::rules {
namespace {

/// One fix for all the pointers into a buffer, since they are seldom wrong alone.
Fix layoutFix(const DrawEvidence& draw, const Readers& given, const Readers& meant) {
    std::vector<std::string> changes;
    const auto note = [&](std::string_view key, const auto& from, const auto& to) {
        std::string change = fmt::format("{} to {}", key, to);
        if (from != to && std::ranges::count(changes, change) == 0) changes.push_back(change);
    };
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Layout& from = given[i].layout;
        const Layout& to = meant[i].layout;
        note("type", nameOf(from.type), nameOf(to.type));
        note("size", from.size, to.size);
        note("stride", from.stride, to.stride);
        note("offset", from.offset, to.offset);
    }
    std::string label = "Set";
    for (std::size_t i = 0; i < changes.size(); ++i) {
        label += i == 0 ? " " : (i + 1 == changes.size() ? " and " : ", ");
        label += changes[i];
    }
    return {label, [name = draw.mesh.name, meant](Scene& scene) {
                Mesh* mesh = findByName(scene.meshes, name);
                if (!mesh) return;
                for (const Reader& reader : meant) {
                    Layout& layout = mesh->attributes.at(reader.attribute).layout;
                    const bool becomesBytes = reader.layout.type != layout.type &&
                                              reader.layout.type == DataType::UnsignedByte;
                    layout = reader.layout;
                    layout.normalized |= becomesBytes && reader.role == Role::Colour;
                }
            }};
}

/// Says how one pointer differs from what was meant.
class Difference {
public:
    Difference(const DrawEvidence& draw, const Reader& given, const Reader& meant, Report& report)
        : draw_(draw),
          attribute_(given.attribute),
          buffer_(draw.bufferOf(attribute_)),
          name_(draw.feedOf(attribute_)->input->name),
          is_(given.layout),
          ought_(meant.layout),
          unit_(static_cast<std::int64_t>(sizeOf(ought_.type))),
          report_(report) {}

    void explain(const Fix& fix) {
        if (is_.type == DataType::Float && ought_.type == DataType::Double &&
            buffer_.types().size() == 1) {
            type()
                .offer(setField("Store the numbers as f32", bufferField(buffer_.name, "type"),
                                std::string("f32")))
                .offer(fix);
        } else if (is_.type != ought_.type) {
            type().offer(fix);
        }
        if (is_.size != ought_.size) size().offer(fix);
        if (is_.stride != ought_.stride) stride().offer(fix);
        if (is_.offset != ought_.offset) offset().offer(fix);
    }

private:
    Field key(std::string_view name) const { return draw_.attributeKey(attribute_, name); }

    /// " (x y z)", or nothing for a buffer without columns.
    std::string named(std::int64_t byte, std::int64_t count) const {
        return buffer_.columns.empty() ? "" : " (" + columnsAt(buffer_, byte, count) + ")";
    }

    Suspicion& type() {
        std::string effect;
        const Pointer pointer{.enabled = true, .layout = is_, .bytes = buffer_.bytes()};
        if (const auto value = fetch(pointer, 0)) {
            effect =
                fmt::format(", so vertex 0 gets {}", tuple(*value, static_cast<int>(is_.size)));
        }
        return report_.add(
            "type-mismatch", key("type"),
            fmt::format("The buffer '{}' holds {} values, but the pointer of '{}' "
                        "says {}. GL does not convert: it takes the same bytes to be "
                        "that type{}.",
                        buffer_.name, nameOf(scalarOf(ought_.type)), name_, nameOf(is_.type),
                        effect));
    }

    Suspicion& size() {
        std::string_view effect = "Each vertex takes numbers that belong to something else.";
        if (is_.size < ought_.size) {
            effect = is_.stride == 0 ? "What one vertex leaves over becomes the start of the next."
                                     : "The rest never reach the shader.";
        }
        if (is_.size < 1 || is_.size > 4) {
            effect = "Size counts one vertex's components, 1 to 4, so GL refuses the call.";
        }
        return report_.add("size-mismatch", key("size"),
                           fmt::format("'{}' has size {}, but the buffer holds {} for it in each "
                                       "vertex{}. {}",
                                       name_, is_.size, counted(ought_.size, "number"),
                                       named(ought_.offset, ought_.size), effect));
    }

    Suspicion& stride() {
        const std::int64_t apart = effectiveStride(ought_);
        if (is_.stride > 0 && is_.stride == apart / unit_ && unit_ > 1) {
            return report_.add(
                "stride-in-components", key("stride"),
                fmt::format(
                    "The stride of '{0}' is {1}, which counts numbers, but GL counts bytes. "
                    "A vertex of {1} numbers takes {1} * {2} = {3} bytes.",
                    name_, is_.stride, unit_, apart));
        }
        std::string said =
            fmt::format("The stride of '{}' is {}", name_, counted(is_.stride, "byte"));
        std::string effect = "GL refuses a stride like that.";
        if (!isRefused(is_)) {
            if (is_.stride == 0) {
                said = fmt::format("Stride 0 tells GL that '{}' is tightly packed, {} bytes apart",
                                   name_, elementBytes(is_));
            }
            effect = fmt::format("Vertex 1 is read from byte {} instead of {}.",
                                 bytesRead(is_, 1).begin, bytesRead(is_, 0).begin + apart);
        }
        return report_.add("stride-mismatch", key("stride"),
                           fmt::format("{}, but the vertices in '{}' start {} bytes apart. {}",
                                       said, buffer_.name, apart, effect));
    }

    Suspicion& offset() {
        if (is_.offset > 0 && is_.offset == ought_.offset / unit_ && unit_ > 1) {
            return report_.add(
                "offset-in-components", key("offset"),
                fmt::format(
                    "The offset of '{0}' is {1}, which counts numbers, but GL counts bytes. "
                    "Its data{4} starts at byte {1} * {2} = {3}.",
                    name_, is_.offset, unit_, ought_.offset, named(ought_.offset, ought_.size)));
        }
        std::string effect;
        const auto byte = static_cast<std::size_t>(is_.offset);
        if (is_.offset < 0 || byte >= buffer_.bytes()->size()) {
            effect =
                fmt::format(" That is outside the buffer's {} bytes.", buffer_.bytes()->size());
        } else if (buffer_.offsetOf(buffer_.indexAt(byte)) != byte) {
            effect = " It starts in the middle of a number.";
        } else if (!buffer_.columns.empty()) {
            effect =
                fmt::format(" Vertex 0 gets {} of row {}.",
                            columnsAt(buffer_, is_.offset, ought_.size), byte / buffer_.rowBytes());
        }
        return report_.add(
            "offset-mismatch", key("offset"),
            fmt::format("The offset of '{}' is {}, but its data{} starts at byte {}.{}", name_,
                        is_.offset, named(ought_.offset, ought_.size), ought_.offset, effect));
    }

    const DrawEvidence& draw_;
    std::size_t attribute_;
    const Buffer& buffer_;
    const std::string& name_;
    Layout is_, ought_;
    std::int64_t unit_;
    Report& report_;
};

/// For a pointer that fits its data as well as any does.
void checkAccepted(const DrawEvidence& draw, const Reader& reader, Report& report) {
    const Layout& layout = reader.layout;
    const std::string label = labelOf(draw.mesh.attributes[reader.attribute]);
    const auto key = [&](std::string_view name) {
        return draw.attributeKey(reader.attribute, name);
    };
    if (const Fault fault = pointerFault(layout, Profile::Desktop); fault != Fault::None) {
        const bool isSize = fault == Fault::PointerSize;
        report
            .add("pointer-refused", key(isSize ? "size" : "stride"),
                 fmt::format("GL refuses the pointer of {}: {}.", label,
                             isSize ? fmt::format("its size is {}, not 1 to 4", layout.size)
                                    : fmt::format("its stride is {}", layout.stride)))
            .offer(isSize ? setNumber(key("size"), 3) : setNumber(key("stride"), 0));
        return;
    }
    const Fault fault = pointerFault(layout, Profile::WebGl2);
    if (fault == Fault::None || reader.components == 0) return;
    const bool inWebGl = isWebGl(draw.all.view.profile);
    if (fault == Fault::PointerType && !inWebGl) {
        report.add(
            "desktop-only-type", key("type"),
            fmt::format(
                "{} is read as DOUBLE, which desktop GL converts to float. WebGL has no such type.",
                label));
        return;
    }
    const bool isStride = fault == Fault::StrideTooLarge ||
                          (fault == Fault::PointerMisaligned &&
                           !isAligned({.type = layout.type, .stride = layout.stride}));
    const std::string_view argument = fault == Fault::PointerType ? "type"
                                      : isStride                  ? "stride"
                                                                  : "offset";
    std::string why = fmt::format("its {}, {}, is not a multiple of the type's {} bytes", argument,
                                  isStride ? layout.stride : layout.offset, sizeOf(layout.type));
    if (fault == Fault::StrideTooLarge)
        why = fmt::format("its stride, {}, is above 255", layout.stride);
    if (fault == Fault::PointerOffset) why = fmt::format("its offset is {}", layout.offset);
    if (fault == Fault::PointerType) why = "it has no type DOUBLE";
    const std::string_view onDesktop = fault == Fault::StrideTooLarge
                                           ? " Desktop GL takes it, and so does this picture."
                                           : " On the desktop the result is undefined. This "
                                             "picture reads the bytes as told, as most drivers do.";
    report.add("webgl-refuses", key(argument),
               fmt::format("WebGL refuses the pointer of {}: {}.{}", label, why,
                           inWebGl ? "" : onDesktop));
}

/// Pointers that agree on a row which the data does not fill a whole number of times.
bool checkIncomplete(const Buffer& buffer, const Readers& readers, std::int64_t needed,
                     Report& report) {
    const Layout& first = readers[0].layout;
    const bool agree = std::ranges::all_of(readers, [&](const Reader& reader) {
        const Layout& layout = reader.layout;
        return !isRefused(layout) && effectiveStride(layout) == effectiveStride(first) &&
               layout.offset >= 0 &&
               layout.offset + elementBytes(layout) <= effectiveStride(first) &&
               scalarOf(layout.type) == buffer.typeOf(buffer.indexAt(layout.offset));
    });
    if (!agree || (namedRowBytes(buffer) > 0 && namedRowBytes(buffer) != effectiveStride(first)))
        return false;
    const auto stride = static_cast<std::size_t>(effectiveStride(first));
    const auto row = static_cast<std::int64_t>(buffer.indexAt(stride));
    const std::int64_t excess = static_cast<std::int64_t>(buffer.size()) - needed * row;
    if (buffer.offsetOf(row) != stride || excess == 0 || excess <= -row || excess > 1) return false;
    // A length that another stride would fit exactly is more likely that stride's.
    if (namedRowBytes(buffer) == 0 && buffer.size() % needed == 0) return false;

    const std::optional<std::size_t> slipped = slippedRow(buffer, row, excess);
    const bool runsOut = std::ranges::any_of(readers, [&](const Reader& reader) {
        return verticesInside(reader.layout, buffer.bytes()->size()) < needed;
    });
    const bool atTheEnd = !slipped || std::cmp_equal(*slipped + 1, needed);
    // The last row may lack what no pointer reads.
    if (!runsOut && atTheEnd && excess < 0) return false;
    report
        .add("data-incomplete",
             bufferField(buffer.name, atTheEnd ? "data" : fmt::format("data.{}", *slipped * row)),
             fmt::format(
                 "'{}' holds {} numbers, but {} of {} each need {}, so {} {}{}. {}", buffer.name,
                 buffer.size(), counted(needed, "vertex"), row, needed * row, std::abs(excess),
                 std::abs(excess) == 1 ? "is" : "are", excess < 0 ? " missing" : " too many",
                 excess == -1
                     ? "A missing comma before a minus sign does that: 0.5 -0.5 is one number."
                     : "From such a slip on, every number is in the wrong column."))
        .message += slipped ? fmt::format(" Look near vertex {}.", *slipped) : "";
    return true;
}

/// GL has no type for 64-bit integers, so no pointer can be made to fit them.
bool checkUnreadable(const Buffer& buffer, const Reader& reader, Report& report) {
    if (buffer.types().size() > 1 || buffer.typeOf(0) != Scalar::U64) return false;
    const Field field = bufferField(buffer.name, "type");
    const std::string read(nameOf(scalarOf(reader.layout.type)));
    report
        .add("type-mismatch", field,
             fmt::format("The buffer '{}' holds u64 values, which no pointer can read. GL does not "
                         "convert: it takes the same bytes to be {}.",
                         buffer.name, nameOf(reader.layout.type)))
        .offer(setField("Store the numbers as " + read, field, read));
    return true;
}

/// Vertices that the mesh's draws ask for between them.
std::int64_t verticesOfMesh(const DrawEvidence& draw) {
    const std::int64_t needed = std::min<std::int64_t>(draw.verticesNeeded, kMaxFileBytes);
    return draw.range.indexType ? needed : std::max(needed, draw.meshUse().arrayVertices);
}

}  // namespace

void checkLayout(const DrawEvidence& draw, Report& report) {
    // Not by w, which a wrong pointer can change too.
    const bool inPerspective = std::ranges::any_of(
        matricesOf(draw), [](const MatrixUniform& matrix) { return !isAffine(matrix.value); });
    std::map<std::string_view, Readers> byBuffer;
    for (std::size_t i = 0; i < draw.mesh.attributes.size(); ++i) {
        const Attribute& attribute = draw.mesh.attributes[i];
        if (isGivenConstant(attribute)) continue;
        const Feed* feed = draw.feedOf(i);
        Reader reader{i, attribute.layout, feed ? feed->role : roleOfName(attribute.name),
                      feed ? feed->input->type.rows : 0, inPerspective};
        reader.layout.integer &= isInteger(reader.layout.type);  // The inputs' rules report that.
        byBuffer[attribute.buffer].push_back(reader);
    }
    for (const auto& [name, given] : byBuffer) {
        const Attribute& first = draw.mesh.attributes[given[0].attribute];
        const std::int64_t needed =
            first.divisor > 0 ? draw.instanceRows(first) : verticesOfMesh(draw);
        const Buffer& buffer = draw.bufferOf(given[0].attribute);
        if (checkUnreadable(buffer, given[0], report)) continue;
        if (needed > 0 && checkIncomplete(buffer, given, needed, report)) continue;
        const Readers meant = fitLayout(buffer, given, needed);
        for (std::size_t i = 0; i < given.size(); ++i) {
            if (given[i].layout != meant[i].layout && given[i].components > 0 &&
                !isRefused(meant[i].layout)) {
                Difference(draw, given[i], meant[i], report).explain(layoutFix(draw, given, meant));
            } else {
                checkAccepted(draw, given[i], report);
            }
        }
    }
}

}  // namespace glassbox::rules
