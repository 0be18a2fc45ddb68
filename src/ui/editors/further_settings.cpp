#include "ui/editors/further_settings.h"

#include <fmt/format.h>

#include "calls/settings.h"
#include "ui/widgets/field_controls.h"

namespace glassbox::ui {
namespace {

constexpr float kLabelWidth = 104;

void drawChoices(const Context& context, const Setting& setting, const RasterState& state,
                 const Field& field) {
    const Setting::Values values = setting.read(state);
    std::vector<std::string> chosen(setting.count);
    for (std::size_t i = 0; i < setting.count; ++i)
        chosen[i] = setting.parameter(i).nameOfConstant(values[i]);
    const float left = ImGui::GetCursorPosX();
    const float width = std::min(shareOfLine(1), context.theme.px(190));
    if (setting.count == 1) return fieldChoice(context, field, {.width = width});
    for (std::size_t i = 0; i < setting.count; ++i) {
        std::vector<std::string> names;
        for (const Constant& constant : setting.parameter(i).constants)
            names.emplace_back(constant.name);
        // One below the other, so that there is room to say which is which.
        if (i > 0) ImGui::SetCursorPosX(left);
        const std::string prefix = fmt::format("{}: ", setting.parameter(i).name);
        if (const auto picked = choice(context, fmt::format("{}.{}", field, i), chosen[i], names,
                                       {.width = width, .prefix = prefix})) {
            chosen[i] = *picked;
            context.edits.set(field, chosen);
        }
    }
}

void drawFlags(const Context& context, const Setting& setting, const RasterState& state,
               const Field& field) {
    const Setting::Values values = setting.read(state);
    for (std::size_t i = 0; i < setting.count; ++i) {
        if (!checkbox(context, fmt::format("{}.{}", field, i), setting.parameter(i).name,
                      values[i] != 0, {.flows = true}))
            continue;
        Numbers edited(values.begin(), values.begin() + setting.count);
        edited[i] = 1 - edited[i];
        context.edits.set(field, edited);
    }
}

void drawSetting(const Context& context, const Setting& setting, const RasterState& state,
                 const Field& field) {
    const Parameter::Kind kind = setting.parameter(0).kind;
    if (kind == Parameter::Kind::Flag && setting.count == 1)
        return fieldCheckbox(context, field, setting.label, {.tip = setting.help});
    ImGui::BeginGroup();
    formLabel(context, setting.label, {}, kLabelWidth);
    if (kind == Parameter::Kind::Constant) {
        drawChoices(context, setting, state, field);
    } else if (kind == Parameter::Kind::Flag) {
        drawFlags(context, setting, state, field);
    } else if (setting.count > 1) {
        fieldNumbers(context, field, {.speed = 0.005});
    } else {
        fieldNumber(context, field, wholeNumber(context.theme.px(76)));
    }
    ImGui::EndGroup();
    tooltip(context, setting.help);
}

}  // namespace

void FurtherSettings::draw(const Context& context, std::size_t draw) {
    const DrawRange& range = context.scene.draws[draw].range;
    const RasterState& state = rasterStateOf(context.scene, context.scene.draws[draw]);
    const bool inUse = usesFurtherSettings(state) || range.instances || range.baseVertex != 0;
    if (inUse && !context.revealing.empty()) open_.reset();
    const bool open = open_.value_or(inUse);
    if (button(context, "drawing.further", "Stencil, scissor, instances and more",
               {.icon = open ? Icon::ChevronDown : Icon::ChevronRight, .compact = true}))
        open_ = !open;
    if (!open) return;
    // Putting the last one back must not fold away the control in hand.
    if (ImGui::IsWindowHovered() && ImGui::IsMouseDown(ImGuiMouseButton_Left))
        open_ = open_.value_or(true);

    for (const Setting& setting : allSettings()) {
        if (isFurther(setting) && setting.hasEffect(state))
            drawSetting(context, setting, state, rasterField(context.scene, draw, setting.key));
    }
    const NumberOptions whole = wholeNumber(context.theme.px(76));
    const Field instances = drawField(draw, "instances");
    if (checkbox(context, "drawing.instanced", "Instances", range.instances.has_value(),
                 {.width = smallTextPx(context.theme, kLabelWidth),
                  .tip = "Draws the mesh several times with one call."}))
        context.edits.set(
            instances, range.instances ? FieldValue(std::string()) : FieldValue(std::int64_t{2}));
    if (range.instances) {
        ImGui::SameLine();
        fieldNumber(context, instances, whole);
    }
    if (!range.indexType) return;
    formLabel(context, "Base vertex", {}, kLabelWidth);
    fieldNumber(context, drawField(draw, "base_vertex"), whole);
    tooltip(context, "Added to every index. WebGL has none.");
}

}  // namespace glassbox::ui
