#include "course/handout_data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "codegen/listing.h"
#include "frame/record.h"
#include "scene/text.h"

namespace glassbox {
namespace {

constexpr std::size_t kMostRowsPrinted = 12, kMostCallsPrinted = 14;

std::string bufferTable(const Buffer& buffer) {
    const std::size_t columns = buffer.rowLength();
    if (buffer.rowCount() > (columns == 1 ? 2 * kMostRowsPrinted : kMostRowsPrinted)) return "";
    std::vector<std::string_view> types;
    for (const Scalar type : buffer.types()) types.push_back(nameOf(type));
    std::string html = fmt::format("<table><caption>{}: {}</caption><tr>", escapeHtml(buffer.name),
                                   fmt::join(types, " "));
    if (columns > 1) html += "<th>";
    for (const std::string& column : buffer.columns) html += "<th>" + escapeHtml(column);
    for (std::size_t i = 0; i < buffer.size(); ++i) {
        if (columns > 1 && i % columns == 0) html += fmt::format("<tr><th>{}", i / columns);
        html += fmt::format("<td>{:.{}g}", buffer.value(i), isInteger(buffer.typeOf(i)) ? 16 : 7);
    }
    return html + "</table>\n";
}

std::string pointerTable(const Mesh& mesh) {
    std::string html = "<table><caption>pointers</caption>";
    html += "<tr><th><th>on<th>size<th>type<th>norm.<th>stride<th>offset";
    for (const Attribute& attribute : mesh.attributes) {
        const Layout& layout = attribute.layout;
        html += fmt::format("<tr><th>{}<td>{}<td>{}<td>{}<td>{}<td>{}<td>{}",
                            escapeHtml(labelOf(attribute)), attribute.enabled ? "yes" : "no",
                            layout.size, nameOf(layout.type), layout.normalized ? "yes" : "no",
                            layout.stride, layout.offset);
    }
    return html + "</table>\n";
}

/// Whether a reader would take the call for granted.
bool goesWithoutSaying(const Scene& scene, const Command& command) {
    if (command.call.is(GlFunction::UseProgram)) return scene.programs.size() == 1;
    if (command.call.is(GlFunction::BindVertexArray)) return scene.meshes.size() == 1;
    if (command.call.is(GlFunction::Viewport)) return scene.state.viewport == SceneState().viewport;
    return command.call.is(GlFunction::ClearColor) || command.call.is(GlFunction::Clear);
}

/// The calls of one picture, and any that are switched off. Nothing if they are many.
std::string callListing(const Step& step, Gpu& gpu) {
    const Scene& scene = step.scene;
    if (scene.crowd) return {};
    const Frame frame = record(scene, {.time = step.staging.time}, gpu);
    const Listing listing(scene, frame);
    std::string text;
    std::size_t count = 0;
    for (std::size_t i = 0; i < frame.size(); ++i) {
        const Command& command = frame[i];
        if (!command.forgotten && (i < frame.setup.size() || goesWithoutSaying(scene, command)))
            continue;
        if (++count > kMostCallsPrinted) return {};
        text += (command.forgotten ? "// " : "") + plainText(listing.line(i)) + "\n";
    }
    return text.empty() ? text : "<pre>" + escapeHtml(text) + "</pre>\n";
}

}  // namespace

std::string handoutData(const Step& step, Gpu& gpu) {
    const Scene& scene = step.scene;
    const auto opensWith = [&](Editor editor) {
        return !step.staging.editors.empty() && step.staging.editors.front() == editor;
    };
    if (opensWith(Editor::Shaders) && scene.programs.size() == 1) {
        return fmt::format("<pre>{}</pre><pre>{}</pre>\n", escapeHtml(scene.programs[0].vertex),
                           escapeHtml(scene.programs[0].fragment));
    }
    const bool asks = step.prediction || step.exercise;
    if (!asks && !opensWith(Editor::Geometry)) return {};
    std::string html;
    for (const Buffer& buffer : scene.buffers) html += bufferTable(buffer);
    // A brief step has not taught pointers yet.
    if (!html.empty() && scene.meshes.size() == 1 && !step.staging.brief)
        html += pointerTable(scene.meshes[0]);
    return asks ? html + callListing(step, gpu) : html;
}

}  // namespace glassbox
