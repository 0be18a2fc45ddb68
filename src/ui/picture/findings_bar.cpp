#include "ui/picture/findings_bar.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ui/picture/count_line.h"
#include "ui/widgets/buttons.h"

namespace glassbox::ui {
namespace {

constexpr float kBarPadX = 10, kBarPadY = 7, kSeverityRoom = 24, kMessageText = 0.94F;

struct SeverityLook {
    Icon icon;
    Tone tone;
};

SeverityLook lookOf(const Palette& colours, Severity severity) {
    if (severity == Severity::Error) return {Icon::Error, colours.error};
    if (severity == Severity::Warning) return {Icon::Warning, colours.warning};
    return {Icon::Note, colours.note};
}

bool offersFix(const Context& context, const Finding& finding) {
    return finding.fix && !context.solving;
}

std::string moreCaption(std::span<const Finding> findings) {
    std::size_t more = findings.empty() ? 0 : findings.size() - 1;
    for (const Finding& finding : findings) more += finding.consequences.size();
    return more == 0 ? "" : fmt::format("{} more", withThousands(more));
}

constexpr ButtonOptions kFixButton{.compact = true, .tip = "Undo takes it back"};
constexpr ButtonOptions kMoreButton{.kind = ButtonKind::Quiet, .menu = true, .compact = true};

/// The fix stands beside the message if that leaves it most of the width, else in the footer.
struct BarLayout {
    float messageWidth = 0, fixWidth = 0, footer = 0;
    float height = 0, used = 0;  // The height keeps room for two lines of message.
    bool fixBeside = true;
};

BarLayout layOutBar(const Context& context, float width) {
    const Theme& theme = context.theme;
    const std::span<const Finding> findings = context.findings();
    const float inner = width - theme.px(2 * kBarPadX + kSeverityRoom);
    const float line = theme.fontSize(kMessageText);
    BarLayout layout{.messageWidth = inner};
    float text = 0;
    if (!findings.empty()) {
        const Finding& root = findings.front();
        if (offersFix(context, root))
            layout.fixWidth = buttonWidth(context, root.fix->label, kFixButton);
        layout.fixBeside = layout.fixWidth < inner * 0.3F;
        if (layout.fixBeside && layout.fixWidth > 0) {
            layout.messageWidth -= layout.fixWidth + theme.px(kBarPadX);
        }
        const FontScope font(theme, Font::Text, kMessageText);
        text = std::max(
            offersFix(context, root) && layout.fixBeside ? ImGui::GetFrameHeight() : 0,
            ImGui::CalcTextSize(root.message.c_str(), nullptr, false, layout.messageWidth).y);
    }
    layout.footer = layout.fixBeside ? theme.fontSize(kSmallText) : ImGui::GetFrameHeight();
    layout.used = std::ceil(text + layout.footer + theme.px(4 + 2 * kBarPadY));
    layout.height = layout.used + std::ceil(std::max(2 * line - text, 0.0F));
    return layout;
}

void goToFinding(const Context& context, const Finding& finding) {
    if (finding.item && itemCount(context.scene) > 1) context.edits.chooseItem(finding.item);
    context.edits.reveal(finding.field);
}

/// The icon and the message, which is a link to the field at fault.
void drawFindingText(const Context& context, const std::string& name, const Finding& finding,
                     ImVec2 room) {
    const Theme& theme = context.theme;
    const FontScope font(theme, Font::Text, kMessageText);
    const float needed = ImGui::CalcTextSize(finding.message.c_str(), nullptr, false, room.x).y;
    const float line = ImGui::GetFontSize();
    const float height = std::min(needed, std::max(std::floor(room.y / line + 0.01F), 1.0F) * line);
    const float indent = theme.px(kSeverityRoom);
    if (ImGui::InvisibleButton(name.c_str(), {std::max(indent + room.x, 1.0F), height},
                               ImGuiButtonFlags_EnableNav)) {
        goToFinding(context, finding);
        ImGui::CloseCurrentPopup();
    }
    context.fields.add(name);
    const Rect box = lastItemRect();
    const SeverityLook look = lookOf(theme.colours(), finding.severity);
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    drawIcon(list, look.icon, {box.min.x + indent / 3, box.min.y + line / 2}, theme.px(16),
             look.tone.ink);
    list.PushClipRect(box.min, box.max, true);
    list.AddText(nullptr, 0, {box.min.x + indent, box.min.y},
                 hovered ? theme.colours().accent : theme.colours().text, finding.message.c_str(),
                 nullptr, room.x);
    list.PopClipRect();
    if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip(context, needed > height ? finding.message : "Go to " + finding.field);
}

void drawFixButton(const Context& context, const std::string& name, const Finding& finding) {
    if (!offersFix(context, finding)) return;
    ButtonOptions options = kFixButton;
    options.width = std::min(buttonWidth(context, finding.fix->label, options),
                             ImGui::GetContentRegionAvail().x);
    if (button(context, name, finding.fix->label, options)) {
        context.edits.change(finding.fix->apply);
        ImGui::CloseCurrentPopup();
    }
}

void drawAllFindings(const Context& context, float width) {
    constexpr std::size_t kMostListed = 30;
    const std::span<const Finding> findings = context.findings();
    const float indent = context.theme.px(kSeverityRoom);
    for (std::size_t i = 0; i < std::min(findings.size(), kMostListed); ++i) {
        const Finding& finding = findings[i];
        if (i > 0) ImGui::Separator();
        drawFindingText(context, fmt::format("findings.{}", i), finding, {width, FLT_MAX});
        ImGui::Indent(indent);
        drawFixButton(context, fmt::format("findings.{}.fix", i), finding);
        if (!finding.consequences.empty()) caption(context, "Because of that:");
        for (std::size_t j = 0; j < std::min(finding.consequences.size(), kMostListed); ++j) {
            drawFindingText(context, fmt::format("findings.{}.{}", i, j), finding.consequences[j],
                            {width - indent, FLT_MAX});
        }
        ImGui::Unindent(indent);
    }
    if (findings.size() > kMostListed) {
        caption(context, fmt::format("And {} more.", findings.size() - kMostListed));
    }
}

/// At the right of `row`. Returns the width that it takes.
float drawMoreButton(const Context& context, Rect row) {
    const std::string more = moreCaption(context.findings());
    if (more.empty()) return 0;
    const float width = buttonWidth(context, more, kMoreButton);
    ImGui::SetCursorScreenPos(
        {row.max.x - width, std::floor(row.centre().y - ImGui::GetFrameHeight() / 2)});
    if (beginMenuButton(context, "findings.more", more, kMoreButton)) {
        drawAllFindings(context, std::min(row.width() * 0.9F, context.theme.px(520)));
        ImGui::EndPopup();
    }
    return width;
}

/// Whole clauses go before any word is cut.
void drawCounts(const Context& context, Rect box, std::string_view counts, ImU32 colour) {
    const FontScope font(context.theme, Font::Text, kSmallText);
    std::string_view shown = counts;
    for (const std::string_view joint : {"; ", " (", " in "}) {
        if (textWidth(shown) > box.width()) shown = shown.substr(0, shown.rfind(joint));
    }
    // The total can be added up from the rest.
    const std::size_t colon = shown.find(": ");
    if (colon != std::string_view::npos && textWidth(shown) > box.width()) {
        const std::string_view parts = shown.substr(colon + 2);
        shown = !context.scene.crowd && textWidth(parts) <= box.width() ? parts
                                                                        : shown.substr(0, colon);
    }
    if (textWidth(shown) > box.width() && !context.findings().empty()) return;
    ImGui::SetCursorScreenPos(box.min);
    ImGui::Dummy(box.size());
    context.fields.add("picture.counts");
    drawTextIn(box, shown, colour);
    if (shown != counts) tooltip(context, counts);
}

/// The count line, under a word on why there is no finding if there is room for that.
void drawAllClear(const Context& context, Rect inner) {
    const Theme& theme = context.theme;
    const Palette& colours = theme.colours();
    const float line = theme.fontSize(kSmallText) + theme.px(4), middle = inner.centre().y;
    const float left = inner.min.x + theme.px(kSeverityRoom);
    drawIcon(*ImGui::GetWindowDrawList(), context.findingsHeld ? Icon::Pause : Icon::Check,
             {inner.min.x + theme.px(kSeverityRoom / 3), middle}, theme.px(14),
             context.findingsHeld ? colours.muted : colours.success.ink);
    const std::string counts = countLine(context);
    if (inner.height() < 2 * line) {
        drawCounts(context, {{left, inner.min.y}, inner.max}, counts, colours.text);
        return;
    }
    const FontScope font(theme, Font::Text, kSmallText);
    const Rect upper{{left, middle - line}, {inner.max.x, middle}};
    const Rect lower{{left, middle}, {inner.max.x, middle + line}};
    const std::size_t colon = counts.find(": ");
    if (textWidth(counts) > upper.width() && colon != std::string::npos) {
        drawTextIn(upper, counts.substr(0, colon + 1), colours.text);
        drawCounts(context, lower, counts.substr(colon + 2), colours.text);
        return;
    }
    drawCounts(context, upper, counts, colours.text);
    // During a gesture only the quick checks are made.
    std::string_view reason =
        context.inGesture ? "No known mistake so far." : "No mistake that Glassbox knows.";
    if (context.findingsHeld) reason = "Explanations are hidden for now.";
    drawTextIn(lower, reason, colours.muted);
}

}  // namespace

float FindingsBar::height(const Context& context, ImVec2 room) {
    if (height_ == 0 || !(context.inGesture || ImGui::IsAnyItemActive())) {
        // Room is kept for a finding, so that one does not move the picture, unless room is scarce.
        const bool brief = context.findings().empty() && room.y < context.theme.px(420);
        height_ = brief ? ImGui::GetFrameHeight() : layOutBar(context, room.x).height;
    }
    return std::min(height_, std::max(room.y * 0.45F, ImGui::GetFrameHeight()));
}

float FindingsBar::heightAcross(const Context& context, float width) {
    if (context.inGesture || ImGui::IsAnyItemActive()) return height_;
    const BarLayout layout = layOutBar(context, width);
    height_ =
        context.findings().empty() ? 0 : layout.height - (layout.fixBeside ? layout.footer : 0);
    return height_;
}

void FindingsBar::draw(const Context& context, Rect box) const {
    const Theme& theme = context.theme;
    const Palette& colours = theme.colours();
    const std::span<const Finding> findings = context.findings();
    const Tone tone = findings.empty() ? Tone{colours.muted, colours.border, 0}
                                       : lookOf(colours, findings.front().severity).tone;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box.min, box.max, tone.fill, theme.px(7));
    list.AddRect(box.min, box.max, tone.line, theme.px(7));
    context.fields.add("findings", box);

