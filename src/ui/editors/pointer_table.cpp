#include "ui/editors/pointer_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/edit_layout.h"
#include "scene/edit_parts.h"
#include "ui/editors/table_parts.h"
#include "ui/widgets/field_controls.h"
#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

struct PointerColumns {
    float name = 0, size = 0, type = 0, normalized = 0, bytes = 0;
    bool hasSteppers = true;
    /// There is no room for the name beside the rest, so it has a line of its own.
    bool stacked = false;
};

PointerColumns measurePointers(const Context& context, const Mesh& mesh) {
    const Theme& theme = context.theme;
    std::vector<std::string> types;
    PointerColumns columns{
        .size = theme.px(30), .normalized = smallTextPx(theme, 30), .bytes = theme.px(62)};
    for (const Attribute& attribute : mesh.attributes) {
        types.emplace_back(nameOf(attribute.layout.type));
        columns.name = std::max(columns.name, checkboxWidth(context, labelOf(attribute)));
    }
    columns.type = choiceWidth(context, types);
    float spare = ImGui::GetContentRegionAvail().x - columns.size - columns.type -
                  columns.normalized - 2 * columns.bytes - theme.px(kRowMenuWidth) -
                  6 * ImGui::GetStyle().ItemSpacing.x;
    if (spare < columns.name) {
        // The numbers alone, so that a long type's name does not move the rows.
        const float size = smallTextPx(theme, 20), bytes = smallTextPx(theme, 34);
        spare += columns.size - size + 2 * (columns.bytes - bytes);
        columns.size = size;
        columns.bytes = bytes;
        columns.hasSteppers = false;
    }
    columns.stacked = spare < columns.name;
    if (columns.stacked) columns.name = theme.px(17);
    spare -= columns.name;
    const float growth = std::floor(std::clamp(spare / 4, 0.0F, theme.px(24)));
    columns.bytes += growth;
    columns.size += growth / 2;
    columns.name = std::max(columns.name + (columns.stacked ? 0 : growth), 1.0F);
    return columns;
}

void drawPointerHeader(const Context& context, const PointerColumns& columns) {
    ImGui::Dummy({columns.name, 0});
    const auto heading = [&](std::string_view text, std::string_view term, float width) {
        ImGui::SameLine();
        drawColumnTitle(context, text, width);
        termTooltip(context, term);
    };
    heading("size", "size", columns.size);
    heading("type", "type", columns.type);
    heading("norm.", "normalized", columns.normalized);
    heading("stride", "stride", columns.bytes);
    heading("offset", "offset", columns.bytes);
}

void drawPointerArguments(const Context& context, const Mesh& mesh, std::size_t index,
                          const PointerColumns& columns) {
    const Attribute& attribute = mesh.attributes[index];
    const auto field = [&](std::string_view key) { return attributeField(mesh.name, index, key); };
    NumberOptions size = wholeNumber(columns.size);
    const std::size_t step = columns.hasSteppers ? sizeOf(attribute.layout.type) : 0;
    NumberOptions bytes = wholeNumber(columns.bytes, static_cast<double>(step));
    size.speed = 0.04;
    size.dim = bytes.dim = !attribute.enabled;

    fieldNumber(context, field("size"), size);
    ImGui::SameLine();
    fieldChoice(context, field("type"), {.width = columns.type, .dim = !attribute.enabled});
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float aside = (columns.normalized - checkboxWidth(context, {})) / 2;
    ImGui::SameLine(0, gap + aside);
    fieldCheckbox(context, field("normalized"), {}, {.tip = meaningOf("normalized")});
    ImGui::SameLine(0, gap + aside);
    fieldNumber(context, field("stride"), bytes);
    ImGui::SameLine();
    fieldNumber(context, field("offset"), bytes);
}

void drawPointerDetails(const Context& context, const Mesh& mesh, std::size_t index) {
    const Attribute& attribute = mesh.attributes[index];
    const auto field = [&](std::string_view key) { return attributeField(mesh.name, index, key); };
    const float indent = context.theme.px(22), width = context.theme.px(130);
    ImGui::Indent(indent);
    formLabel(context, "Buffer", {}, 50);
    fieldChoice(context, field("buffer"), {.width = width, .glTerms = false});
    fieldCheckbox(context, field("integer"), "Integer",
                  {.flows = true, .tip = meaningOf("integer")});

    formLabel(context, "Feeds", "attribute", 50);
    if (attribute.location) {
        fieldNumber(context, field("location"), wholeNumber(width, 1));
    } else if (const auto name = textField(context, field("name"), attribute.name, width);
               name && !name->empty()) {
        context.edits.set(field("name"), *name);
    }
    if (checkbox(context, fmt::format("geometry.by_location.{}", index), "By location",
                 attribute.location.has_value(), {.flows = true, .tip = meaningOf("location")})) {
        if (attribute.name.empty()) context.edits.set(field("name"), fmt::format("input{}", index));
        context.edits.set(field("location"), attribute.location
                                                 ? FieldValue(std::string())
                                                 : FieldValue(static_cast<std::int64_t>(index)));
    }
    if (button(context, fmt::format("geometry.remove_attribute.{}", index), "Remove the attribute",
               {.icon = Icon::Cross, .compact = true})) {
        context.edits.change(
            [name = mesh.name, index](Scene& scene) { removeAttribute(scene, name, index); });
    }
    ImGui::Unindent(indent);
}

