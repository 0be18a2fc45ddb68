// Where the positions that leave the vertex shader lie.

#include <algorithm>
#include <cmath>

#include "diagnose/geometry.h"
#include "diagnose/pictures.h"
#include "diagnose/placing_fixes.h"
#include "diagnose/rules.h"
#include "diagnose/transforms.h"
#include "diagnose/whole_view.h"

namespace glassbox::rules {
namespace {

constexpr unsigned kDepthPlanes = 0x30;  // Of an outcode.

void reportZeroW(const DrawEvidence& draw, Report& report) {
    Suspicion& suspicion = report.add(
        "w-zero", placingField(draw),
        fmt::format("Every position has w = 0, such as {}. GL divides x, y and z by w, so a point "
                    "needs w = 1; 0 makes it a direction.",
                    tuple(draw.analysis.shaded.clip.front())));
    offerData(suspicion, draw, "Set w to 1 in the data",
              [](double value, int i) { return i == 3 ? 1 : value; });
}

void reportDepth(const DrawEvidence& draw, const Bounds& bounds, bool behind, Report& report) {
    const bool perspective = draw.hasPerspective();
    const bool tooNear = planeDistance(draw.analysis.shaded.clip.front(), ClipPlane::Near) < 0;
    std::string message;
    if (behind) {
        message = fmt::format(
            "Everything is {} the camera: w is {}, and must be above 0. A camera looks along "
            "negative z.",
            bounds.lowest.w == 0 ? "level with" : "behind",
            extent(bounds.lowest.w, bounds.highest.w));
    } else if (perspective) {
        message =
            fmt::format("Everything is {}, at a distance of {} from the camera, so it is clipped.",
                        tooNear ? "nearer than the near plane" : "beyond the far plane",
                        extent(bounds.lowest.w, bounds.highest.w));
    } else {
        std::string z = extent(bounds.lowest.z, bounds.highest.z);
        // Rounded, a near miss would read as a number that is drawn.
        if (z == "-1" || z == "1") z = fmt::format("{:.8g}", bounds.lowest.z);
        message = fmt::format("z comes out as {}, {} plane. Only z from -1 to 1 is drawn.", z,
                              tooNear ? "in front of the near" : "beyond the far");
        if (isProjected(draw))
            message += " An orthographic box keeps what lies from z = -near to z = -far.";
    }
    Suspicion& suspicion =
        report.add(behind ? KindId("behind-camera") : KindId("outside-depth-range"),
                   placingField(draw), message);
    const std::optional<Bounds> data = dataBounds(draw);
    const bool dataIsOff = data && (data->lowest.z > 0 || data->highest.z < 0);
    if (behind && dataIsOff)
        offerData(suspicion, draw, "Negate z",
                  [](double value, int i) { return i == 2 ? -value : value; });
    offerTranslations(suspicion, draw, true);
    if (!data) return;
    const double shift = (perspective ? -3 : 0) - (data->lowest.z + data->highest.z) / 2;
    offerData(suspicion, draw, fmt::format("Move the vertices by {} in z", number(shift)),
              [=](double value, int i) { return i == 2 ? value + shift : value; });
}

void reportBeside(const DrawEvidence& draw, const Bounds& bounds, KindId id, Report& report) {
    const std::string where =
        fmt::format("x is {} and y is {}", extent(bounds.lowest.x, bounds.highest.x),
                    extent(bounds.lowest.y, bounds.highest.y));
    const bool likePixels = bounds.lowest.x >= 0 && bounds.lowest.y >= 0 && bounds.highest.x > 16;
    Suspicion& suspicion = report.add(
        id, placingField(draw),
        draw.hasPerspective()
            ? fmt::format("The shape is outside the camera's view: {}, and both must lie within w, "
                          "which is {}.",
                          where, extent(bounds.lowest.w, bounds.highest.w))
            : fmt::format(
                  "{} outside the picture, which shows only -1 to 1: {}.{}",
                  draw.isLost() ? "The shape is" : "Nearly all of the shape is", where,
                  likePixels ? " Pixel coordinates need a projection to map them there." : ""));
    offerTranslations(suspicion, draw, false);
    offerFit(suspicion, draw);
}

/// The earliest place where the shape has no extent: its indices, its data, or else a matrix.
Field flatteningField(const DrawEvidence& draw) {
    const auto repeatsAVertex = [&](const Primitive& primitive) {
        const auto [a, b, c] = primitive.vertices;
        return a == b || (draw.analysis.corners() == 3 && (a == c || b == c));
    };
    if (draw.range.indexType && draw.indexBuffer() &&
        std::ranges::all_of(draw.analysis.primitives, repeatsAVertex)) {
        return bufferField(draw.indexBuffer()->name, "data");
    }
    const std::optional<Bounds> data = dataBounds(draw);
    const std::vector<Triangle> triangles = trianglesOf(draw);
    const bool isFlatAlready =
        (data && data->lowest == data->highest) ||
        (!triangles.empty() && std::ranges::none_of(triangles, &Triangle::hasArea));
    return isFlatAlready ? bufferField(draw.bufferOf(*draw.position()->attribute).name, "data")
                         : placingField(draw);
}

void reportDegenerate(const DrawEvidence& draw, const Bounds& bounds, Report& report) {
    const bool oneX = bounds.lowest.x == bounds.highest.x;
    const bool oneY = bounds.lowest.y == bounds.highest.y;
    if (oneX && oneY) {
        report.add(
            "all-degenerate", flatteningField(draw),
            fmt::format("Every vertex lands on the same point, {}, so nothing has any extent.",
                        tuple(bounds.lowest, 2)));
        return;
    }
    const DrawAnalysis& analysis = draw.analysis;
    const Primitive& first =
        *std::ranges::find(analysis.primitives, Verdict::Degenerate,
                           [](const Primitive& p) { return p.judgement.verdict; });
    std::string why = "the corners lie on one line in the picture";
    for (int i = 0; i < analysis.corners(); ++i) {
        const auto [a, b] =
            std::minmax(first.vertices[i], first.vertices[(i + 1) % analysis.corners()]);
        if (*analysis.clipOf(a) != *analysis.clipOf(b)) continue;
        why = a == b ? fmt::format("vertex {} is used twice in one", a)
                     : fmt::format("vertices {} and {} are both at {}", a, b,
                                   tuple(*analysis.clipOf(a), 2));
    }
    if (oneX || oneY) {
        why = fmt::format(
            "every {} is {}{}", oneX ? "x" : "y", number(bounds.lowest[oneX ? 0 : 1]),
            bounds.lowest.z == bounds.highest.z
                ? ""
                : ", so the shape is seen edge-on. The picture shows x and y; z is depth");
    }
    report.add("all-degenerate", flatteningField(draw),
               fmt::format("No {} covers anything: {}.", primitiveNoun(analysis.corners()), why));
}

void reportLost(const DrawEvidence& draw, const Bounds& bounds, Report& report) {
    const std::vector<glm::vec4>& clip = draw.analysis.shaded.clip;
    unsigned beyondAll = 0xFF;
    for (const glm::vec4& position : clip) beyondAll &= outcode(position);
    const VerdictCounts& counts = draw.analysis.counts;
    const bool projected = std::ranges::any_of(
        matricesOf(draw), [](const MatrixUniform& m) { return m.value[2][3] != 0; });
    if (bounds.lowest.w == 0 && bounds.highest.w == 0 && !projected &&
        bounds.lowest != bounds.highest) {
        if (!report.hasProblem(Phase::Transform, Phase::Transform)) reportZeroW(draw, report);
    } else if (counts[Verdict::Outside] == 0 && counts[Verdict::Degenerate] > 0) {
        reportDegenerate(draw, bounds, report);
    } else if (bounds.highest.w <= 0) {
        reportDepth(draw, bounds, true, report);
    } else if ((beyondAll & kDepthPlanes) != 0) {
        reportDepth(draw, bounds, false, report);
    } else if (counts[Verdict::Outside] > 0) {
        reportBeside(draw, bounds, "outside-clip-volume", report);
    }
}

void reportLeftOut(const DrawEvidence& draw, Report& report) {
    unsigned beyondAll = 0xFF;
    for (const glm::vec4& position : draw.analysis.shaded.clip) beyondAll &= outcode(position);
    std::string where = "outside the view";
    for (const Named<ClipPlane>& plane : namesOf(ClipPlane{})) {
        if ((beyondAll >> static_cast<unsigned>(plane.value) & 1U) != 0)
            where = fmt::format("beyond the {} plane of the view", plane.name);
    }
    if (clipBounds(draw.analysis).highest.w <= 0) where = "behind the camera";
    report.add("out-of-sight", placingField(draw),
               fmt::format("Draw {} is not seen: it lies {}.", draw.index, where));
}

void checkPartlyClipped(const DrawEvidence& draw, Report& report) {
    std::int64_t outside = 0;
    unsigned beyondAny = 0;
    for (const glm::vec4& position : draw.analysis.shaded.clip) {
        const unsigned code = outcode(position);
        outside += code != 0;
        beyondAny |= code;
    }
    if (outside == 0 || draw.scene.crowd) return;
    const Bounds bounds = clipBounds(draw.analysis);
    const glm::dvec4 size = bounds.highest - bounds.lowest;
    if (std::min(size.x, size.y) > kVastSize && !draw.hasPerspective() && isCutOff(draw)) {
        return reportBeside(draw, bounds, "mostly-outside", report);
    }
    std::string planes;
    for (const Named<ClipPlane>& plane : namesOf(ClipPlane{})) {
        if ((beyondAny >> static_cast<unsigned>(plane.value) & 1U) != 0)
            planes += fmt::format("{}{}", planes.empty() ? "" : ", ", plane.name);
    }
    report.add("partly-clipped", placingField(draw),
               fmt::format("{} {} outside the clip volume ({}), so the shape is cut off there.",
                           counted(outside, "vertex"), outside == 1 ? "lies" : "lie", planes));
}

}  // namespace

void checkClipping(const DrawEvidence& draw, Report& report) {
    const DrawAnalysis& analysis = draw.analysis;
    const std::vector<glm::vec4>& clip = analysis.shaded.clip;
    if ((analysis.primitives.empty() || clip.empty()) &&
        !report.hasProblem(Phase::Calls, Phase::Draw)) {
        report.add("no-primitives", draw.field("count"),
                   fmt::format("The draw makes no {} whose vertices all have data.",
                               primitiveNoun(analysis.corners())));
    }
    if (clip.empty() || !draw.program.vertex.writes("gl_Position")) return;
    const auto bad = analysis.counts[Verdict::Undefined] == 0
                         ? clip.end()
                         : std::ranges::find_if(clip, [](const glm::vec4& c) {
                               return !std::isfinite(double{c.x} + c.y + c.z + c.w);
                           });
    if (bad != clip.end()) {
        report.add("position-not-finite", placingField(draw),
                   fmt::format("Vertex {} comes out at {}, so what uses it cannot be drawn. Look "
                               "for a division by "
                               "zero, or a vector of length 0 being normalized.",
                               analysis.shaded.numbers[bad - clip.begin()], tuple(*bad)));
    } else if (!draw.isLost() || analysis.counts[Verdict::Culled] > 0) {
        checkPartlyClipped(draw, report);
    } else if (isLeftOutOfView(draw)) {
        reportLeftOut(draw, report);
    } else if (isMerelyOutOfSight(draw)) {
        if (!draw.scene.crowd) {
            report.add("out-of-sight", placingField(draw),
                       fmt::format("Draw {} is out of sight at the moment.", draw.index));
        }
    } else {
        reportLost(draw, clipBounds(analysis), report);
    }
}

}  // namespace glassbox::rules
