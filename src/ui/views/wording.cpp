#include "ui/views/wording.h"

#include <fmt/format.h>

#include "pipeline/coverage.h"
#include "scene/text.h"

namespace glassbox::ui {
namespace {

std::string whyUndefined(const DrawAnalysis& draw, const Primitive& primitive) {
    for (int corner = 0; corner < draw.corners(); ++corner) {
        const Element& element = draw.assembly.elements[primitive.elements[corner]];
        if (element.kind == Element::Kind::MissingIndex) {
            return fmt::format("index {} is past the end", primitive.elements[corner]);
        }
        if (element.kind == Element::Kind::MissingVertex) {
            return fmt::format("vertex {} has no data", element.vertex);
        }
    }
    return "a position is not a finite number";
}

}  // namespace

std::string_view primitiveNoun(Mode mode) { return glassbox::primitiveNoun(cornersOf(mode)); }

std::string planeNames(unsigned outcode) {
    std::string names;
    for (const Named<ClipPlane>& plane : namesOf(ClipPlane{})) {
        if ((outcode >> static_cast<unsigned>(plane.value) & 1U) == 0) continue;
        if (!names.empty()) names += ", ";
        names += plane.name;
    }
    return names;
}

std::string reasonFor(const DrawAnalysis& draw, const Primitive& primitive) {
    const auto corners = clipCorners(draw, primitive);
    if (!corners) return whyUndefined(draw, primitive);
    unsigned beyondAny = 0, beyondAll = ~0U;
    bool behindTheEye = true;
    for (const glm::vec4& corner : std::span(*corners).first(draw.corners())) {
        beyondAny |= outcode(corner);
        beyondAll &= outcode(corner);
        behindTheEye &= corner.w <= 0;
    }
    switch (primitive.judgement.verdict) {
        case Verdict::Culled:
            return primitive.judgement.winding == draw.input.state.frontFace ? "a front face"
                                                                             : "a back face";
        case Verdict::Degenerate:
            return draw.corners() == 3 ? "it has no area" : "it has no length";
        case Verdict::Outside:
            if (behindTheEye) return "behind the eye: w is not above 0";
            return beyondAll != 0 ? "beyond " + planeNames(beyondAll) : "it misses the clip volume";
        default: return beyondAny != 0 ? "clipped at " + planeNames(beyondAny) : "";
    }
}

std::string_view whyNoVertices(const DrawAnalysis* draw) {
    if (!draw) return "No draw call is made.";
    if (!draw->input.program) {
        return "No linked program is in use, so no vertex is shaded.";
    }
    if (draw->assembly.refused) return "The draw call is refused, so no vertex is shaded.";
    if (!draw->assembly.elements.empty()) return {};
    const DrawRange& range = draw->input.range;
    return range.count > 0 && range.instances != 0 ? "The draw call is switched off."
                                                   : "The draw call asks for no vertices.";
}

std::string_view whyNotShaded(const Context& context, const DrawAnalysis* draw) {
    if (draw && context.viewing.view.calls && !isReached(*context.frame(), draw->item))
        return "The calls are stopped before this draw call, so no vertex is shaded yet.";
    return whyNoVertices(draw);
}

}  // namespace glassbox::ui
