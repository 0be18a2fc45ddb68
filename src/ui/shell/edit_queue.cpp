#include "ui/shell/edit_queue.h"

#include <utility>

#include "ui/shell/documents.h"

namespace glassbox::ui {

void EditQueue::later(std::function<void(const Desk&)> command) {
    commands_.push_back(std::move(command));
    frameRequested_ = true;
}

void EditQueue::runEach(std::vector<std::function<void(const Desk&)>>& queue) {
    for (const auto& task : std::exchange(queue, {})) {
        try {
            task(desk_);
        } catch (const FileError& error) {
            desk_.screen.messages.emplace_back(error.what());
        } catch (const std::exception& error) {
            desk_.screen.notify(error.what());
            frameRequested_ = true;
        }
    }
}

void EditQueue::applyEdits() {
    desk_.workspace.view([&](Viewing& viewing) { viewing.hovered = std::exchange(hovered_, {}); });
    runEach(edits_);
}

void EditQueue::applyCommands() { runEach(commands_); }

bool EditQueue::takeFrameRequest() { return std::exchange(frameRequested_, false); }

void EditQueue::change(std::function<void(Scene&)> edit) {
    edits_.emplace_back(
        [edit = std::move(edit)](const Desk& desk) { desk.workspace.change(edit); });
}

void EditQueue::look(std::function<void(Viewing&)> change) {
    edits_.emplace_back(
        [change = std::move(change)](const Desk& desk) { desk.workspace.view(change); });
}

void EditQueue::select(Selection what) {
    look([=](Viewing& viewing) { viewing.selected = what; });
}

void EditQueue::chooseItem(std::optional<ItemId> item) {
    look([=](Viewing& viewing) { viewing.item = item; });
}

void EditQueue::choosePixel(std::optional<glm::ivec2> pixel) {
    look([=](Viewing& viewing) { viewing.pixel = pixel; });
}

void EditQueue::setTime(double seconds) {
    look([=](Viewing& viewing) { viewing.view.time = seconds; });
}

void EditQueue::setPlaying(bool playing) {
    look([=](Viewing& viewing) { viewing.playing = playing; });
}

void EditQueue::setCallCursor(std::optional<std::size_t> calls) {
    look([=](Viewing& viewing) { viewing.view.calls = calls; });
}

void EditQueue::setPrimitiveLimit(std::optional<PrimitiveLimit> limit) {
    look([=](Viewing& viewing) { viewing.view.primitives = limit; });
}

void EditQueue::isolate(std::optional<ItemId> item) {
    look([=](Viewing& viewing) { viewing.view.only = item; });
}

void EditQueue::setOverlays(const Overlays& overlays) {
    look([=](Viewing& viewing) { viewing.overlays = overlays; });
}

void EditQueue::setPictureSize(Size size) {
    look([=](Viewing& viewing) { viewing.view.size = size; });
}

void EditQueue::setProfile(Profile profile) {
    look([=](Viewing& viewing) { viewing.view.profile = profile; });
}

void EditQueue::reveal(Field field) {
    later([field = std::move(field)](const Desk& desk) { desk.screen.reveal(field); });
}

void EditQueue::openPanel(std::string_view id) {
    later([id = std::string(id)](const Desk& desk) { desk.screen.open(id); });
}

void EditQueue::notify(std::string message) {
    later([message = std::move(message)](const Desk& desk) { desk.screen.notify(message); });
}

void EditQueue::saveFile(std::string suggestedName, std::string contents) {
    later([name = std::move(suggestedName), contents = std::move(contents)](const Desk& desk) {
        desk.documents.offer(name, contents);
    });
}

}  // namespace glassbox::ui
