#pragma once

#include <string>
#include <string_view>

#include "app/browser/browser_app.h"

namespace glassbox {

/// Answers the browser tests and benchmark, which cannot see into a canvas. It changes nothing.
/// Each answer is lines of values between tabs.
///
///     controls            NAME LEFT TOP RIGHT BOTTOM, of what can be seen, in device pixels
///     messages            the dialogs waiting to be read
///     notice              the passing one
///     work                NAME DETAIL FINGERPRINT, of each line of "Your work"
///     fingerprint         that of the open scene
///     learner, ticks      the name on the open notebook, and the ids of its passed steps
///     busy                "yes" while a frame is due
///     scene               the open scene as a file
///     field NAME          its text or numbers
///     objects             DRAW X Y Z SPEED_X SPEED_Y R G B A, of the crowd
///     findings WxH        ID FIELD, for the open scene at time 0
///     picture WxH         a PNG file in base64, likewise
///     compare WxH         STRATEGY MILLISECONDS CALLS, for the open scene
std::string inspect(BrowserApp::Session& session, std::string_view question,
                    const std::string& argument);

}  // namespace glassbox
