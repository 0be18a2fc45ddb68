#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "ui/views/fragment_details.h"
#include "ui/views/linked_table.h"
#include "ui/views/magnifier.h"
#include "ui/views/pixel_events.h"
#include "ui/views/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"

namespace glassbox::ui {
namespace {

void drawGridChoice(const Context& context) {
    constexpr std::array kSides{0, 32, 16, 8};
    constexpr std::array<std::string_view, 4> kNames{"Every pixel", "32", "16", "8"};
    Overlays overlays = context.viewing.overlays;
    const auto current =
        static_cast<std::size_t>(std::ranges::find(kSides, overlays.grid) - kSides.begin());
    if (const auto picked = segmented(context, "pixel.grid", kNames, current)) {
        overlays.grid = kSides[*picked];
        context.edits.setOverlays(overlays);
    }
    tooltip(context, "Draws the picture with only this many pixels a side, to show rasterization.");
}

void drawCoordinates(const Context& context, glm::ivec2 pixel) {
    const Size size = context.viewing.view.size;
    for (int axis = 0; axis < 2; ++axis) {
        if (axis == 1) ImGui::SameLine(0, context.theme.px(8));
        ImGui::AlignTextToFramePadding();
        label(axis == 0 ? "x" : "y", context.theme.colours().muted);
        ImGui::SameLine();
        NumberOptions options = wholeNumber();
        options.lowest = 0;
        options.highest = (axis == 0 ? size.width : size.height) - 1;
        if (const auto value =
                numberField(context, axis == 0 ? "pixel.x" : "pixel.y", pixel[axis], options)) {
            pixel[axis] = static_cast<int>(*value);
            context.edits.choosePixel(pixel);
        }
    }
}

/// Tracing draws the scene several more times.
bool wouldSlowMovement(const Context& context) {
    constexpr std::size_t kManyVertices = 10'000;
    constexpr ItemId kManyObjects = 1000;
    if (!context.inGesture && !(context.viewing.playing && isAnimated(context.scene))) return false;
    std::size_t vertices = 0;
    for (const DrawAnalysis& draw : context.analysis().draws)
        vertices += draw.assembly.elements.size();
    return vertices > kManyVertices || itemCount(context.scene) > kManyObjects;
}

/// Everything that happened to one pixel, in order.
class PixelPanel final : public Panel {
public:
    void draw(const Context& context) override {
        drawGridChoice(context);
        const std::optional<glm::ivec2> pixel = context.viewing.pixel;
        if (!pixel) {
            paragraph("Click the picture to see what made one of its pixels.",
                      context.theme.colours().muted);
            const Size size = context.viewing.view.size;
            if (button(context, "pixel.centre", "Take the centre pixel", {.icon = Icon::Target})) {
                context.edits.choosePixel(glm::ivec2(size.width / 2, size.height / 2));
            }
            return;
        }
        if (wouldSlowMovement(context)) {
            paragraph("In a scene this large, the pixel is traced when all holds still.",
                      context.theme.colours().muted);
            return;
        }
        trace(context, *pixel);
        if (isNarrow(context.theme)) {
            // On a projector a list of any length would be pushed off the screen.
            const bool listFits = !context.presenting || history_.events.size() <= 1;
            return isTall(context.theme) && listFits ? drawStacked(context, *pixel)
                                                     : drawOneHalf(context, *pixel);
        }
        ImGui::SameLine(0, context.theme.px(20));
        drawCoordinates(context, *pixel);
        drawFinalColour(context, *pixel);
        magnify(context, *pixel, sideInARow(context));
        drawEvents(context, std::floor(ImGui::GetContentRegionAvail().x * 0.63F));
        ImGui::SameLine(0, context.theme.px(12));
        drawDetails(context);
    }

private:
    struct Question {
        std::uint64_t revision = 0;
        View view;
        glm::ivec2 pixel{0};
        bool operator==(const Question&) const = default;
    };

    const Analysis& traced(const Context& context) const {
        return ofCrowd_ ? *ofCrowd_ : context.analysis();
    }

    void trace(const Context& context, glm::ivec2 pixel) {
        Question question{context.analysisRevision(), context.viewing.view, pixel};
        if (asked_ == question) return;
        const bool samePicture =
            asked_ && asked_->revision == question.revision && asked_->view == question.view;
        asked_ = question;

        View& view = question.view;
        if (!samePicture) picture_ = context.display.render(context.drawnScene, view);
        if (const std::optional<ItemId> next = firstUnreached(*context.frame()))
            view.primitives = {*next, 0};
        ofCrowd_.reset();
        if (context.scene.crowd) {
            const std::optional<ItemId> seen =
                context.display.pick(context.drawnScene, view, pixel);
            if (!view.only) view.only = seen.value_or(0);
            // One object alone has other calls than the crowd's.
            if (std::exchange(view.calls, std::nullopt)) {
                view.primitives.reset();
                if (!isReached(*context.frame(), *view.only)) view.primitives = {*view.only, 0};
            }
            ofCrowd_ = context.display.analyse(context.drawnScene, view.whole(), view.only);
        }
        history_ = tracePixel(context.drawnScene, traced(context), context.display, view, pixel);
        chosen_ = history_.winner;
        if (!chosen_ && !history_.events.empty()) chosen_ = history_.events.size() - 1;
    }

