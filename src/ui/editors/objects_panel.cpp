#include <algorithm>

#include <fmt/format.h>

#include "calls/limits.h"
#include "course/presets.h"
#include "ui/editors/brief.h"
#include "ui/editors/call_meters.h"
#include "ui/editors/draw_list.h"
#include "ui/editors/strategy_chart.h"
#include "ui/editors/texture_editor.h"
#include "ui/widgets/field_controls.h"

namespace glassbox::ui {
namespace {

void drawProgramMix(const Context& context) {
    const Scene& scene = context.scene;
    const std::vector<std::string>& mix = scene.crowd->programs;
    const std::string text = mix.empty() ? "Each draw's own" : counted(mix.size(), "program");
    if (!beginMenuButton(context, "crowd.programs", text,
                         {.menu = true,
                          .compact = true,
                          .flows = true,
                          .tip = "The programs that are dealt out among the objects"})) {
        return;
    }
    for (const Program& program : scene.programs) {
        const bool mixed = std::ranges::count(mix, program.name) > 0;
        if (!checkbox(context, "objects.mix." + program.name, program.name, mixed)) continue;
        std::vector<std::string> names = mix;
        if (std::erase(names, program.name) == 0) names.push_back(program.name);
        context.edits.set("crowd.programs", names);
    }
    ImGui::Separator();
    if (menuItem(context, "objects.mix_three", "Mix colours, lit and textured")) {
        context.edits.change([](Scene& edited) {
            edited.crowd->programs.clear();
            for (const ProgramPreset preset :
                 {ProgramPreset::Tinted, ProgramPreset::Lit, ProgramPreset::Textured}) {
                edited.crowd->programs.push_back(addPresetProgram(edited, preset, edited.draws));
            }
        });
    }
    ImGui::EndPopup();
}

void drawChosenObject(const Context& context) {
    const std::optional<ItemId> item = context.viewing.item;
    if (!item) return;
    const Draw draw = drawOf(context.scene, *item);
    if (button(context, "objects.chosen",
               fmt::format("Object {}: {}, {}", *item, draw.mesh, draw.program),
               {.icon = Icon::Cross, .compact = true, .tip = "Choose none"})) {
        context.edits.isolate(std::nullopt);
        context.edits.chooseItem(std::nullopt);
    }
    const bool alone = context.viewing.view.only == item;
    if (button(context, "objects.isolate", "Alone",
               {.icon = Icon::Target, .compact = true, .selected = alone, .flows = true})) {
        context.edits.isolate(alone ? std::nullopt : item);
    }
}

void drawCrowdSwitch(const Context& context) {
    const bool on = context.scene.crowd.has_value();
    constexpr std::string_view kText = "Many copies";
    sectionHeading(context, "Crowd");
    alignRightIfFits(checkboxWidth(context, kText));
    if (!checkbox(context, "objects.crowd", kText, on,
                  {.enabled = !context.scene.draws.empty(),
                   .tip = "Scatters copies of the draws, each with its own model and tint"})) {
        return;
    }
    context.edits.isolate(std::nullopt);
    context.edits.chooseItem(std::nullopt);
    context.edits.change(
        [on](Scene& scene) { scene.crowd = on ? std::nullopt : std::optional(Crowd{}); });
}

void drawCrowdRecipe(const Context& context, const Crowd& crowd) {
    constexpr float kLabel = 74;
    formLabel(context, "Objects", {}, kLabel);
    NumberOptions count = wholeNumber(smallTextPx(context.theme, 64));
    count.lowest = 1;
    count.highest = kMaxObjects;
    count.speed = std::max(0.2, static_cast<double>(crowd.count) / 100);
    NumberOptions bar = count;
    bar.width = shareOfLine(1, count.width + ImGui::GetStyle().ItemSpacing.x);
    if (const auto slid = sliderField(context, "crowd.count.slider",
                                      static_cast<double>(crowd.count), {}, bar, true)) {
        context.edits.set("crowd.count", *slid);
    }
    ImGui::SameLine();
    fieldNumber(context, "crowd.count", count);

    formLabel(context, "Transparent", "blending", kLabel);
    if (const auto share = sliderField(context, "crowd.transparent", crowd.transparent,
                                       fmt::format("{:.0f}%", crowd.transparent * 100),
                                       {.lowest = 0, .highest = 1})) {
        context.edits.set("crowd.transparent", *share);
    }
    // On a projector the counters below need the line.
    if (!context.presenting) {
        formLabel(context, "Seed", {}, kLabel);
        fieldNumber(context, "crowd.seed", wholeNumber(0, 1));
        drawProgramMix(context);
    }
    drawChosenObject(context);
}

struct StrategySwitch {
    std::string_view field, text, tip;
};

constexpr StrategySwitch kStrategySwitches[] = {
    {"strategy.skip_repeats", "Skip repeated binds",
     "Leaves out a call that would set what is already set"},
    {"strategy.sort_by_state", "Sort by state",
     "Draws things with the same program and mesh together, so that more calls repeat"},
    {"strategy.sort_transparent", "Transparent last",
     "Draws transparent things after the others, from far to near"},
    {"strategy.instance", "Instance", "One draw call for all the copies of a mesh"},
    {"strategy.skip_hidden", "Skip what cannot be seen",
     "Leaves out objects that are outside the picture or wholly behind others"},
};

void drawStrategySwitches(const Context& context) {
    const float half = shareOfLine(2);
    bool lineIsOpen = false;
    for (const StrategySwitch& entry : kStrategySwitches) {
        const bool narrow = checkboxWidth(context, entry.text) <= half;
        const bool beside = narrow && lineIsOpen;
        if (beside) ImGui::SameLine();
        fieldCheckbox(context, Field(entry.field), entry.text,
                      {.width = narrow ? half : 0, .tip = entry.tip});
        lineIsOpen = narrow && !beside;
    }
    const std::shared_ptr<const Frame>& frame = context.pictures().frame;
    for (const Withheld& withheld : frame ? frame->withheld : std::vector<Withheld>()) {
        const auto* entry =
            std::ranges::find(kStrategySwitches, withheld.field, &StrategySwitch::field);
        const FontScope font(context.theme, Font::Text, kSmallText);
        paragraph(fmt::format("“{}” is held back. {}",
                              entry == std::end(kStrategySwitches) ? withheld.field : entry->text,
                              withheld.reason),
                  context.theme.colours().warning.ink);
        context.fields.add("objects.withheld");
    }
}

class ObjectsPanel final : public Panel {
public:
    void draw(const Context& context) override {
        const std::optional<Crowd>& crowd = context.scene.crowd;
        if (!crowd) drawDrawList(context);
        if (!crowd && staysBrief(context, isWithin(context.revealing, "strategy"))) {
            if (!context.scene.textures.empty()) textures_.draw(context);
            drawUnfoldButton(context, "More: crowds, call counts and textures");
            return;
        }
        drawCrowdSwitch(context);
        if (crowd) drawCrowdRecipe(context, *crowd);
        // One draw has no order to choose and no repeat to skip.
        if (crowd || context.scene.draws.size() > 1 || context.scene.strategy != Strategy{}) {
            sectionHeading(context, "From list to calls");
            chart_.draw(context);
            drawStrategySwitches(context);
            meters_.draw(context);
        }
        if (crowd) drawDrawList(context);
        textures_.draw(context);
    }

private:
    CallMeters meters_;
    StrategyChart chart_;
    TextureEditor textures_;
};

}  // namespace

std::unique_ptr<Panel> makeObjectsPanel() { return std::make_unique<ObjectsPanel>(); }

}  // namespace glassbox::ui
