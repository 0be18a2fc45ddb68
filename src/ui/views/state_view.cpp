#include <algorithm>
#include <utility>

#include <imgui_internal.h>

#include "codegen/listing.h"
#include "codegen/story.h"
#include "ui/views/calls/diagram.h"
#include "ui/views/calls/stepper.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

struct DiagramLook {
    StateDetail detail;
    float textSize;
};

/// The first that fits is used.
constexpr DiagramLook kLooks[] = {
    {StateDetail::Full, 1.3F},        {StateDetail::Full, 1.1F},
    {StateDetail::Usual, 1.3F},       {StateDetail::Usual, 1.1F},
    {StateDetail::Usual, 1},          {StateDetail::Usual, kSmallText},
    {StateDetail::Terse, kSmallText}, {StateDetail::Narrow, kSmallText}};

class StateView : public Panel {
public:
    void draw(const Context& context) override {
        const std::size_t made = callsMade(context);
        const bool moved = std::exchange(made_, made) != made;
        if (moved || frame_ != context.frame()) replay(context);

        callStepper(context, "gl");
        drawLastCall(context);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + context.theme.px(3));
        ImGui::BeginChild("diagram",
                          {0, std::max(ImGui::GetContentRegionAvail().y, context.theme.px(60))}, 0,
                          ImGuiWindowFlags_HorizontalScrollbar);
        chooseLook(context);
        if (!diagram_)
            diagram_ = diagramOf(context.drawnScene, *frame_, *before_, *after_, look_.detail);
        const std::optional<Rect> change = drawDiagram(context, *diagram_, look_.textSize);
        // The content's new size is known a frame later, and scrolling is limited by it.
        if (change && (moved || movedBefore_)) {
            ImGui::ScrollToRect(
                ImGui::GetCurrentWindow(), {change->min, change->max},
                ImGuiScrollFlags_KeepVisibleEdgeX | ImGuiScrollFlags_KeepVisibleCenterY);
            context.edits.requestFrame();
        }
        movedBefore_ = moved;
        ImGui::EndChild();
    }

private:
    void replay(const Context& context) {
        frame_ = context.frame();
        before_ = stateAfter(*frame_, made_ == 0 ? 0 : made_ - 1);
        after_ = before_;
        diagram_.reset();
        call_.clear();
        story_ = "A new context: nothing exists, nothing is bound, and every switch is off.";
        failed_ = false;
        if (made_ == 0) return;
        const Command& last = (*frame_)[made_ - 1];
        failed_ = fullFaultOf(*before_, last) != Fault::None;
        after_->apply(last, made_ - 1);
        call_ = Listing(context.drawnScene, *frame_).statement(last);
        story_ = storyOf(*frame_, *before_, last);
    }

    /// Beside the stepper, with its story under it.
    void drawLastCall(const Context& context) const {
        const Palette& colours = context.theme.colours();
        ImGui::SameLine();
        {
            const FontScope font(context.theme, Font::Code, kSmallText);
            ImGui::Dummy(
                {std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetItemRectSize().y});
            Rect rest = lastItemRect();
            const bool off = made_ > 0 && (*frame_)[made_ - 1].forgotten;
            // Where it does not all fit, the function matters more than what takes its result.
            const auto function = std::ranges::find(call_, CodeStyle::Function, &CodeSpan::style);
            const bool whole =
                function == call_.end() || textWidth(plainText(call_)) <= rest.width();
            for (const CodeSpan& span : std::span(whole ? call_.begin() : function, call_.end())) {
                // The room's last letter is kept for an ellipsis.
                const bool cut =
                    &span != &call_.back() && textWidth(span.text + "…") > rest.width();
                drawTextIn(rest, cut ? span.text + "…" : span.text,
                           off ? colours.muted : colourOf(context.theme, span.style));
                if (cut) break;
                rest.min.x += textWidth(span.text);
            }
            if (ImGui::IsItemHovered() && made_ > 0) {
                tooltip(context, plainText(call_));
                context.edits.hover(CallRef{made_ - 1});
            }
        }
        if (context.findingsHeld) return;
        const FontScope font(context.theme, Font::Text, kSmallText);
        paragraph(story_, failed_ ? colours.error.ink : colours.text);
        context.fields.add(failed_ ? "gl.error" : "gl.story");
    }

    /// Chosen for the state after all the calls, so that it does not change while stepping.
    void chooseLook(const Context& context) {
        const ImVec2 room = ImGui::GetWindowSize();
        const Fit fit{context.revision, room.x, room.y, context.theme.fontSize(kSmallText)};
        if ((fit_ && context.inGesture) || std::exchange(fit_, fit) == fit) return;
        diagram_.reset();
        const GlState last = stateAfter(*frame_, frame_->size());
        for (const DiagramLook& look : kLooks) {
            look_ = look;
            const ImVec2 size = measureDiagram(
                context, diagramOf(context.drawnScene, *frame_, last, last, look.detail),
                look.textSize);
            const bool smallest = look.textSize == kSmallText;
            if (size.x + ImGui::GetStyle().ScrollbarSize <= room.x &&
                (size.y <= room.y || smallest))
                return;
        }
    }

    struct Fit {
        std::uint64_t revision;
        float width, height, fontSize;
        bool operator==(const Fit&) const = default;
    };

    std::shared_ptr<const Frame> frame_;
    std::size_t made_ = 0;
    bool movedBefore_ = false;
    std::optional<GlState> before_, after_;
    CodeLine call_;
    std::string story_;
    bool failed_ = false;
    std::optional<Fit> fit_;
    DiagramLook look_ = kLooks[0];
    std::optional<StateDiagram> diagram_;
};

}  // namespace

std::unique_ptr<Panel> makeStatePanel() { return std::make_unique<StateView>(); }

}  // namespace glassbox::ui
