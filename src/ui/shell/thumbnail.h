#pragma once

#include <memory>

#include "ui/panel.h"

namespace glassbox::ui {

/// The pixels of the scene's largest picture that fits.
Size thumbnailSize(const Scene& scene, Rect box);
/// In the middle of `box`.
void showThumbnail(const Ui& ui, const Canvas& canvas, Size pixels, Rect box);

/// A small picture of one of a step's own scenes, drawn once.
class Thumbnail {
public:
    /// Draws it in the middle of `box`, as large as fits. `scene` is told from others by its
    /// address.
    void draw(const Context& context, const Scene& scene, double time, Rect box);
    void forget() { scene_ = nullptr; }

private:
    std::unique_ptr<Canvas> canvas_;
    const Scene* scene_ = nullptr;
    View view_;
};

}  // namespace glassbox::ui
