#include <algorithm>
#include <cmath>

#include "ui/picture/findings_bar.h"
#include "ui/picture/handles.h"
#include "ui/picture/live_picture.h"
#include "ui/picture/overlay_pen.h"
#include "ui/picture/overlays.h"
#include "ui/picture/toolbar.h"
#include "ui/views/space_view.h"
#include "ui/widgets/buttons.h"

namespace glassbox::ui {
namespace {

/// Hovering points at a primitive. A click also chooses the object and the pixel there.
void pointAtPicture(const Context& context, const Stage& stage, bool clicked) {
    constexpr std::size_t kMostHovered = 3000;
    const ImVec2 mouse = ImGui::GetMousePos();
    const DrawAnalysis* draw = pointableDraw(context);
    std::optional<std::size_t> primitive;
    // Lighting up a primitive's calls means listing all of a crowd's, at every tick of the clock.
    if (draw && (clicked || (draw->primitives.size() <= kMostHovered && !context.scene.crowd))) {
        primitive = primitiveAt(stage, *draw, mouse, context.theme.px(5));
    }
    if (primitive) context.edits.hover(PrimitiveRef{*primitive});
    if (!clicked) return;

    const std::optional<glm::ivec2> pixel = stage.pixelAt(mouse);
    context.edits.choosePixel(pixel);
    if (itemCount(context.scene) > 1) {
        // A slow animation shows an earlier moment than the clock has reached.
        const View& view =
            context.pictures().frame ? context.pictures().frame->view : context.viewing.view;
        const std::optional<ItemId> item =
            pixel ? context.display.pick(context.drawnScene, view, *pixel) : std::nullopt;
        if (item || !primitive) context.edits.chooseItem(item);
        if (item && (!draw || *item != draw->item)) primitive.reset();
    }
    context.edits.select(primitive ? Selection(PrimitiveRef{*primitive}) : Selection());
}

/// The margin alone, since the picture covers the middle and filling is what a frame costs.
void paintMargin(const Context& context, const Stage& stage, ImDrawList& list) {
    const ImU32 colour = context.theme.colours().stage;
    const float rounding = context.theme.px(7);
    const Rect &outer = stage.outer, &image = stage.image;
    list.AddRectFilled(outer.min, {outer.max.x, image.min.y}, colour, rounding,
                       ImDrawFlags_RoundCornersTop);
    list.AddRectFilled({outer.min.x, image.max.y}, outer.max, colour, rounding,
                       ImDrawFlags_RoundCornersBottom);
    list.AddRectFilled({outer.min.x, image.min.y - 1}, {image.min.x, image.max.y + 1}, colour);
    list.AddRectFilled({image.max.x, image.min.y - 1}, {outer.max.x, image.max.y + 1}, colour);
}

class PicturePanel final : public Panel {
public:
    void draw(const Context& context) override {
        drawPictureToolbar(context);
        const ImVec2 min = ImGui::GetCursorScreenPos(), room = ImGui::GetContentRegionAvail();
        const ImVec2 max(min.x + room.x, min.y + room.y);
        const float gap = context.theme.px(6);
        // At a large zoom a bar underneath would leave a stamp of a picture.
        const bool beside =
            !context.findingsApart && room.y < context.theme.px(220) && room.x > 2 * room.y;
        const float left = beside ? min.x + std::floor(room.x / 2) : min.x;
        const Rect bar{{left, beside ? min.y : max.y - bar_.height(context, room)}, max};
        const float barTop = beside || context.findingsApart ? max.y + gap : bar.min.y;
        const bool timed = isAnimated(context.scene);
        const float timeTop = barTop - (timed ? ImGui::GetFrameHeight() + gap : 0);

        const Rect stage{min, {beside ? left - gap : max.x, std::max(timeTop - gap, min.y + 1)}};
        // Also behind the 3D view, since a projection follows the picture's shape.
        stage_ =
            fitStage(stage, context.scene.state.aspect, context.viewing.overlays, context.theme);
        if (stage_.pixels != context.viewing.view.size) context.edits.setPictureSize(stage_.pixels);
        context.viewing.overlays.view3d ? drawSpace(context, stage) : drawStage(context);
        if (timed) {
            ImGui::SetCursorScreenPos({min.x, timeTop});
            drawTimeControls(context, "picture");
        }
        if (context.findingsApart) return;
        bar_.draw(context, {bar.min, {max.x, beside ? stage.max.y : max.y}});
    }

    void beginStep() override { space_ = makeSpaceView(); }

    void paint(const Context& context) override {
        picture_.update(context);
        if (!list_) {
            space_->paint(context);
            return;
        }
        list_->PushClipRect(clip_.min, clip_.max);
        paintOverlays(context, stage_, *list_, numberedHandleRects(context, stage_));
        handles_.paint(context, stage_, *list_);
        if (picture_.isBehind()) {
            OverlayPen(context.theme, *list_, stage_.outer, {})
                .words("Still drawing…", toVec(stage_.image.centre()));
        }
        list_->PopClipRect();
    }

private:
    void drawSpace(const Context& context, Rect room) {
        list_ = nullptr;
        ImGui::BeginChild("space", room.size(), ImGuiChildFlags_NavFlattened,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        space_->draw(context);
        ImGui::EndChild();
    }

    void drawStage(const Context& context) {
        const std::uintptr_t texture = picture_.texture(context.display);

        list_ = ImGui::GetWindowDrawList();
        list_->PushClipRect(stage_.outer.min, stage_.outer.max, true);
        clip_ = {list_->GetClipRectMin(), list_->GetClipRectMax()};
        paintMargin(context, stage_, *list_);
        list_->AddImage(texture, stage_.image.min, stage_.image.max, {0, 1}, {1, 0});
        list_->PopClipRect();
        context.fields.add("picture", stage_.image);

        ImGui::SetCursorScreenPos(stage_.outer.min);
        const ImVec2 size(std::max(stage_.outer.width(), 1.0F),
                          std::max(stage_.outer.height(), 1.0F));
        const bool clicked = ImGui::InvisibleButton("stage", size);
        const bool hovered = ImGui::IsItemHovered();
        if (!handles_.interact(context, stage_) && hovered)
            pointAtPicture(context, stage_, clicked);
    }

    LivePicture picture_;
    Handles handles_;
    FindingsBar bar_;
    std::unique_ptr<Panel> space_ = makeSpaceView();
    Stage stage_;
    Rect clip_;
    ImDrawList* list_ = nullptr;  // Null while the 3D view stands in for the picture.
};

}  // namespace

std::unique_ptr<Panel> makePicturePanel() { return std::make_unique<PicturePanel>(); }

}  // namespace glassbox::ui
