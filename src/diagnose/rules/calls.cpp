// What concerns the scene as a whole: calls that are switched off, the crowd and the viewport.

#include <algorithm>

#include "calls/settings.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"

namespace glassbox::rules {
namespace {

/// By the start of the function's name; the first that matches counts.
constexpr std::pair<std::string_view, std::string_view> kWithoutCall[] = {
    {"glCreateShader", "there is no shader object to compile, so the program cannot link"},
    {"glShaderSource", "the shader has no text, so the program cannot link"},
    {"glCompileShader", "the shader is never compiled, so the program cannot link"},
    {"glCreateProgram", "there is no program to draw with"},
    {"glAttachShader",
     "the program lacks one of its two shaders. WebGL cannot link it. Desktop GL can, and what it "
     "draws is undefined"},
    {"glLinkProgram", "the program is never linked, so it cannot be used"},
    {"glGenBuffers", "there is no buffer object to hold the data"},
    {"glBindBuffer", "the calls after it work on whichever buffer was bound before, or on none"},
    {"glBufferSubData", "those bytes of the buffer stay as they were"},
    {"glBufferData", "the buffer stays empty"},
    {"glGenVertexArrays",
     "the calls after it find no vertex array. Core GL draws nothing without one, and WebGL uses "
     "its default one for all"},
    {"glBindVertexArray", "the calls after it use the vertex array bound before, or none"},
    {"glEnableVertexAttribArray", "the input ignores its buffer and reads (0, 0, 0, 1)"},
    {"glVertexAttribDivisor", "the input moves on with each vertex, not with each instance"},
    {"glVertexAttrib4f", "the input reads the value that was set before, at first (0, 0, 0, 1)"},
    {"glVertexAttrib", "the input is enabled but points at no buffer"},
    {"glGenTextures",
     "the calls after it go to texture 0, which desktop GL has one of for all, and WebGL has not"},
    {"glActiveTexture", "the texture is bound to the unit that was active before"},
    {"glBindTexture", "the calls after it use the texture bound before, or none"},
    {"glTexImage2D", "the texture has no pixels and reads black"},
    {"glGenerateMipmap", "the texture lacks the mipmaps that its filter needs, and reads black"},
    {"glTexParameter", "the texture keeps GL's default, and the default filter needs mipmaps"},
    {"glViewport", "the viewport stays as it was"},
    {"glClearColor", "the picture is cleared to GL's default, black"},
    {"glClearDepth", "depth is cleared to GL's default, 1"},
    {"glClear",
     "a frame starts with what the last one left. On the desktop that is undefined, and here it "
     "leaves trails. A browser clears to black"},
    {"glUseProgram",
     "the draw uses the program that was in use before, or none. On the desktop a uniform's value "
     "then goes to that program, and WebGL refuses it"},
    {"glUniformBlockBinding", "the block reads binding point 0"},
    {"glUniform", "the uniform keeps the value that it had, which starts as zero"},
    {"glDraw", "its object is missing from the picture: the calls before it only set things up"},
    {"glDepthMask",
     "depth writes stay as they were, also into the next frame, whose glClear obeys them"},
    {"", "GL keeps the setting that it had"},
};

void checkForgotten(const Evidence& evidence, Report& report) {
    constexpr std::size_t kMaxCompared = 8, kMaxReported = 40;
    const Scene& scene = evidence.scene;
    if (scene.forgotten.empty()) return;
    const auto matters = [&](const std::string& key) {
        if (!evidence.thorough() || scene.forgotten.size() > kMaxCompared) return true;
        // Each is judged with all the others made, or two that both empty the picture would pass.
        Scene whole = scene;
        whole.forgotten.clear();
        Scene lacking = whole;
        lacking.forgotten = {key};
        const bool leavesUndefined = key.starts_with("glClear ") && !isWebGl(evidence.view.profile);
        return leavesUndefined || sketch(evidence, whole) != sketch(evidence, lacking);
    };
    for (const std::string& key : scene.forgotten) {
        if (report.list.size() >= kMaxReported) break;
        const std::string function = key.substr(0, key.find(' '));
        const Field field = forgottenField(key);
        const auto* effect = std::ranges::find_if(
            kWithoutCall, [&](const auto& entry) { return function.starts_with(entry.first); });
        Suspicion& suspicion =
            matters(key)
                ? report.add(
                      "call-forgotten", field,
                      fmt::format("{} is switched off. Without it, {}.", function, effect->second))
                : report.add("call-not-needed", field,
                             fmt::format("{} is switched off. This picture happens to be the same "
                                         "without it.",
                                         function));
        suspicion.subject = key;
        suspicion.offer(Fix{fmt::format("Switch {} on", function),
                            [key](Scene& edited) { edited.forgotten.erase(key); }});
    }
}

/// Calls that the language which is chosen does not have.
void checkDesktopCalls(const Evidence& evidence, Report& report) {
    const Scene& scene = evidence.scene;
    for (std::size_t i = 0; i < scene.draws.size() && isWebGl(evidence.view.profile); ++i) {
        const Draw& draw = scene.draws[i];
        if (draw.hidden) continue;
        if (draw.range.indexType && draw.range.baseVertex != 0) {
            report.add("desktop-only-call", drawField(i, "base_vertex"),
                       "WebGL has no draw call with a base vertex, so this one draws nothing. Add "
                       "the number to the indices, or move the pointers' offsets.");
        } else if (rasterStateOf(scene, draw).polygonMode != PolygonMode::Fill &&
                   !report.has("desktop-only-call")) {
            report.add("desktop-only-call", rasterField(scene, i, "polygon_mode"),
                       "WebGL has no polygon mode, so the triangles are filled. Draw their edges "
                       "as GL_LINES instead.");
        }
    }
}

/// The other rules reason without the further settings, so those are tried on the picture.
void checkFurtherSettings(const Evidence& evidence, Report& report) {
    const Scene& scene = evidence.scene;
    const auto usesSome = [&](const Draw& draw) {
        return usesFurtherSettings(rasterStateOf(scene, draw));
    };
    if (!evidence.thorough() || std::ranges::none_of(scene.draws, usesSome)) return;
    const auto isBlank = [&](const Scene& drawn) {
        const Image image = evidence.gpu.render(drawn, evidence.view);
        return std::ranges::count(image.pixels, image.pixels.front()) == std::ssize(image.pixels);
    };
    if (!isBlank(scene)) return;
    for (const Setting& setting : allSettings()) {
        const auto hasIt = [&](const Draw& draw) {
            return setting.differs(rasterStateOf(scene, draw), {});
        };
        const auto first = std::ranges::find_if(scene.draws, hasIt);
        if (!isFurther(setting) || first == scene.draws.end()) continue;
        const Fix reset{fmt::format("Put {} back", setting.key), [&setting](Scene& edited) {
                            setting.write(edited.state.raster, setting.read({}));
                            for (Draw& draw : edited.draws) {
                                if (draw.state) setting.write(*draw.state, setting.read({}));
                            }
                        }};
        Scene without = scene;
        reset.apply(without);
        if (isBlank(without)) continue;
        report
            .add("setting-hides-all", rasterField(scene, first - scene.draws.begin(), setting.key),
                 fmt::format("Nothing shows while {} is set like this. {}", setting.key,
                             setting.help))
            .offer(reset);
        return;
    }
}

void checkCrowd(const Evidence& evidence, Report& report) {
    const Scene& scene = evidence.scene;
    const Crowd& crowd = *scene.crowd;
    if (crowd.count <= 0 || crowd.count > kMaxObjects) {
        report
            .add("crowd-count", "crowd.count",
                 fmt::format("The crowd has {} objects, so nothing is drawn. Glassbox draws from 1 "
                             "to {}.",
                             crowd.count, kMaxObjects))
            .offer(setNumber("crowd.count", crowd.count <= 0 ? Crowd{}.count : kMaxObjects));
    } else if (crowd.transparent > 0 && crowd.count > 1 && !scene.strategy.sortTransparent) {
        report
            .add("transparency-order", "strategy.sort_transparent",
                 fmt::format("{}% of the objects are transparent and are drawn in no special "
                             "order. Blending mixes with what is there already, so they must come "
                             "after the opaque ones, far to near.",
                             number(std::min(crowd.transparent, 1.0) * 100)))
            .offer(Fix{"Sort transparent objects",
                       [](Scene& edited) { edited.strategy.sortTransparent = true; }});
    }
}

void checkViewport(const Evidence& evidence, Report& report) {
    const Size size = evidence.view.size;
    const Viewport viewport = viewportOf(evidence.scene, size);
    if (viewport == Viewport{0, 0, size.width, size.height}) return;
    const glm::dvec4 shares = evidence.scene.state.viewport;
    const auto seen = [](double start, double length) {
        return std::max(std::min(start + length, 1.0) - std::max(start, 0.0), 0.0);
    };
    const double inside = seen(shares.x, shares.z) * seen(shares.y, shares.w);
    const std::string where = fmt::format(
        "The viewport is {} by {} pixels at ({}, {}) in a picture of {} by {}", viewport.width,
        viewport.height, viewport.x, viewport.y, size.width, size.height);
    const Fix whole{"Use the whole picture",
                    [](Scene& edited) { edited.state.viewport = {0, 0, 1, 1}; }};
    if (!(inside > 0) || viewport.width <= 0 || viewport.height <= 0) {
        report.add("viewport-empty", "state.viewport", where + ", so no pixel can be drawn.")
            .offer(whole);
    } else if (inside < 0.9 * shares.z * shares.w) {
        report
            .add("viewport-outside", "state.viewport",
                 where + ", so part of what is drawn falls off the picture.")
            .offer(whole);
    } else {
        report
            .add("viewport-partial", "state.viewport",
                 where + ". Clip space from -1 to 1 is fitted into that part alone.")
            .offer(whole);
    }
}

}  // namespace

void checkCalls(const Evidence& evidence, Report& report) {
    const Scene& scene = evidence.scene;
    checkForgotten(evidence, report);
    checkViewport(evidence, report);
    checkDesktopCalls(evidence, report);
    checkFurtherSettings(evidence, report);
    if (scene.draws.empty()) {
        report.add("nothing-to-draw", "draw",
                   "The scene has no draw call. Buffers and programs alone put nothing in the "
                   "picture.");
    } else if (std::ranges::all_of(scene.draws, &Draw::hidden)) {
        report
            .add("nothing-to-draw", drawField(0, "hidden"),
                 "Every draw call is hidden, so only the background is left.")
            .offer(Fix{"Show the draws", [](Scene& edited) {
                           for (Draw& draw : edited.draws) draw.hidden = false;
                       }});
    } else if (scene.crowd) {
        checkCrowd(evidence, report);
    }
}

}  // namespace glassbox::rules
