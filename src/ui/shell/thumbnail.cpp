#include "ui/shell/thumbnail.h"

#include <cmath>

#include "frame/record.h"

namespace glassbox::ui {

Size thumbnailSize(const Scene& scene, Rect box) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    return fitAspect(scene.state.aspect, {static_cast<int>(box.width() * density),
                                          static_cast<int>(box.height() * density)});
}

void showThumbnail(const Ui& ui, const Canvas& canvas, Size pixels, Rect box) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const ImVec2 size(static_cast<float>(pixels.width) / density,
                      static_cast<float>(pixels.height) / density);
    const ImVec2 min(std::floor(box.centre().x - size.x / 2),
                     std::floor(box.centre().y - size.y / 2));
    const ImVec2 max(min.x + size.x, min.y + size.y);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImage(static_cast<ImTextureID>(canvas.texture()), min, max, {0, 1}, {1, 0});
    list.AddRect(min, max, ui.theme.colours().border);
}

void Thumbnail::draw(const Context& context, const Scene& scene, double time, Rect box) {
    if (box.empty()) return;
    const View view{.size = thumbnailSize(scene, box), .time = time};
    if (!canvas_) canvas_ = context.display.createCanvas();
    if (&scene != scene_ || view != view_) {
        canvas_->paint(std::make_shared<const Frame>(record(scene, view, context.display)));
        scene_ = &scene;
        view_ = view;
    }
    showThumbnail(context, *canvas_, view.size, box);
}

}  // namespace glassbox::ui
