#include "calls/call_list.h"

namespace glassbox {

WindowNeeds windowNeedsOf(const CallList& calls) {
    const auto readsAlpha = [](BlendFactor factor) {
        return factor == BlendFactor::DstAlpha || factor == BlendFactor::OneMinusDstAlpha;
    };
    WindowNeeds needs;
    for (const std::vector<Command>* commands :
         {&calls.setup, &calls.earlierFrame, &calls.perFrame}) {
        for (const Command& command : *commands) {
            const Call& call = command.call;
            needs.alpha |=
                call.is(GlFunction::BlendFunc) && (readsAlpha(call.argument<BlendFactor>(0)) ||
                                                   readsAlpha(call.argument<BlendFactor>(1)));
            needs.stencil |= call.is(GlFunction::Enable) &&
                             call.argument<Capability>(0) == Capability::StencilTest;
        }
    }
    return needs;
}

}  // namespace glassbox
