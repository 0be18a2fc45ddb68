#include "ui/editors/texture_editor.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "scene/edit_parts.h"
#include "scene/keys.h"
#include "scene/shapes.h"
#include "ui/editors/part_menus.h"
#include "ui/widgets/field_controls.h"
#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

std::optional<Pattern> choosePattern(const Context& context, std::string_view name,
                                     std::string_view text, const ButtonOptions& options) {
    if (!beginMenuButton(context, name, text, options)) return std::nullopt;
    std::optional<Pattern> picked;
    for (const Named<Pattern>& pattern : namesOf(Pattern{})) {
        if (menuItem(context, fmt::format("choice.{}", pattern.name), pattern.name)) {
            picked = pattern.value;
        }
    }
    ImGui::EndPopup();
    return picked;
}

bool isBoundByADraw(const Scene& scene, const std::string& texture) {
    return std::ranges::any_of(scene.draws, [&](const Draw& draw) {
        return std::ranges::any_of(draw.textures,
                                   [&](const auto& bound) { return bound.second == texture; });
    });
}

void drawTextureSettings(const Context& context, const Texture& texture, float width) {
    formLabel(context, "Filter", {}, 44);
    fieldChoice(context, textureField(texture.name, "filter"), {.width = width});
    formLabel(context, "Wrap", {}, 44);
    fieldChoice(context, textureField(texture.name, "wrap"), {.width = width});
    if (const auto pattern = choosePattern(context, "textures.pattern", "Pattern",
                                           {.menu = true, .compact = true})) {
        context.edits.change([name = texture.name, kind = *pattern](Scene& scene) {
            Texture& target = *findByName(scene.textures, name);
            Texture filled = patternTexture(name, kind);
            filled.filter = target.filter;
            filled.wrap = target.wrap;
            target = std::move(filled);
        });
    }
    if (button(context, "textures.remove", "Remove", {.compact = true, .flows = true})) {
        context.edits.change([name = texture.name](Scene& scene) { removeTexture(scene, name); });
    }
}

}  // namespace

void TextureEditor::drawPixels(const Context& context, const Texture& texture, float side) {
    // A larger texture is shown by a sample of its pixels.
    constexpr int kMostCells = 32;
    const int longer = std::max(texture.width, texture.height);
    const int step = (longer + kMostCells - 1) / kMostCells;
    const float cell = side / static_cast<float>(longer);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const auto corner = [&](int x, int y) {
        return ImVec2(
            std::round(min.x + cell * static_cast<float>(std::min(x, texture.width))),
            std::round(min.y + cell * static_cast<float>(std::max(texture.height - y, 0))));
    };
    ImGui::InvisibleButton("pixels", {side, side});
    context.fields.add(textureField(texture.name, "pixels"));
    tooltip(context, "Drag to paint. The right button picks up a colour.");

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int y = 0; ImGui::IsItemVisible() && y < texture.height; y += step) {
        for (int x = 0; x < texture.width; x += step) {
            const Rgba colour = texture.pixels[y * texture.width + x];
            list.AddRectFilled(corner(x, y + step), corner(x + step, y),
                               IM_COL32(colour[0], colour[1], colour[2], colour[3]));
        }
    }
    list.AddRect(corner(0, texture.height), corner(texture.width, 0),
                 context.theme.colours().muted);

    if (!ImGui::IsItemHovered()) return;
    const ImVec2 mouse = ImGui::GetMousePos();
    const int x = static_cast<int>((mouse.x - min.x) / cell);
    const int y = texture.height - 1 - static_cast<int>((mouse.y - min.y) / cell);
    if (x < 0 || x >= texture.width || y < 0 || y >= texture.height) return;
    list.AddRect(corner(x, y + 1), corner(x + 1, y), context.theme.colours().accent, 0, 0, 2.0F);
    const int index = y * texture.width + x;
    const Rgba under = texture.pixels[index];
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        brush_ = glm::dvec4(under[0], under[1], under[2], under[3]) / 255.0;
    }
    if (ImGui::IsItemActive() && under != toRgba(brush_)) {
        context.edits.change([name = texture.name, index, colour = toRgba(brush_)](Scene& scene) {
            findByName(scene.textures, name)->pixels.set(index, colour);
        });
    }
}

void TextureEditor::draw(const Context& context) {
    const Scene& scene = context.scene;
    sectionHeading(context, "Textures");
    termTooltip(context, "texture");
    for (const Texture& texture : scene.textures) {
        if (isWithin(context.revealing, textureField(texture.name))) shown_ = texture.name;
    }
    const Texture* texture = findByName(scene.textures, shown_);
    if (!texture && !scene.textures.empty()) texture = &scene.textures.front();
    if (texture && scene.textures.size() > 1) {
        ImGui::SameLine();
        shown_ = choice(context, "textures.shown", texture->name, partNames(scene, Refers::Texture),
                        {.glTerms = false})
                     .value_or(shown_);
    }
    if (const auto pattern = choosePattern(context, "textures.add", "Texture",
                                           {.icon = Icon::Plus, .compact = true, .flows = true})) {
        shown_ = unusedName(scene.textures, std::string(nameOf(*pattern)));
        context.edits.change([added = patternTexture(shown_, *pattern)](Scene& edited) {
            edited.textures.push_back(added);
        });
    }
    if (!texture) return;

    drawPixels(context, *texture, std::floor(context.theme.px(128)));
    sameLineIfFits(context.theme.px(190));
    ImGui::BeginGroup();
    formLabel(context, "Name", {}, 44);
    const float width = std::min(shareOfLine(1), context.theme.px(170));
    shown_ = drawNameField(context, PartKind::Texture, texture->name, width).value_or(shown_);
    formLabel(context, "Brush", {}, 44);
    brush_ = colourSwatch(context, "textures.brush", brush_, true).value_or(brush_);
    drawTextureSettings(context, *texture, width);
    ImGui::EndGroup();
    if (!context.findingsHeld && !isBoundByADraw(scene, texture->name)) {
        caption(context,
                "No draw uses it. Choose it for a sampler2D; the ready-made program Textured, in "
                "Shaders, has one.");
        context.fields.add("textures.unused");
    }
}

void drawTextureChoice(const Context& context, std::size_t draw, const std::string& sampler,
                       float width) {
    const auto& bound = context.scene.draws[draw].textures;
    const auto found = bound.find(sampler);
    std::vector<std::string> names = partNames(context.scene, Refers::Texture);
    names.insert(names.begin(), "");
    const auto picked = choice(context, drawField(draw, "textures." + sampler),
                               found == bound.end() ? "" : found->second, names,
                               {.width = width, .glTerms = false});
    if (!picked) return;
    context.edits.change([draw, sampler, name = *picked](Scene& scene) {
        scene.draws[draw].textures[sampler] = name;
        if (name.empty()) scene.draws[draw].textures.erase(sampler);
    });
}

}  // namespace glassbox::ui
