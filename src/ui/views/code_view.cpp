#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "calls/gl_state.h"
#include "codegen/listing.h"
#include "ui/views/calls/call_row.h"
#include "ui/views/calls/edit_watcher.h"
#include "ui/views/calls/stepper.h"
#include "ui/views/linked_table.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/scroll_fade.h"

namespace glassbox::ui {
namespace {

/// What is wrong with a frame's calls, worked out only as far as is asked.
class CallFaults {
public:
    explicit CallFaults(std::shared_ptr<const Frame> frame)
        : frame_(std::move(frame)), state_(*frame_) {}

    bool isOf(const Frame& frame) const { return frame_.get() == &frame; }
    Fault at(std::size_t call) {
        while (faults_.size() <= call)
            faults_.push_back(state_.apply((*frame_)[faults_.size()], faults_.size()));
        return faults_[call];
    }

private:
    std::shared_ptr<const Frame> frame_;
    GlState state_;
    std::vector<Fault> faults_;
};

std::optional<std::size_t> firstCallOf(const Frame& frame, ItemId item) {
    for (std::size_t i = frame.setup.size(); i < frame.size(); ++i) {
        const Origin& origin = frame[i].origin;
        if (origin.part == Origin::Part::Draw && origin.detail == item) return i;
    }
    return std::nullopt;
}

class CodeView : public Panel {
public:
    void draw(const Context& context) override {
        const Frame& frame = *context.frame();
        if (!faults_ || !faults_->isOf(frame)) faults_.emplace(context.frame());
        const Listing listing(context.drawnScene, frame);
        drawToolbar(context, listing);

        ImGui::BeginChild("calls",
                          {0, std::max(ImGui::GetContentRegionAvail().y, context.theme.px(60))},
                          ImGuiChildFlags_NavFlattened, ImGuiWindowFlags_HorizontalScrollbar);
        {
            const FontScope font(context.theme, Font::Code, kSmallText);
            const float padding = std::round(context.theme.px(2));
            ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, padding);
            const CodeColumns columns = columnsFor(context);
            const float room =
                ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize - columns.code - 2;
            rows_.layOut(context, listing, languageOf(context.profile), room, columns.toggle == 0);
            follow(context, columns.height);
            drawVisibleRows(context, listing, columns);
            ImGui::PopStyleVar();
        }
        fadeScrolledEdges(context.theme);
        ImGui::EndChild();
    }

    void beginStep() override {
        watcher_ = {};
        item_.reset();
        isNewStep_ = true;
    }

private:
    void drawToolbar(const Context& context, const Listing& listing) {
        callStepper(context, "code");
        if (const std::size_t off = context.scene.forgotten.size();
            off > 0 && !context.findingsHeld) {
            if (button(context, "forgotten", fmt::format("Switch {} back on", counted(off, "call")),
                       {.flows = true})) {
                context.edits.change([](Scene& scene) { scene.forgotten.clear(); });
            }
        }
        constexpr std::array<std::string_view, 2> kLanguages{"C++", "WebGL2"};
        const ButtonOptions copy{.icon = Icon::Copy,
                                 .flows = true,
                                 .tip = "Copy these calls. File has a whole program to export."};
        const std::string_view copyText = isNarrow(context.theme) ? "" : "Copy";
        alignRightIfFits(segmentedWidth(context, kLanguages) + ImGui::GetStyle().ItemSpacing.x +
                         buttonWidth(context, copyText, copy) + 1);
        const auto picked = segmented(context, "code.language", kLanguages,
                                      static_cast<std::size_t>(languageOf(context.profile)));
        if (button(context, "code.copy", copyText, copy)) {
            ImGui::SetClipboardText(listing.text().c_str());
            context.edits.notify("Copied " + counted(context.frame()->size(), "call"));
        }
        if (picked) context.edits.setProfile(profileOf(static_cast<Language>(*picked)));
    }

