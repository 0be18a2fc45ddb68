#include <fmt/format.h>

#include "scene/edit_parts.h"
#include "ui/editors/brief.h"
#include "ui/editors/call_caption.h"
#include "ui/editors/draw_chooser.h"
#include "ui/editors/further_settings.h"
#include "ui/editors/part_menus.h"
#include "ui/widgets/field_controls.h"
#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

/// The width of a form's control, which leaves room for a row menu after it.
float formControlWidth(const Context& context) {
    return std::min(shareOfLine(1, context.theme.px(kRowMenuWidth + 6)), context.theme.px(230));
}

void drawProgramAndMesh(const Context& context, std::size_t index) {
    const Draw& draw = context.scene.draws[index];
    formLabel(context, "Program");
    const float width = formControlWidth(context);
    fieldChoice(context, drawField(index, "program"), {.width = width, .glTerms = false});
    ImGui::SameLine();
    drawProgramMenu(context, "drawing.programs", index, draw.program);
    formLabel(context, "Mesh");
    drawMeshChoice(context, index, width);
    ImGui::SameLine();
    drawMeshMenu(context, "drawing.meshes", draw.mesh);
}

void drawCallArguments(const Context& context, std::size_t index) {
    const Draw& draw = context.scene.draws[index];
    const auto field = [&](std::string_view key) { return drawField(index, key); };
    formLabel(context, "Mode");
    const float width = formControlWidth(context);
    fieldChoice(context, field("mode"), {.width = width, .prefix = "GL_"});

    const NumberOptions whole = wholeNumber(smallTextPx(context.theme, 104), 1);
    formLabel(context, "Count");
    fieldNumber(context, field("count"), whole);
    DrawRange all =
        wholeRange(context.scene, *findByName(context.scene.meshes, draw.mesh), draw.range.mode);
    all.instances = draw.range.instances;
    if (draw.range != all && !context.findingsHeld) {
        editButton(context, "drawing.whole_mesh", "Draw it all",
                   {.compact = true,
                    .flows = true,
                    .tip = "Sets the call to draw everything that the mesh holds"},
                   [index, all](Scene& scene) { scene.draws[index].range = all; });
    }

    formLabel(context, "Index type");
    std::vector<std::string> types = allNames<DataType>();
    types.insert(types.begin(), "");
    if (const auto type = choice(context, field("index_type"),
                                 draw.range.indexType ? nameOf(*draw.range.indexType) : "", types,
                                 {.width = width, .prefix = "GL_", .none = "none: glDrawArrays"})) {
        context.edits.set(field("index_type"), *type);
    }
    if (draw.range.indexType) {
        formLabel(context, "Index offset");
        fieldNumber(context, field("index_offset"),
                    wholeNumber(whole.width, static_cast<double>(sizeOf(*draw.range.indexType))));
    } else {
        formLabel(context, "First");
        fieldNumber(context, field("first"), whole);
    }
}

/// A switch in the column of a form's labels.
void drawStateSwitch(const Context& context, const Field& field, std::string_view text,
                     std::string_view term) {
    fieldCheckbox(context, field, text,
                  {.width = smallTextPx(context.theme, 104), .tip = meaningOf(term)});
    ImGui::SameLine();
}