    /// Where room is short, the list and the weights take turns.
    void drawOneHalf(const Context& context, glm::ivec2 pixel) {
        constexpr std::array<std::string_view, 2> kHalves{"Weights", "Tests"};
        ImGui::SameLine(0, context.theme.px(20));
        const bool showsTests = showsTests_.value_or(history_.events.size() > 1);
        if (segmented(context, "pixel.half", kHalves, showsTests)) showsTests_ = !showsTests;
        drawFinalColour(context, pixel);
        if (showsTests) {
            drawEvents(context, ImGui::GetContentRegionAvail().x);
        } else {
            magnify(context, pixel, sideInARow(context));
            drawDetails(context);
        }
    }

    /// The magnifier beside the weights, and the list under both.
    void drawStacked(const Context& context, glm::ivec2 pixel) {
        drawFinalColour(context, pixel);
        drawCoordinates(context, pixel);
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const float side = std::floor(std::min(room.x * 0.42F, room.y / 2));
        magnify(context, pixel, side);
        drawDetails(context, side);
        drawEvents(context, room.x);
    }

    static float sideInARow(const Context& context) {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        return std::clamp(room.y, context.theme.px(70),
                          std::max(room.x / 6, context.theme.px(120)));
    }

    void magnify(const Context& context, glm::ivec2 pixel, float side) const {
        const PixelEvent* event = chosen_ ? &history_.events[*chosen_] : nullptr;
        const DrawAnalysis* draw = event ? &traced(context).draws[event->draw] : nullptr;
        drawMagnifier(context, picture_, pixel, draw,
                      event ? &draw->primitives[event->primitive] : nullptr, side);
        ImGui::SameLine(0, context.theme.px(8));
    }

    void drawDetails(const Context& context, float height = 0) {
        ImGui::BeginChild("details", {0, height});
        if (chosen_) {
            const PixelEvent& event = history_.events[*chosen_];
            const DrawAnalysis& draw = traced(context).draws[event.draw];
            caption(context,
                    fmt::format("Weights in {} {}{}", primitiveNoun(draw.input.range.mode),
                                event.primitive, event.coverage.onEdge ? ", on its edge" : ""));
            drawFragmentDetails(context, draw, event, outlineFor(draw));
        } else {
            caption(context, "No primitive covers this pixel's centre.");
        }
        if (history_.unlisted > 0)
            caption(context, counted(history_.unlisted, "more primitive") + " not listed.");
        if (context.scene.crowd)
            caption(context, "Of a crowd, only the object in front is traced.");
        ImGui::EndChild();
    }

    const glsl::Outline& outlineFor(const DrawAnalysis& draw) {
        if (std::exchange(outlined_, draw.input.program) != draw.input.program) {
            outline_ = glsl::outlineOf(outlined_->source.vertex, glsl::Stage::Vertex);
        }
        return outline_;
    }

    void drawFinalColour(const Context& context, glm::ivec2 pixel) const {
        const Pen pen{context.theme, *ImGui::GetWindowDrawList()};
        const Rgba colour = picture_.at(pixel.x, picture_.size.height - 1 - pixel.y);
        ImGui::SameLine(0, context.theme.px(20));
        ImGui::Dummy({context.theme.px(34), ImGui::GetFrameHeight()});
        drawSwatch(pen, lastItemRect(), colour);
        context.fields.add("pixel.colour");
        const std::string words = "Final colour " + colourWords(colour);
        tooltip(context,
                fmt::format("{}, as bytes {}, {}, {}", words, colour[0], colour[1], colour[2]));
        if (isNarrow(context.theme)) return;
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        label(words);
    }

    void drawEvents(const Context& context, float width) {
        if (const auto clicked =
                drawPixelEvents(context, table_, traced(context), history_, chosen_, width))
            chosen_ = clicked;
    }

    std::optional<Question> asked_;
    Image picture_;
    std::optional<Analysis> ofCrowd_;  // With the object that is seen at the pixel.
    PixelHistory history_;
    std::optional<std::size_t> chosen_;  // The event whose weights are shown.
    std::shared_ptr<const LinkedProgram> outlined_;
    glsl::Outline outline_;
    LinkedTable table_;
    std::optional<bool> showsTests_;
};

}  // namespace

std::unique_ptr<Panel> makePixelPanel() { return std::make_unique<PixelPanel>(); }

}  // namespace glassbox::ui
