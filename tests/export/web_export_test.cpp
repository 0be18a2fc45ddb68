#include <charconv>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "export/export_cases.h"
#include "format/files.h"
#include "support/chromium.h"
#include "support/scratch_folder.h"

namespace glassbox {
namespace {

// Goes after an exported page, and runs before its module does. It stops the clock, and hands the
// second picture to the page around it.
constexpr std::string_view kWebHooks = R"(<script>
let drawNext;
window.requestAnimationFrame = (callback) => {{ drawNext = callback; }};
addEventListener("DOMContentLoaded", () => {{
    drawNext({1});
    drawNext({1});
    const gl = document.querySelector("canvas").getContext("webgl2");
    const pixels = new Uint8Array(4 * gl.canvas.width * gl.canvas.height);
    gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.getExtension("WEBGL_lose_context").loseContext();
    const hex = Array.from(pixels, (byte) => byte.toString(16).padStart(2, "0")).join("");
    parent.document.body.append("[picture {0}]" + hex + ";");
}});
</script>)";

std::string asAttribute(std::string_view text) {
    std::string escaped;
    for (const char c : text)
        escaped += c == '&' ? "&amp;" : c == '"' ? "&quot;" : std::string(1, c);
    return escaped;
}

/// Empty if the page did not get as far as drawing.
std::string pictureIn(std::string_view dom, std::size_t index) {
    const std::string mark = fmt::format("[picture {}]", index);
    const std::size_t start = dom.rfind(mark) + mark.size();
    std::string bytes;
    for (unsigned byte = 0; std::from_chars(&dom[start + 2 * bytes.size()],
                                            &dom[start + 2 * bytes.size() + 2], byte, 16)
                                .ec == std::errc();) {
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

TEST(WebExport, EveryLessonDrawsInChromiumWhatRenderDoes) {
    const ScratchFolder folder;
    const std::vector<ExportCase> cases = exportCases(Language::WebGl);
    std::string frames = "<!DOCTYPE html><meta charset=\"utf-8\"><body hidden>";
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const std::string page =
            cases[i].program.text + fmt::format(kWebHooks, i, kExportTime * 1000);
        frames += "<iframe srcdoc=\"" + asAttribute(page) + "\"></iframe>\n";
    }
    writeFile(folder / "all.html", frames);
    ASSERT_TRUE(runs(dumpDomCommand("all.html"), folder.path()));
    const std::string dom = readFile(folder / "dom.html");
    // Another rasterizer breaks ties at edges in its own way.
    constexpr std::size_t kSpared = kExportSize.width * kExportSize.height / 100;
    for (std::size_t i = 0; i < cases.size(); ++i)
        expectSamePicture(cases[i], pictureIn(dom, i), kSpared);
}

}  // namespace
}  // namespace glassbox
