#include "app/browser/browser_app.h"

#include <utility>

#include <emscripten/html5.h>

#include "format/files.h"
#include "gl/context.h"
#include "platform/browser/input.h"

namespace glassbox {

BrowserApp::Session::Session(Catalog& catalog, ui::Host& host, const std::optional<Opened>& start)
    : display(gl::openDisplay(nullptr)), shell(catalog, *display, host, start) {
    page::connectInput();
}

BrowserApp::BrowserApp() {
    const page::SiteLessons lessons = page::unpackLessons();
    for (const std::string& name : lessons.missing) {
        messages_.push_back("lessons/index.txt names " + name + ", which this site does not have.");
    }
    const std::vector<std::filesystem::path> files(lessons.files.begin(), lessons.files.end());
    for (const FileError& error : catalog_.addHosted(files)) messages_.emplace_back(error.what());

    try {
        // Only a reload, or a way back in the history, finds this tab's own note.
        if (const std::string note = page::placeNote(); !note.empty()) {
            resumed_ = parseSettings(note).bookmark;
        } else if (const std::string fragment = page::fragment(); !fragment.empty()) {
            start_ = catalog_.open(fragment);
        }
    } catch (const FileError& error) {
        messages_.emplace_back(error.what());
    }
}

void BrowserApp::contextReady() {
    session_ = std::make_unique<Session>(catalog_, host_, std::exchange(start_, std::nullopt));
    ui::Shell& shell = session_->shell;
    if (resumed_) shell.workspace().resume(*resumed_);
    shell.screen().presenting = presenting_;
    shell.screen().messages = std::exchange(messages_, {});
}

// Storage outlasts the session, and holds in memory whatever the browser has refused.
void BrowserApp::contextLost() {
    if (!session_) return;
    resumed_ = session_->shell.workspace().bookmark();
    presenting_ = session_->shell.screen().presenting;
    session_.reset();
}

double BrowserApp::turn(double now) {
    if (!session_) return 0;
    ui::Shell& shell = session_->shell;
    const Size size = page::fitCanvas();
    const bool resized = size != size_ || page::pixelRatio() != pixelRatio_;
    size_ = size;
    pixelRatio_ = page::pixelRatio();
    if (shell.attend(now) || resized || page::hasInput()) {
        drawFrame(now);
        shell.attend(now);
        showStepInAddress();
    }
    return page::hasInput() ? 0 : shell.rest(now);
}

void BrowserApp::drawFrame(double now) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(size_.width),
                                  static_cast<float>(size_.height)};
    page::beginInputFrame(static_cast<float>(now - std::exchange(lastFrame_, now)));
    session_->shell.frame(now, pixelRatio_);
    gl::clearWindow(size_, session_->shell.background());
    session_->imgui.draw();
    page::endInputFrame();
}

// A shared scene leaves the address once it is open, or a reload would put it over later edits.
void BrowserApp::showStepInAddress() {
    const Workspace& workspace = session_->shell.workspace();
    if (std::exchange(shown_, workspace.bookmark()) == workspace.bookmark()) return;
    const std::optional<StepRef> step = workspace.position();
    const bool linkable = step && catalog_.isPublic(step->lesson);
    page::setPlace(linkable ? shown_->lesson + ":" + shown_->step : "",
                   formatSettings({.bookmark = *shown_}));
}

void BrowserApp::linkFollowed(const std::string& fragment) {
    if (session_ && !fragment.empty()) session_->shell.openArgument(fragment);
    shown_.reset();
}

void BrowserApp::filesArrived(const std::vector<std::string>& paths) {
    if (session_) session_->shell.openFiles({paths.begin(), paths.end()});
}

void BrowserApp::stored(const std::string& name, const std::string& error) {
    std::string failure;
    if (!error.empty()) {
        failure = error == "QuotaExceededError"
                      ? "This browser's storage is full."
                      : "This browser's storage is turned off, or has failed.";
    }
    host_.storage().finish(name, failure);
}

void BrowserApp::storageChanged() {
    if (session_) session_->shell.storageChanged();
}

void BrowserApp::clipboardUsed(Clipboard event) {
    if (!session_) return;
    ui::Screen& screen = session_->shell.screen();
    screen.noticeHeld = event == Clipboard::Asked;
    if (screen.noticeHeld) return;
    screen.now = emscripten_performance_now() / 1000;  // The user may have been asked first.
    if (event == Clipboard::Read) screen.notice.clear();
    if (event == Clipboard::WriteRefused)
        screen.notify("Not copied: the browser does not let this page write to the clipboard.");
    if (event == Clipboard::ReadRefused)
        screen.notify(
            "The browser does not let this page read the clipboard. Press the keys for Paste "
            "instead.");
    size_ = {};  // Asks for a frame.
}

void BrowserApp::fullScreenLeft() {
    // The browser keeps to itself the Escape that ends full screen.
    if (session_) session_->shell.screen().presenting = false;
    size_ = {};
}

void BrowserApp::hidden() {
    if (session_) session_->shell.workspace().autosave().save();
}

}  // namespace glassbox
