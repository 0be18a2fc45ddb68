#include "codegen/export/caution.h"

#include <fmt/core.h>

#include "calls/assembly.h"

namespace glassbox::exporter {
namespace {

/// A call that only raises an error stays in the program, so that it can be seen to. Mesa raises
/// the errors of these pointers, but sets them all the same.
bool mayCrash(Fault fault, Profile profile) {
    if (consequenceOf(fault, profile) == Consequence::Thrown || fault == Fault::TooManyVertices)
        return true;
    return !isWebGl(profile) &&
           (fault == Fault::NoIndexBuffer || fault == Fault::IndicesPastEnd ||
            fault == Fault::NegativeIndexOffset || fault == Fault::ArrayWithoutBuffer ||
            fault == Fault::NegativeFirst || fault == Fault::PointerWithoutBuffer ||
            fault == Fault::NegativeStride || fault == Fault::StrideTooLarge);
}

std::optional<Caution> reviewSize(const DrawInput& input) {
    if (assemble(input).unlisted == 0 && input.range.first <= kMaxVerticesPerDraw * 16)
        return std::nullopt;
    return Caution{"could stall or crash a driver: it asks for far too many vertices.", true};
}

}  // namespace

std::optional<Caution> review(GlState& state, const Command& command) {
    const Call& call = command.call;
    const Profile profile = state.profile;
    const Fault direct = state.apply(command, 0);
    if (command.forgotten) return Caution{"is switched off in the scene.", true};
    const Fault fault = isDraw(call.function) ? fullFaultOf(state, command) : direct;
    if (isDraw(call.function) && isMade(fault, profile)) {
        if (std::optional<Caution> caution = reviewSize(state.drawInput(rangeOfDraw(call))))
            return caution;
    }
    if (fault != Fault::None) {
        const std::string cause = inWordsOf(profile, causeOf(fault));
        // An old mode has no constant: C++ would not compile, and JavaScript would draw points.
        const bool leaveOut = mayCrash(fault, profile) || fault == Fault::OldMode;
        if (!isUndefined(consequenceOf(fault, profile)))
            return Caution{fmt::format("raises {}: {}.", labelOf(fault, profile), cause), leaveOut};
        return Caution{fmt::format("is undefined: {}. {}", cause,
                                   leaveOut ? "It could crash a driver."
                                            : "The picture may differ from Glassbox's."),
                       leaveOut};
    }
    if (call.is(GlFunction::LinkProgram) &&
        !state.programs[*state.find(Object::Program, call.name(0))].linked)
        return Caution{"fails. The program prints the driver's log."};
    return std::nullopt;
}

}  // namespace glassbox::exporter