void drawAddAttribute(const Context& context, const Mesh& mesh, const LinkedProgram* program) {
    const ButtonOptions options{.icon = Icon::Plus,
                                .compact = true,
                                .enabled = std::ssize(mesh.attributes) < kAttributeLocations,
                                .flows = true,
                                .tip = "Adds a pointer, and a buffer for it to read"};
    if (!beginMenuButton(context, "geometry.add_attribute", "Attribute", options)) return;
    std::vector<std::pair<std::string, int>> offers;
    const auto offer = [&](const std::string& name, int size, int location) {
        const bool fed = std::ranges::any_of(mesh.attributes, [&](const Attribute& attribute) {
            return attribute.location ? *attribute.location == location : attribute.name == name;
        });
        if (fed || std::ranges::count(offers, name, &std::pair<std::string, int>::first) > 0)
            return;
        offers.emplace_back(name, size);
    };
    for (const Variable& input : program ? program->inputs : std::vector<Variable>()) {
        offer(input.name, input.type.rows, input.location);
    }
    for (const char* usual : {"position", "colour", "normal"}) offer(usual, 3, -1);
    offer("uv", 2, -1);
    offer(unusedName(mesh.attributes, "value"), 1, -1);
    for (const auto& entry : offers) {
        if (menuItem(context, "geometry.add_attribute." + entry.first,
                     fmt::format("{} ({})", entry.first, glslName({.rows = entry.second})))) {
            context.edits.change([name = mesh.name, entry](Scene& scene) {
                addAttribute(scene, name, entry.first, entry.second);
            });
        }
    }
    ImGui::EndPopup();
}

void drawLayoutButtons(const Context& context, const Mesh& mesh) {
    if (vertexBuffersOf(context.scene, mesh).size() > 1) {
        editButton(
            context, "geometry.interleave", "Interleave",
            {.compact = true, .flows = true, .tip = "Merges the buffers into one, row by row"},
            [name = mesh.name](Scene& scene) { interleave(scene, name); });
    }
    if (isInterleaved(context.scene, mesh)) {
        editButton(
            context, "geometry.separate", "Separate",
            {.compact = true, .flows = true, .tip = "Gives each attribute a buffer of its own"},
            [name = mesh.name](Scene& scene) { separate(scene, name); });
    }
}

bool revealsPointerDetail(const Context& context, const Field& attribute) {
    if (!isWithin(context.revealing, attribute)) return false;
    const std::string_view key = context.revealing.substr(attribute.size());
    return key == ".buffer" || key == ".integer" || key == ".name" || key == ".location";
}

}  // namespace

void PointerTable::draw(const Context& context, const Mesh& mesh, const LinkedProgram* program) {
    sectionHeading(context, "Attribute pointers");
    termTooltip(context, "pointer");
    drawAddAttribute(context, mesh, program);
    drawLayoutButtons(context, mesh);
    ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, context.theme.px(4));
    const PointerColumns columns = measurePointers(context, mesh);
    if (!mesh.attributes.empty()) drawPointerHeader(context, columns);
    for (std::size_t i = 0; i < std::min<std::size_t>(mesh.attributes.size(), kMaxColumns); ++i) {
        const Attribute& attribute = mesh.attributes[i];
        const Field field = attributeField(mesh.name, i);
        if (revealsPointerDetail(context, field)) unfolded_.insert(field);
        ImGui::BeginGroup();
        fieldCheckbox(context, field + ".enabled", labelOf(attribute),
                      {.width = columns.stacked ? 0 : columns.name,
                       .colour = context.theme.colours().attribute(i).ink,
                       .tip = meaningOf("enabled")});
        if (columns.stacked) ImGui::Dummy({columns.name, 0});
        ImGui::SameLine();
        drawPointerArguments(context, mesh, i, columns);
        ImGui::SameLine();
        const bool open = unfolded_.contains(field);
        if (button(context, fmt::format("geometry.unfold.{}", i), {},
                   {.kind = ButtonKind::Quiet,
                    .icon = open ? Icon::ChevronUp : Icon::ChevronDown,
                    .width = context.theme.px(kRowMenuWidth),
                    .tip = "Buffer, integer, name or location; remove"}) &&
            unfolded_.erase(field) == 0) {
            unfolded_.insert(field);
        }
        if (open) drawPointerDetails(context, mesh, i);
        ImGui::EndGroup();
        if (ImGui::IsItemHovered() || isWithin(context.revealing, field)) current_ = i;
    }
    ImGui::PopStyleVar();

    if (current_ >= mesh.attributes.size()) current_ = 0;
    call_.draw(context, attributeField(mesh.name, current_), setsPointer);
}

}  // namespace glassbox::ui
