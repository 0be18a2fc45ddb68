#include <fmt/core.h>

#include "codegen/export/parts.h"
#include "codegen/literals.h"
#include "scene/text.h"

namespace glassbox::exporter {
namespace {

constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A scene exported from Glassbox</title>
<style>
    body { margin: 2rem; font: 1rem/1.5 system-ui, sans-serif; }
    canvas { max-width: 100%; background: black; outline: 1px solid gray; }
</style>
)";

constexpr std::string_view kWebReports = R"(function show(message) {
    document.querySelector("pre").append(message, "\n");
}

// GL says nothing about a faulty shader unless it is asked.
function reportCompileErrors(shader) {
    if (!shader || gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return;
    show("A shader did not compile:\n" + gl.getShaderInfoLog(shader));
}

function reportLinkErrors(program) {
    if (!program || gl.getProgramParameter(program, gl.LINK_STATUS)) return;
    show("A program did not link:\n" + gl.getProgramInfoLog(program));
}
)";

constexpr std::pair<Need, std::string_view> kHelpers[] = {
    {Need::Pack, R"(// Rows of numbers of several types, as bytes without padding.
function pack(types, values) {
    const view = new DataView(new ArrayBuffer(8 * values.length));
    let offset = 0;
    values.forEach((value, i) => {
        const type = types[i % types.length];
        view["set" + type](offset, value, true);
        offset += window[type + "Array"].BYTES_PER_ELEMENT;
    });
    return new Uint8Array(view.buffer, 0, offset);
}
)"},
    {Need::LookAt,
     R"(// Moves the world so that the eye is at the origin and looks down -z. Each line is a column.
function lookAt(eye, target, up) {
    const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    const unit = (a) => a.map((value) => value / Math.hypot(...a));
    const z = unit(eye.map((value, i) => value - target[i]));
    const x = unit(cross(up, z));
    const y = cross(z, x);
    return new DOMMatrix([
        x[0], y[0], z[0], 0,
        x[1], y[1], z[1], 0,
        x[2], y[2], z[2], 0,
        -dot(x, eye), -dot(y, eye), -dot(z, eye), 1,
    ]);
}
)"},
    {Need::Ortho, R"(// Fits a box into clip space. Each line is a column.
function ortho(left, right, bottom, top, near, far) {
    return new DOMMatrix([
        2 / (right - left), 0, 0, 0,
        0, 2 / (top - bottom), 0, 0,
        0, 0, -2 / (far - near), 0,
        -(right + left) / (right - left), -(top + bottom) / (top - bottom), -(far + near) / (far - near), 1,
    ]);
}
)"},
    {Need::Perspective, R"(// Fits a camera's frustum into clip space. Each line is a column.
function perspective(degrees, aspect, near, far) {
    const focal = 1 / Math.tan(degrees * Math.PI / 360);
    return new DOMMatrix([
        focal / aspect, 0, 0, 0,
        0, focal, 0, 0,
        0, 0, -(far + near) / (far - near), -1,
        0, 0, -2 * far * near / (far - near), 0,
    ]);
}
)"}};

SourceText scriptOf(const Parts& parts) {
    SourceText out;
    for (const std::string& note : parts.notes) out.comment(note);
    out.blank();
    out.append(parts.data);
    for (const auto& [need, helper] : kHelpers) {
        out.blank();
        if (parts.needs.contains(need)) out.lines(helper);
    }
    out.blank();
    out.lines(kWebReports);
    out.blank();
    out.line(R"(const canvas = document.querySelector("canvas");)");
    out.line(fmt::format(
        R"(const gl = canvas.getContext("webgl2", {{ alpha: {}, {}antialias: false }});)",
        parts.window.alpha, parts.window.stencil ? "stencil: true, " : ""));
    out.line(R"(if (!gl) show("This browser has no WebGL2.");)");
    out.blank();
    out.append(parts.setup);
    out.blank();
    out.comment("All of the above runs once. What follows runs for every picture.");
    const bool moves = parts.needs.contains(Need::Time);
    out.open(moves ? "function drawFrame(milliseconds)" : "function drawFrame()");
    out.line("const { width, height } = canvas;");
    if (parts.needs.contains(Need::Aspect))
        out.line("const aspect = width / height" + parts.aspectFactor() + ";");
    if (moves) out.line("const time = milliseconds / 1000;");
    out.blank();
    out.append(parts.frame);
    out.blank();
    out.line("requestAnimationFrame(drawFrame);");
    out.close();
    out.line("requestAnimationFrame(drawFrame);");
    return out;
}

}  // namespace

std::string webPage(const Parts& parts) {
    std::string page(kPageHead);
    page += fmt::format("<canvas width=\"{}\" height=\"{}\"></canvas>\n", parts.size.width,
                        parts.size.height);
    for (const std::string& warning : parts.warnings) {
        page += fmt::format("<p><b>Warning:</b> {}</p>\n", escapeHtml(warning));
    }
    return page + "<pre></pre>\n<script type=\"module\">\n" + scriptOf(parts).str() +
           "</script>\n</html>\n";
}

}  // namespace glassbox::exporter
