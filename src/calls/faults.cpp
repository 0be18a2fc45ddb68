#include "calls/faults.h"

#include <fmt/format.h>

namespace glassbox {
namespace {

struct FaultRow {
    std::string_view name;
    Consequence desktop, webGl;
    std::string_view cause;
};

constexpr FaultRow kFaultRows[] = {
#define X(name, desktop, webGl, cause) {#name, Consequence::desktop, Consequence::webGl, cause},
    GLASSBOX_FAULTS(X)
#undef X
};

const FaultRow& rowOf(Fault fault) { return kFaultRows[static_cast<std::size_t>(fault)]; }

}  // namespace

Consequence consequenceOf(Fault fault, Profile profile) {
    return isWebGl(profile) ? rowOf(fault).webGl : rowOf(fault).desktop;
}

std::string_view nameOfFault(Fault fault) { return rowOf(fault).name; }
std::string_view causeOf(Fault fault) { return rowOf(fault).cause; }

std::string labelOf(Fault fault, Profile profile) {
    switch (consequenceOf(fault, profile)) {
        case Consequence::Fine: return {};
        case Consequence::OpenButMade:
        case Consequence::Open: break;
        case Consequence::Thrown: return "TypeError";
        case Consequence::InvalidEnum: return inWordsOf(profile, "GL_INVALID_ENUM");
        case Consequence::InvalidValue: return inWordsOf(profile, "GL_INVALID_VALUE");
        case Consequence::InvalidOperation: return inWordsOf(profile, "GL_INVALID_OPERATION");
    }
    return fault == Fault::NotCovered || fault == Fault::TooManyVertices ? "left out" : "undefined";
}

std::string describe(Fault fault, Profile profile) {
    const Consequence consequence = consequenceOf(fault, profile);
    const std::string cause = inWordsOf(profile, causeOf(fault)), label = labelOf(fault, profile);
    if (consequence == Consequence::Fine) return {};
    if (label == "left out") return fmt::format("The call is left out: {}.", cause);
    if (consequence == Consequence::Thrown)
        return fmt::format("TypeError: {}. The script stops here, unless it catches that.", cause);
    if (!isUndefined(consequence)) return fmt::format("{}: {}. GL ignores the call.", label, cause);
    return fmt::format("The result is undefined: {}. GL need raise no error, and drivers differ.{}",
                       cause,
                       consequence == Consequence::Open ? " Glassbox leaves the call out." : "");
}

}  // namespace glassbox
