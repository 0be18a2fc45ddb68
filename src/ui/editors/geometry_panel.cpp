#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "codegen/literals.h"
#include "scene/edit_parts.h"
#include "scene/edit_vertices.h"
#include "scene/keys.h"
#include "ui/editors/brief.h"
#include "ui/editors/buffer_menu.h"
#include "ui/editors/draw_chooser.h"
#include "ui/editors/index_list.h"
#include "ui/editors/part_menus.h"
#include "ui/editors/paste_dialog.h"
#include "ui/editors/pointer_table.h"
#include "ui/editors/vertex_table.h"
#include "ui/widgets/field_controls.h"
#include "ui/widgets/glossary.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

bool meshHolds(const Scene& scene, const Mesh& mesh, std::string_view field) {
    return isWithin(field, meshField(mesh.name)) ||
           std::ranges::any_of(scene.buffers, [&](const Buffer& buffer) {
               return isWithin(field, bufferField(buffer.name)) && readsBuffer(mesh, buffer.name);
           });
}

/// A short table as a program would hold it.
void drawArrayLiterals(const Context& context, const Mesh& mesh) {
    const FontScope font(context.theme, Font::Code, kSmallText);
    for (const std::size_t index : vertexBuffersOf(context.scene, mesh)) {
        const Buffer& buffer = context.scene.buffers[index];
        const std::vector<std::string> values = valuesIfFew(buffer);
        const auto isFloat = [](Scalar type) { return type == Scalar::F32; };
        if (values.empty() || !std::ranges::all_of(buffer.types(), isFloat)) continue;
        // Wrapped here, since ImGui would break a number at its point.
        std::string text = fmt::format("float {}Data[] = {{", camelCase(buffer.name));
        for (const std::string& value : values) {
            const std::string word = value + (&value == &values.back() ? "};" : ", ");
            const std::string line = text.substr(text.rfind('\n') + 1) + word;
            text += textWidth(line) > ImGui::GetContentRegionAvail().x ? "\n" + word : word;
        }
        paragraph(text, context.theme.colours().muted);
        context.fields.add("geometry.array");
    }
}

class GeometryPanel final : public Panel {
public:
    void draw(const Context& context) override {
        const Scene& scene = context.scene;
        const Mesh* mesh = chooseMesh(context);
        if (!mesh) {
            caption(context, "The scene has no mesh.");
            drawAddDrawMenu(context, "geometry");
            return;
        }
        std::optional<std::size_t> draw = context.drawIndex();
        if (draw && scene.draws[*draw].mesh != mesh->name) draw.reset();

        const IdScope id(mesh->name);
        if (staysBrief(context, isWithin(context.revealing, "mesh") ||
                                    isWithin(context.revealing, bufferField(mesh->indexBuffer)))) {
            table_.draw(context, *mesh, draw, true);
            if (!context.findingsHeld) drawArrayLiterals(context, *mesh);
            drawUnfoldButton(context, "More: buffers, pointers and indices");
            return;
        }
        drawVertices(context, *mesh, draw);
        pointers_.draw(context, *mesh, draw ? programOfChosenDraw(context).get() : nullptr);
        if (indices_.draw(context, *mesh, draw ? scene.draws[*draw].range.mode : Mode::Triangles)) {
            paste_.open(scene, mesh->indexBuffer);
        }
        drawUnreadBuffers(context);
        paste_.draw(context, *mesh);
    }

private:
    /// The mesh of the chosen draw, unless one was asked for that no draw uses.
    const Mesh* chooseMesh(const Context& context) {
        const Scene& scene = context.scene;
        if (scene.meshes.empty()) return nullptr;
        const std::optional<std::size_t> draw = context.drawIndex();
        const std::string drawn = draw ? scene.draws[*draw].mesh : scene.meshes[0].name;
        if (std::exchange(followed_, drawn) != drawn || !findByName(scene.meshes, shown_)) {
            shown_ = drawn;
        }
        std::optional<std::string> wanted;
        if (!context.revealing.empty() &&
            !meshHolds(scene, *findByName(scene.meshes, shown_), context.revealing)) {
            for (const Mesh& mesh : scene.meshes) {
                if (!wanted && meshHolds(scene, mesh, context.revealing)) wanted = mesh.name;
            }
        }
        if (scene.meshes.size() > 1) {
            formLabel(context, "Mesh", {}, 44);
            const auto picked = choice(context, "geometry.mesh", shown_,
                                       partNames(scene, Refers::Mesh), {.glTerms = false});
            if (picked) wanted = picked;
            ImGui::SameLine();
            drawMeshMenu(context, "geometry.meshes", shown_);
        }
        if (wanted) {
            shown_ = *wanted;
            const auto user = std::ranges::find(scene.draws, shown_, &Draw::mesh);
            if (user != scene.draws.end()) chooseDraw(context, user - scene.draws.begin());
        }
        return findByName(scene.meshes, shown_);
    }

    void drawVertices(const Context& context, const Mesh& mesh, std::optional<std::size_t> draw) {
        const Scene& scene = context.scene;
        const std::vector<std::size_t> buffers = vertexBuffersOf(scene, mesh);
        sectionHeading(context, "Vertices");
        termTooltip(context, "vertex");
        // Above the table, so that it stays under the pointer as the table grows.
        if (!buffers.empty() && button(context, "geometry.add_vertex", "Vertex",
                                       {.icon = Icon::Plus, .compact = true, .flows = true})) {
            context.edits.change([name = mesh.name](Scene& edited) { addVertex(edited, name); });
            table_.show(vertexCount(scene, mesh));
            if (draw && scene.draws[*draw].range.indexType) {
                context.edits.notify("The new vertex is drawn once an index names it.");
            }
        }
        for (const std::size_t buffer : buffers) {
            drawBufferMenu(context, scene.buffers[buffer], buffers.size() == 1);
        }
        table_.draw(context, mesh, draw, false);
        if (buffers.empty()) return;

        editButton(context, "geometry.reverse_winding", "Reverse winding",
                   {.compact = true,
                    .enabled = draw.has_value(),
                    .tip = "Turns every triangle round, by reordering its indices or vertices"},
                   [draw](Scene& edited) { reverseWinding(edited, *draw); });
        if (!context.presenting &&
            button(context, "geometry.paste", "Paste data", {.compact = true, .flows = true})) {
            paste_.open(scene, scene.buffers[buffers[0]].name);
        }
    }

    static void drawUnreadBuffers(const Context& context) {
        constexpr std::size_t kMostSearched = 64;
        const Scene& scene = context.scene;
        bool headed = false;
        for (std::size_t i = 0; i < std::min(scene.buffers.size(), kMostSearched); ++i) {
            const Buffer& buffer = scene.buffers[i];
            if (isReadByAMesh(scene, buffer.name)) continue;
            if (!std::exchange(headed, true)) sectionHeading(context, "Unused buffers");
            drawBufferMenu(context, buffer, false);
        }
    }

    std::string shown_, followed_;
    VertexTable table_;
    PointerTable pointers_;
    IndexList indices_;
    PasteDialog paste_;
};

}  // namespace

std::unique_ptr<Panel> makeGeometryPanel() { return std::make_unique<GeometryPanel>(); }

}  // namespace glassbox::ui