void drawRasterState(const Context& context, std::size_t index) {
    const Scene& scene = context.scene;
    const Draw& draw = scene.draws[index];
    const RasterState& state = rasterStateOf(scene, draw);
    const auto field = [&](std::string_view key) { return rasterField(scene, index, key); };
    sectionHeading(context, "State");
    termTooltip(context, "state");
    if (scene.draws.size() > 1 || draw.state) {
        constexpr std::string_view kOwn = "For this draw alone";
        alignRightIfFits(checkboxWidth(context, kOwn));
        if (checkbox(context, "drawing.own_state", kOwn, draw.state.has_value())) {
            context.edits.change([index](Scene& edited) {
                std::optional<RasterState>& own = edited.draws[index].state;
                own = own ? std::nullopt : std::optional(edited.state.raster);
            });
        }
    }

    drawStateSwitch(context, field("cull"), "Cull", "culling");
    const float half = std::min(shareOfLine(2), context.theme.px(190));
    fieldChoice(context, field("cull_face"), {.width = half, .dim = !state.cull});
    ImGui::SameLine();
    fieldChoice(context, field("front_face"), {.width = half, .prefix = "front is "});

    drawStateSwitch(context, field("depth_test"), "Depth test", "depth test");
    fieldChoice(context, field("depth_func"), {.width = half, .dim = !state.depthTest});
    fieldCheckbox(context, field("depth_write"), "Write",
                  {.flows = true, .tip = meaningOf("depth write")});

    drawStateSwitch(context, field("blend"), "Blend", "blending");
    ImGui::BeginGroup();
    std::vector<std::string> factors{std::string(nameOf(state.blendFunc.source)),
                                     std::string(nameOf(state.blendFunc.destination))};
    for (std::size_t i = 0; i < factors.size(); ++i) {
        if (const auto picked = choice(context, fmt::format("{}.{}", field("blend_func"), i),
                                       factors[i], allNames<BlendFactor>(),
                                       {.width = 2 * half + ImGui::GetStyle().ItemSpacing.x,
                                        .prefix = i == 0 ? "fragment × " : "picture × ",
                                        .dim = !state.blend})) {
            factors[i] = *picked;
            context.edits.set(field("blend_func"), factors);
        }
    }
    ImGui::EndGroup();
}

void drawPictureState(const Context& context) {
    sectionHeading(context, "Picture");
    formLabel(context, "Clear colour", "glClearColor");
    const float swatch = ImGui::GetFrameHeightWithSpacing() + context.theme.px(2);
    const float width = std::min(shareOfLine(4, swatch), context.theme.px(76));
    fieldNumbers(context, "state.clear_color", {.width = width});
    ImGui::SameLine();
    const glm::dvec4& clear = context.scene.state.clearColor;
    if (const auto colour = colourSwatch(context, "drawing.clear_colour", clear)) {
        context.edits.set("state.clear_color", Numbers{colour->r, colour->g, colour->b, clear.a});
    }
    formLabel(context, "Clear depth", "glClearDepth");
    fieldNumber(context, "state.clear_depth", {.width = width});
    formLabel(context, "Viewport");
    fieldNumbers(context, "state.viewport", {.width = width, .speed = 0.005});
    tooltip(context, "Left, bottom, width and height, as shares of the picture");
    formLabel(context, "Aspect");
    fieldNumber(context, "state.aspect", {.width = width, .lowest = 0.1, .highest = 10});
}

bool isBeyondTheCall(std::string_view field) {
    return field.find("state") != std::string_view::npos || field.ends_with(".program") ||
           field.ends_with(".mesh");
}

class DrawPanel final : public Panel {
public:
    void draw(const Context& context) override {
        if (const std::optional<std::size_t> index = drawChooser(context, "drawing")) {
            sectionHeading(context, "Draw call");
            termTooltip(context, "draw call");
            if (context.scene.draws[*index].hidden) {
                fieldCheckbox(context, drawField(*index, "hidden"), "Hidden", {.flows = true});
            }
            const Scene& scene = context.scene;
            const bool brief = staysBrief(context, isBeyondTheCall(context.revealing));
            if (!brief) drawAddDrawMenu(context, "drawing", true);
            if (!(brief || context.presenting) || scene.programs.size() > 1 ||
                scene.meshes.size() > 1) {
                drawProgramAndMesh(context, *index);
            }
            drawCallArguments(context, *index);
            call_.draw(context, drawField(*index), isDraw);
            if (brief) {
                drawUnfoldButton(context, "More: culling, depth, blending and the picture");
                return;
            }
            drawRasterState(context, *index);
            further_.draw(context, *index);
        }
        drawPictureState(context);
    }

private:
    CallCaption call_;
    FurtherSettings further_;
};

}  // namespace

std::unique_ptr<Panel> makeDrawPanel() { return std::make_unique<DrawPanel>(); }

}  // namespace glassbox::ui