    const ImVec2 pad(
        theme.px(kBarPadX),
        std::min(theme.px(kBarPadY), (box.height() - theme.fontSize(kMessageText)) / 2));
    Rect inner{{box.min.x + pad.x, box.min.y + pad.y}, {box.max.x - pad.x, box.max.y - pad.y}};
    if (findings.empty()) {
        drawAllClear(context, inner);
        return;
    }
    // A bar that is held lower than it wants drops the footer first, unless the fix is in it.
    const BarLayout layout = layOutBar(context, box.width());
    const bool hasFooter = layout.fixBeside
                               ? box.height() + 1 >= layout.used
                               : inner.height() >= theme.fontSize(kMessageText) + layout.footer;
    // What a short message leaves over goes above and below, not between the lines.
    const float spare = std::floor(std::max(box.height() - layout.used, 0.0F) / 2);
    inner.min.y += spare;
    inner.max.y -= spare;
    const float textBottom = inner.max.y - (hasFooter ? layout.footer : 0);
    Rect footer{{inner.min.x + theme.px(kSeverityRoom), textBottom}, inner.max};

    ImGui::SetCursorScreenPos(inner.min);
    drawFindingText(context, "findings.root", findings.front(),
                    {layout.messageWidth, textBottom - inner.min.y});
    if (offersFix(context, findings.front()) && (layout.fixBeside || hasFooter)) {
        const float middle = std::floor((inner.min.y + textBottom - ImGui::GetFrameHeight()) / 2);
        ImGui::SetCursorScreenPos(layout.fixBeside ? ImVec2(inner.max.x - layout.fixWidth, middle)
                                                   : footer.min);
        drawFixButton(context, "findings.fix", findings.front());
        if (!layout.fixBeside) footer.min.x += layout.fixWidth + theme.px(kBarPadX);
    }
    if (!hasFooter) return;
    footer.max.x -= drawMoreButton(context, footer);
    drawCounts(context, footer, countLine(context), colours.muted);
}

}  // namespace glassbox::ui
