#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "diagnose/finding.h"
#include "frame/display.h"
#include "ui/field_registry.h"
#include "ui/theme.h"
#include "workspace/derived.h"
#include "workspace/viewing.h"

namespace glassbox::ui {

/// Takes what a panel wants changed. Nothing changes before the UI pass is over.
///
/// All changes to the scene made while one ImGui item is active (a drag, a focused text field)
/// are one undo step, and Escape takes them back. Each is given the scene as the last left it.
class Edits {
public:
    virtual ~Edits() = default;

    /// If `edit` throws, the scene stays as it was and the user sees the message.
    virtual void change(std::function<void(Scene&)> edit) = 0;
    void set(Field field, FieldValue value) {
        change([field = std::move(field), value = std::move(value)](Scene& scene) {
            writeField(scene, field, value);
        });
    }

    /// Whether that edit would pass an exercise that is still open. `name` stands for it.
    virtual bool wouldSolve(std::string_view name, const std::function<void(Scene&)>& edit) = 0;

    /// Lasts one frame: repeat it for as long as the pointer is over the thing.
    virtual void hover(Selection what) = 0;
    virtual void select(Selection what) = 0;
    /// The item that the views explain.
    virtual void chooseItem(std::optional<ItemId> item) = 0;
    virtual void choosePixel(std::optional<glm::ivec2> pixel) = 0;

    virtual void setTime(double seconds) = 0;
    virtual void setPlaying(bool playing) = 0;
    virtual void setCallCursor(std::optional<std::size_t> calls) = 0;
    virtual void setPrimitiveLimit(std::optional<PrimitiveLimit> limit) = 0;
    virtual void isolate(std::optional<ItemId> item) = 0;
    virtual void setOverlays(const Overlays& overlays) = 0;
    /// In the screen's own pixels: ImGui's units times ImGuiIO::DisplayFramebufferScale.
    virtual void setPictureSize(Size size) = 0;
    virtual void setProfile(Profile profile) = 0;

    /// Opens the panel that holds a field, scrolls to its control and outlines it.
    virtual void reveal(Field field) = 0;
    virtual void openPanel(std::string_view id) = 0;
    /// A sentence shown for a few seconds: "Copied".
    virtual void notify(std::string message) = 0;
    /// Asks the user where to save `contents`.
    virtual void saveFile(std::string suggestedName, std::string contents) = 0;
    /// No frames are drawn without input, unless each one asks for the next.
    virtual void requestFrame() = 0;
};

/// What any control needs.
struct Ui {
    const Theme& theme;
    FieldRegistry& fields;
    Profile profile =
        Profile::Desktop;  ///< Whose names for GL's functions and constants are shown.
};

/// All that a panel may know and do. Valid for one call: keep no reference into it.
struct Context : Ui {
    const Scene& scene;
    /// Never the same for two different scenes: the key for anything that a panel caches.
    std::uint64_t revision;
    /// The scene to hand to the display. It is `scene`, except that a program which does not link
    /// is replaced by the last version of it that did.
    const Scene& drawnScene;
    /// The view, clock, overlays, and what is hovered and selected.
    const Viewing& viewing;
    /// The field that Edits::reveal named, for the one frame in which its panel should make its
    /// control appear (choose the buffer, unfold the section). Otherwise empty.
    std::string_view revealing;
    /// A drag or typing is changing the scene: put off what is slow.
    bool inGesture;
    /// A question is waiting for its answer, which no panel may give away.
    bool findingsHeld;
    /// An exercise is still to be passed, and no button may do it for the learner.
    bool solving;
    bool presenting;
    /// The shell shows the findings itself, and the picture keeps no room for them.
    bool findingsApart;
    /// They crashed the driver once, so the display is given empty ones until the user says.
    bool shadersPaused;
    Display& display;
    Edits& edits;
    Derived& derived;

    // Each of these is computed when first asked for, and kept until what it depends on changes.

    const Analysis& analysis() const { return derived.analysis(); }
    /// The draw that the views explain. Null if nothing is drawn.
    const DrawAnalysis* draw() const { return derived.draw(); }
    /// Its index in Scene::draws, which a hidden draw has too. None if the scene has no draws.
    std::optional<std::size_t> drawIndex() const { return derived.drawIndex(); }
    /// Changes whenever analysis() or draw() does: with the scene, time, size and chosen item.
    std::uint64_t analysisRevision() const { return derived.analysisRevision(); }
    /// The same pointer for as long as the picture is the same.
    const std::shared_ptr<const Frame>& frame() const { return derived.frame(); }
    /// What is lit by the thing that is hovered, or else by the one selected.
    const Highlight& highlight() const { return derived.highlight(); }
    /// What the picture has finished drawing, which may lag behind frame().
    PictureLog& pictures() const { return derived.pictures; }
    /// Of `scene`, root cause first.
    std::span<const Finding> findings() const {
        return findingsHeld ? std::span<const Finding>() : derived.findings();
    }
};

/// Its own small state, and content for a scrolling window that the shell has begun.
class Panel {
public:
    virtual ~Panel() = default;

    virtual void draw(const Context& context) = 0;

    /// Before it is first drawn in another step. What the user chose to look at may stay.
    virtual void beginStep() {}

    /// For a panel that fills the room it is given: the height that would show all of it.
    virtual std::optional<float> wantedHeight() const { return std::nullopt; }

    /// Called for each panel that was drawn, after the frame's edits are applied and before
    /// ImGui::Render, so that an edit is in the picture of the same frame. Paint canvases here and
    /// add to the ImDrawList kept from draw(), inside a PushClipRect. No ImGui items; of the edits
    /// only requestFrame().
    virtual void paint(const Context& /*context*/) {}
};

}  // namespace glassbox::ui
