// Inputs that are fed, but with data that was meant for something else.

#include <algorithm>

#include "calls/fetch.h"
#include "diagnose/columns.h"
#include "diagnose/rules.h"

namespace glassbox::rules {
namespace {

/// Whether the first vertices' components all lie from 0 to 1.
bool looksLikeColours(const DrawEvidence& draw, std::size_t attribute) {
    Pointer pointer = draw.pointer(attribute);
    pointer.enabled = true;
    for (std::uint32_t vertex = 0; vertex < std::min<std::int64_t>(draw.verticesNeeded, 32);
         ++vertex) {
        const glm::dvec4 value = fetch(pointer, vertex).value_or(glm::dvec4(0));
        if (std::min({value.x, value.y, value.z}) < 0 ||
            std::max({value.x, value.y, value.z}) > 1) {
            return false;
        }
    }
    return pointer.layout.size >= 3 && draw.verticesNeeded >= 3;
}

bool areSwapped(const DrawEvidence& draw, const Feed& a, const Feed& b) {
    const Role dataA = roleOfData(draw, *a.attribute);
    const Role dataB = roleOfData(draw, *b.attribute);
    if (dataA != Role::Unknown && dataB != Role::Unknown) {
        return dataA != dataB && a.role == dataB && (b.role == dataA || b.role == Role::Unknown);
    }
    if (dataA == a.role || dataB == b.role) return false;
    if (a.role != Role::Unknown && a.role == dataB) return true;
    const Layout& layoutA = draw.mesh.attributes[*a.attribute].layout;
    const Layout& layoutB = draw.mesh.attributes[*b.attribute].layout;
    if (layoutA.size != layoutB.size && layoutA.size == b.input->type.rows &&
        layoutB.size == a.input->type.rows && layoutB.size < layoutA.size &&
        b.role != Role::Position) {
        return true;
    }
    // Colours are never negative, and positions seldom keep to one quarter of the picture.
    const auto second = fetch(draw.pointer(*b.attribute), 0);
    return a.role == Role::Position && b.role == Role::Colour &&
           pointerFault(layoutB, Profile::WebGl2) == Fault::None &&
           looksLikeColours(draw, *a.attribute) && second && std::min(second->x, second->y) < 0;
}

void reportSwap(const DrawEvidence& draw, const Feed& a, const Feed& b, Report& report) {
    const std::size_t first = *a.attribute;
    const std::size_t second = *b.attribute;
    const bool byLocation = draw.mesh.attributes[first].location.has_value();
    const bool oneBuffer = &draw.bufferOf(first) == &draw.bufferOf(second);
    const auto input = [&](const Feed& feed) {
        return byLocation
                   ? fmt::format("'{}' at location {}", feed.input->name, feed.input->location)
                   : fmt::format("'{}'", feed.input->name);
    };
    report
        .add("inputs-swapped",
             draw.attributeKey(first, byLocation ? "location" : (oneBuffer ? "offset" : "buffer")),
             fmt::format(
                 "The shader's {} receives {}, and its {} receives {}. The two are swapped.",
                 input(a), describeSource(draw, first), input(b), describeSource(draw, second)))
        .offer(Fix{byLocation ? "Swap the two locations" : "Swap the two pointers",
                   [name = draw.mesh.name, first, second](Scene& scene) {
                       Mesh* mesh = findByName(scene.meshes, name);
                       if (!mesh) return;
                       std::swap(mesh->attributes.at(first).name, mesh->attributes.at(second).name);
                       std::swap(mesh->attributes[first].location,
                                 mesh->attributes[second].location);
                   }});
}

void checkSwaps(const DrawEvidence& draw, Report& report) {
    for (const Feed& a : draw.feeds) {
        for (const Feed& b : draw.feeds) {
            if (&a == &b || !a.attribute || !b.attribute || !areSwapped(draw, a, b)) continue;
            reportSwap(draw, a, b, report);
            return;
        }
    }
}

Role roleOfBuffer(const Buffer& buffer) {
    const std::vector<ColumnGroup> groups = groupColumns(buffer);
    return groups.empty() || !groups[0].recognised ? roleOfName(buffer.name) : groups[0].role;
}

/// A pointer takes the buffer that is bound, so a forgotten bind gives two inputs the same one.
void checkBoundBuffer(const DrawEvidence& draw, const Buffer& unread, Report& report) {
    const Role role = roleOfBuffer(unread);
    for (const Feed& feed : draw.feeds) {
        if (!feed.attribute) continue;
        const Attribute& attribute = draw.mesh.attributes[*feed.attribute];
        const Buffer& buffer = draw.bufferOf(*feed.attribute);
        const Role data = roleOfData(draw, *feed.attribute);
        const auto twin = std::ranges::find_if(draw.mesh.attributes, [&](const Attribute& other) {
            return &other != &attribute && other.buffer == buffer.name &&
                   other.layout.offset == attribute.layout.offset;
        });
        const bool hasTwin = twin != draw.mesh.attributes.end();
        const bool byRole = role != Role::Unknown && role == feed.role && data != role &&
                            (hasTwin || data != Role::Unknown);
        // Without names to go by, the buffers are taken to be listed in the attributes' order.
        const bool byOrder = role == Role::Unknown && hasTwin && !isInteger(unread.typeOf(0)) &&
                             (&*twin < &attribute) == (&buffer < &unread);
        if (!byRole && !byOrder) continue;
        const Field field = draw.attributeKey(*feed.attribute, "buffer");
        report
            .add("wrong-buffer", field,
                 fmt::format(
                     "'{}' receives {}, while nothing reads '{}'. A pointer takes whichever buffer "
                     "is bound when it is set.",
                     feed.input->name, describeSource(draw, *feed.attribute), unread.name))
            .offer(setField(fmt::format("Read it from '{}'", unread.name), field, unread.name));
        return;
    }
}

/// A forgotten bind makes a second object a copy of the first, and leaves its own data unread.
void checkRepeatedShape(const DrawEvidence& draw, Report& report) {
    constexpr std::ptrdiff_t kMaxDrawsCompared = 12;
    const std::span<const DrawAnalysis> earlier(draw.all.analysis.draws.data(), &draw.analysis);
    if (draw.scene.crowd || !draw.position() || std::ssize(earlier) > kMaxDrawsCompared) return;
    const auto twin = std::ranges::find_if(earlier, [&](const DrawAnalysis& other) {
        return other.draw.range == draw.range && other.shaded.clip == draw.analysis.shaded.clip;
    });
    if (twin == earlier.end() || draw.analysis.counts[Verdict::Drawn] == 0) return;
    const std::string repeats =
        fmt::format("Draw {} lands exactly on draw {}", draw.index, twin->drawIndex);
    if (twin->draw.mesh == draw.mesh.name) {
        const std::vector<PartUses::MeshUse>& uses = draw.all.uses.ofMesh;
        const auto idle = draw.scene.meshes.begin() +
                          (std::ranges::find(uses, 0U, &PartUses::MeshUse::draws) - uses.begin());
        if (idle == draw.scene.meshes.end()) return;
        report
            .add("wrong-mesh", draw.field("mesh"),
                 fmt::format(
                     "{}, while nothing draws '{}'. A draw takes whichever vertex array is bound.",
                     repeats, idle->name))
            .offer(setField(fmt::format("Draw '{}'", idle->name), draw.field("mesh"), idle->name));
        return;
    }
    const auto& idleBuffers = draw.all.uses.unreadBuffers;
    const auto found = std::ranges::find_if(
        idleBuffers, [](const Buffer* buffer) { return !isInteger(buffer->typeOf(0)); });
    if (found == idleBuffers.end()) return;
    const Buffer* unread = *found;
    const Field field = draw.attributeKey(*draw.position()->attribute, "buffer");
    report
        .add("wrong-buffer", field,
             fmt::format("{}, while nothing reads '{}'. A pointer takes whichever buffer is bound "
                         "when it is set.",
                         repeats, unread->name))
        .offer(setField(fmt::format("Read it from '{}'", unread->name), field, unread->name));
}

}  // namespace

void checkSources(const DrawEvidence& draw, Report& report) {
    checkSwaps(draw, report);
    checkRepeatedShape(draw, report);
    for (const Buffer* unread : draw.all.uses.unreadBuffers) {
        const Buffer& buffer = *unread;
        checkBoundBuffer(draw, buffer, report);
        const std::string& indices = draw.mesh.indexBuffer;
        if (isInteger(buffer.typeOf(0)) &&
            std::ranges::count(draw.mesh.attributes, indices, &Attribute::buffer) > 0) {
            const Field field = meshField(draw.mesh.name, "index_buffer");
            report
                .add("wrong-buffer", field,
                     fmt::format("The indices are read from '{}', which holds the vertices, while "
                                 "nothing reads '{}'.",
                                 indices, buffer.name))
                .offer(setField(fmt::format("Use '{}' as the index buffer", buffer.name), field,
                                buffer.name));
        }
    }
}

}  // namespace glassbox::rules