    static CodeColumns columnsFor(const Context& context) {
        const float letter = textWidth("0"),
                    height = std::ceil(ImGui::GetFrameHeight() + context.theme.px(2));
        // Headings stand in the margin only where there is room for that.
        const float toggle = ImGui::GetWindowWidth() > 110 * letter ? 24 * letter : 0;
        const auto digits = static_cast<float>(std::to_string(context.frame()->size()).size());
        return {height, toggle, toggle + height, toggle + height + (digits + 3.5F) * letter};
    }

    /// Scrolls to the cursor, an edited call, a selection or a revealed field when it is new.
    void follow(const Context& context, float rowHeight) {
        const Frame& frame = *context.frame();
        std::optional<std::size_t> row = watcher_.changedCall(context);
        if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ||
            (ImGui::IsWindowFocused() && ImGui::IsAnyItemActive())) {
            row.reset();  // The edit is being made here.
        }
        // With several objects, the calls of each frame are what there is to see.
        if (std::exchange(isNewStep_, false) && itemCount(context.scene) > 1) {
            row = std::min(frame.setup.size(), frame.size() - 1);
        }
        if (std::exchange(item_, context.viewing.item) != context.viewing.item && item_) {
            if (const std::optional<std::size_t> first = firstCallOf(frame, *item_)) row = first;
        }
        const Selection& selected = context.viewing.selected;
        if (std::exchange(selected_, selected) != selected &&
            !context.highlight().calls().empty()) {
            row = context.highlight().calls().front();
        }
        if (std::exchange(cursor_, context.viewing.view.calls) != context.viewing.view.calls) {
            row = std::max<std::size_t>(callsMade(context), 1) - 1;
        }
        if (!context.revealing.empty()) {
            for (std::size_t i = frame.size(); i-- > 0;) {
                if (frame[i].forgotten) row = i;
            }
        }
        if (!row) return;
        const float top = static_cast<float>(rows_.firstLineOf(*row)) * rowHeight,
                    room = ImGui::GetWindowHeight();
        // With the next call in sight too.
        const float bottom = static_cast<float>(rows_.firstLineOf(*row + 1) + 1) * rowHeight;
        if (top < ImGui::GetScrollY() || bottom > ImGui::GetScrollY() + room) {
            ImGui::SetScrollY(top - std::floor(room / rowHeight / 2 - 0.5F) * rowHeight);
            context.edits.requestFrame();
        }
    }

    void drawVisibleRows(const Context& context, const Listing& listing,
                         const CodeColumns& columns) {
        const std::size_t total = context.frame()->size();
        const ImVec2 origin = ImGui::GetCursorScreenPos();
        const auto topOf = [&](std::size_t call) {
            return origin.y + static_cast<float>(rows_.firstLineOf(call)) * columns.height;
        };
        const auto callAt = [&](float y) {
            return rows_.callAt(static_cast<std::size_t>(std::max(y / columns.height, 0.0F)));
        };
        // One more at each end, for the keyboard to move to.
        const float scroll = ImGui::GetScrollY(),
                    right = origin.x + ImGui::GetScrollX() + ImGui::GetWindowWidth();
        const std::size_t end = std::min(callAt(scroll + ImGui::GetWindowHeight()) + 2, total);
        for (std::size_t i = callAt(scroll - columns.height); i < end; ++i) {
            ImGui::PushID(static_cast<int>(i));
            drawCallRow(context, {listing, languageOf(context.profile), rows_, columns}, i,
                        faults_->at(i), {{origin.x, topOf(i)}, {right, topOf(i + 1)}});
            ImGui::PopID();
        }
        ImGui::SetCursorScreenPos({origin.x, topOf(total)});
        ImGui::Dummy({0, 0});
    }

    std::optional<CallFaults> faults_;
    EditWatcher watcher_;
    CodeRows rows_;
    std::optional<std::size_t> cursor_;
    Selection selected_;
    std::optional<ItemId> item_;
    bool isNewStep_ = true;
};

}  // namespace

std::unique_ptr<Panel> makeCodePanel() { return std::make_unique<CodeView>(); }

}  // namespace glassbox::ui
