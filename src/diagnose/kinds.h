#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "diagnose/finding.h"

namespace glassbox::rules {

/// In the order of the pipeline, with what only matters on other drivers last.
enum class Phase : std::uint8_t {
    Calls,
    Shaders,
    Inputs,
    Layout,
    Draw,
    Values,
    Transform,
    Assembly,
    Clipping,
    Facing,
    Fragments,
    Portability
};

struct Evidence;
struct ProgramEvidence;
struct DrawEvidence;
class Report;

template <class Subject>
using RuleFor = void (*)(const Subject&, Report&);
/// Looks at the scene, at each program or at each draw, and may report any finding.
using Rule = std::variant<std::monostate, RuleFor<Evidence>, RuleFor<ProgramEvidence>,
                          RuleFor<DrawEvidence>>;

struct Kind {
    std::string_view id;
    Phase phase;
    Severity severity;
    /// Says where the picture was lost; an earlier finding may say why.
    bool symptom = false;
    /// The function of a file in rules/, in the row of its first finding.
    Rule rule;
};

inline constexpr bool kCause = false;
inline constexpr bool kSymptom = true;

// These declare a rule where they name it, so that a new file needs nothing but its row.
#define RULE(Subject, name)                        \
    [] {                                           \
        extern void name(const Subject&, Report&); \
        return &(name);                            \
    }()
#define SCENE_RULE(name) RULE(Evidence, name)
#define PROGRAM_RULE(name) RULE(ProgramEvidence, name)
#define DRAW_RULE(name) RULE(DrawEvidence, name)

/// Every finding there is. Findings are reported in this order and rules run in it, so a rule may
/// ask what the earlier ones have found.
inline constexpr Kind kKinds[] = {
    {"call-forgotten", Phase::Calls, Severity::Error, kCause, SCENE_RULE(checkCalls)},
    {"desktop-only-call", Phase::Calls, Severity::Error, kCause},
    {"setting-hides-all", Phase::Calls, Severity::Warning, kCause},
    {"call-not-needed", Phase::Calls, Severity::Note},
    {"nothing-to-draw", Phase::Calls, Severity::Warning},
    {"viewport-empty", Phase::Calls, Severity::Error},
    {"crowd-count", Phase::Calls, Severity::Error},
    {"shader-too-long", Phase::Shaders, Severity::Error, kCause, PROGRAM_RULE(checkCompilation)},
    {"shader-too-complex", Phase::Shaders, Severity::Error},
    {"shader-array-too-large", Phase::Shaders, Severity::Error},
    {"shader-empty", Phase::Shaders, Severity::Error},
    {"shaders-swapped", Phase::Shaders, Severity::Error},
    {"compile-error", Phase::Shaders, Severity::Error},
    {"varying-unmatched", Phase::Shaders, Severity::Error, kCause, PROGRAM_RULE(checkVaryings)},
    {"varying-type", Phase::Shaders, Severity::Error},
    {"varying-declared-uniform", Phase::Shaders, Severity::Error, kCause,
     DRAW_RULE(checkUniformsForVaryings)},
    {"link-error", Phase::Shaders, Severity::Error},
    {"position-unwritten", Phase::Shaders, Severity::Error},
    {"position-ignored", Phase::Shaders, Severity::Error, kCause, DRAW_RULE(checkPosition)},
    {"varying-unwritten", Phase::Shaders, Severity::Warning},
    {"colour-unwritten", Phase::Shaders, Severity::Error},
    {"loop-stopped", Phase::Shaders, Severity::Error, kCause, DRAW_RULE(checkLoops)},
    {"integer-division", Phase::Shaders, Severity::Warning},
    {"location-invalid", Phase::Inputs, Severity::Error, kCause, DRAW_RULE(checkInputs)},
    {"location-shared", Phase::Inputs, Severity::Warning},
    {"inputs-swapped", Phase::Inputs, Severity::Error, kCause, DRAW_RULE(checkSources)},
    {"wrong-buffer", Phase::Inputs, Severity::Error, kCause, DRAW_RULE(checkBufferRoles)},
    {"wrong-mesh", Phase::Inputs, Severity::Warning},
    {"location-mismatch", Phase::Inputs, Severity::Error},
    {"attribute-misspelt", Phase::Inputs, Severity::Error},
    {"attribute-disabled", Phase::Inputs, Severity::Warning},
    {"divisor-without-instances", Phase::Inputs, Severity::Warning},
    {"input-missing", Phase::Inputs, Severity::Warning},
    {"integer-pointer", Phase::Inputs, Severity::Error},
    {"input-constant", Phase::Inputs, Severity::Note},
    {"attribute-unused", Phase::Inputs, Severity::Note},
    {"pointer-refused", Phase::Layout, Severity::Error, kCause, DRAW_RULE(checkLayout)},
    {"data-incomplete", Phase::Layout, Severity::Error},
    {"type-mismatch", Phase::Layout, Severity::Error},
    {"size-mismatch", Phase::Layout, Severity::Error},
    {"stride-in-components", Phase::Layout, Severity::Error},
    {"stride-mismatch", Phase::Layout, Severity::Error},
    {"offset-in-components", Phase::Layout, Severity::Error},
    {"offset-mismatch", Phase::Layout, Severity::Error},
    {"mode-not-core", Phase::Draw, Severity::Error},
    {"index-buffer-missing", Phase::Draw, Severity::Error, kCause, DRAW_RULE(checkIndices)},
    {"index-type-mismatch", Phase::Draw, Severity::Error},
    {"indices-ignored", Phase::Draw, Severity::Warning},
    {"index-offset-in-elements", Phase::Draw, Severity::Error},
    {"range-start", Phase::Draw, Severity::Error, kCause, DRAW_RULE(checkRange)},
    {"count-in-bytes", Phase::Draw, Severity::Error},
    {"count-in-components", Phase::Draw, Severity::Error},
    {"count-in-primitives", Phase::Draw, Severity::Warning},
    {"count-of-vertices", Phase::Draw, Severity::Warning},
    {"count-empty", Phase::Draw, Severity::Error},
    {"count-over-limit", Phase::Draw, Severity::Error},
    {"indices-from-one", Phase::Draw, Severity::Error},
    {"buffer-too-short", Phase::Draw, Severity::Error},
    {"count-too-large", Phase::Draw, Severity::Error},
    {"index-out-of-range", Phase::Draw, Severity::Error},
    {"index-restart", Phase::Draw, Severity::Warning},
    {"leftover-vertices", Phase::Draw, Severity::Warning},
    {"vertices-unused", Phase::Draw, Severity::Note},
    {"data-not-finite", Phase::Values, Severity::Error, kCause, DRAW_RULE(checkValues)},
    {"not-normalized", Phase::Values, Severity::Warning},
    {"wrongly-normalized", Phase::Values, Severity::Warning},
    {"colour-range", Phase::Values, Severity::Warning},
    {"uniform-misspelt", Phase::Values, Severity::Error, kCause, DRAW_RULE(checkUniforms)},
    {"uniform-length", Phase::Values, Severity::Error},
    {"uniform-unset", Phase::Values, Severity::Warning},
    {"uniform-default", Phase::Values, Severity::Note},
    {"uniform-unused", Phase::Values, Severity::Note},
    {"texture-missing", Phase::Values, Severity::Warning},
    {"texture-coordinates", Phase::Values, Severity::Warning, kCause, DRAW_RULE(checkTextures)},
    {"texture-flipped", Phase::Values, Severity::Note},
    {"normals-zero", Phase::Values, Severity::Warning, kCause, DRAW_RULE(checkNormals)},
    {"normals-inward", Phase::Values, Severity::Warning},
    {"normal-as-point", Phase::Values, Severity::Warning},
    {"matrix-zero", Phase::Transform, Severity::Error},
    {"matrix-unused", Phase::Transform, Severity::Warning},
    {"lookat-parallel-up", Phase::Transform, Severity::Error, kCause, DRAW_RULE(checkSteps)},
    {"lookat-no-direction", Phase::Transform, Severity::Error},
    {"rotation-axis", Phase::Transform, Severity::Error},
    {"projection-planes", Phase::Transform, Severity::Error},
    {"uniform-not-finite", Phase::Transform, Severity::Error},
    {"fov-in-degrees", Phase::Transform, Severity::Error},
    {"fov-range", Phase::Transform, Severity::Error},
    {"matrix-transposed", Phase::Transform, Severity::Error, kCause, DRAW_RULE(checkMatrices)},
    {"matrices-swapped", Phase::Transform, Severity::Error},
    {"projected-twice", Phase::Transform, Severity::Error, kCause, DRAW_RULE(checkProjections)},
    {"multiplication-order", Phase::Transform, Severity::Error, kCause, DRAW_RULE(checkProduct)},
    {"matrix-singular", Phase::Transform, Severity::Error},
    {"w-zero", Phase::Transform, Severity::Error},
    {"w-changed", Phase::Transform, Severity::Warning},
    {"camera-inside", Phase::Transform, Severity::Warning, kCause, DRAW_RULE(checkCamera)},
    {"depth-precision", Phase::Transform, Severity::Warning},
    {"matrix-mirrors", Phase::Transform, Severity::Warning},
    {"normals-unturned", Phase::Transform, Severity::Warning, kCause, DRAW_RULE(checkLighting)},
    {"spaces-mixed", Phase::Transform, Severity::Warning},
    {"strip-order", Phase::Assembly, Severity::Warning, kCause, DRAW_RULE(checkShape)},
    {"fan-order", Phase::Assembly, Severity::Warning},
    {"fan-open", Phase::Assembly, Severity::Warning},
    {"triangles-overlap", Phase::Assembly, Severity::Warning},
    {"corner-astray", Phase::Assembly, Severity::Warning, kCause, DRAW_RULE(checkCorners)},
    {"degenerate-primitives", Phase::Assembly, Severity::Warning},
    {"some-degenerate", Phase::Assembly, Severity::Note},
    {"position-not-finite", Phase::Clipping, Severity::Error, kSymptom, DRAW_RULE(checkClipping)},
    {"behind-camera", Phase::Clipping, Severity::Error, kSymptom},
    {"outside-depth-range", Phase::Clipping, Severity::Error, kSymptom},
    {"outside-clip-volume", Phase::Clipping, Severity::Error, kSymptom},
    {"mostly-outside", Phase::Clipping, Severity::Warning, kSymptom},
    {"all-degenerate", Phase::Clipping, Severity::Error, kSymptom},
    {"no-primitives", Phase::Clipping, Severity::Error, kSymptom},
    {"out-of-sight", Phase::Clipping, Severity::Note},
    {"partly-clipped", Phase::Clipping, Severity::Note},
    {"all-culled", Phase::Facing, Severity::Error, kSymptom, DRAW_RULE(checkFacing)},
    {"winding-inconsistent", Phase::Facing, Severity::Warning},
    {"inside-out", Phase::Facing, Severity::Warning},
    {"some-culled", Phase::Facing, Severity::Note},
    {"inside-shown", Phase::Facing, Severity::Note},
    {"viewport-outside", Phase::Fragments, Severity::Warning},
    {"viewport-partial", Phase::Fragments, Severity::Note},
    {"point-size-unset", Phase::Fragments, Severity::Warning, kCause, DRAW_RULE(checkVisibility)},
    {"point-size-range", Phase::Fragments, Severity::Warning},
    {"too-small", Phase::Fragments, Severity::Warning, kSymptom},
    {"all-discarded", Phase::Fragments, Severity::Error, kSymptom},
    {"depth-test-fails", Phase::Fragments, Severity::Error, kSymptom},
    {"blended-away", Phase::Fragments, Severity::Error, kSymptom},
    {"same-as-background", Phase::Fragments, Severity::Warning, kSymptom},
    {"covered", Phase::Fragments, Severity::Note},
    {"z-fighting", Phase::Fragments, Severity::Warning, kCause, DRAW_RULE(checkZFighting)},
    {"depth-test-off", Phase::Fragments, Severity::Warning, kCause, DRAW_RULE(checkLayering)},
    {"painted-over", Phase::Fragments, Severity::Warning},
    {"depth-tie", Phase::Fragments, Severity::Warning},
    {"blend-off", Phase::Fragments, Severity::Warning},
    {"blend-func", Phase::Fragments, Severity::Warning},
    {"transparency-order", Phase::Fragments, Severity::Warning},
    {"light-hidden", Phase::Fragments, Severity::Warning, kCause, DRAW_RULE(checkLight)},
    {"aspect-mismatch", Phase::Portability, Severity::Warning},
    {"box-stretches", Phase::Portability, Severity::Note, kCause, DRAW_RULE(checkBoxShape)},
    {"old-glsl-in-core", Phase::Portability, Severity::Warning, kCause,
     PROGRAM_RULE(checkPortability)},
    {"glsl-version", Phase::Portability, Severity::Warning},
    {"glsl-version-newer", Phase::Portability, Severity::Note},
    {"precision-missing", Phase::Portability, Severity::Warning},
    {"int-as-float", Phase::Portability, Severity::Warning},
    {"location-unspecified", Phase::Portability, Severity::Warning},
    {"webgl-refuses", Phase::Portability, Severity::Warning},
    {"desktop-only-type", Phase::Portability, Severity::Note},
};

#undef DRAW_RULE
#undef PROGRAM_RULE
#undef SCENE_RULE
#undef RULE

/// An id of the table. One that is not in it does not compile.
struct KindId {
    consteval KindId(const char* id) {
        while (kind->id != id) ++kind;
    }
    const Kind* kind = kKinds;
};

}  // namespace glassbox::rules
