#include "platform/browser/page.h"

#include <cstdlib>
#include <memory>
#include <sstream>

#include <emscripten/em_macros.h>

using glassbox::page::Listener;

// In page.js. Text that it returns is the caller's to free.
extern "C" {
void pageRun(Listener* listener);
void pageFitCanvas(int* width, int* height);
float pagePixelRatio();
void pageSetFullScreen(bool fullScreen);
char* pageAddress();
char* pageFragment();
void pageSetPlace(const char* fragment, const char* note);
char* pagePlaceNote();
char* pageUnpackLessons();
char* pageMissingLessons();
char* pageArrivedFiles();
void pagePickFile();
void pageDownload(const char* name, const char* bytes, std::size_t size);
}

// Called by page.js.
extern "C" {
EMSCRIPTEN_KEEPALIVE void onContextReady(Listener* to) { to->contextReady(); }
EMSCRIPTEN_KEEPALIVE void onContextLost(Listener* to) { to->contextLost(); }
EMSCRIPTEN_KEEPALIVE double onTurn(Listener* to, double now) { return to->turn(now); }
EMSCRIPTEN_KEEPALIVE void onLink(Listener* to) { to->linkFollowed(glassbox::page::fragment()); }
EMSCRIPTEN_KEEPALIVE void onFiles(Listener* to) {
    to->filesArrived(glassbox::page::takeLines(pageArrivedFiles()));
}
EMSCRIPTEN_KEEPALIVE void onStored(Listener* to, const char* name, const char* error) {
    to->stored(name, error);
}
EMSCRIPTEN_KEEPALIVE void onStorageChanged(Listener* to) { to->storageChanged(); }
EMSCRIPTEN_KEEPALIVE void onClipboard(Listener* to, Listener::Clipboard event) {
    to->clipboardUsed(event);
}
EMSCRIPTEN_KEEPALIVE void onFullScreenLeft(Listener* to) { to->fullScreenLeft(); }
EMSCRIPTEN_KEEPALIVE void onHidden(Listener* to) { to->hidden(); }
}

namespace glassbox::page {
namespace {

std::string take(char* text) {
    const std::unique_ptr<char, decltype(&std::free)> owner(text, &std::free);
    return text;
}

}  // namespace

void run(Listener& listener) { pageRun(&listener); }

Size fitCanvas() {
    Size size;
    pageFitCanvas(&size.width, &size.height);
    return size;
}

float pixelRatio() { return pagePixelRatio(); }
void setFullScreen(bool fullScreen) { pageSetFullScreen(fullScreen); }

std::string address() { return take(pageAddress()); }
std::string fragment() { return take(pageFragment()); }
void setPlace(const std::string& fragment, const std::string& note) {
    pageSetPlace(fragment.c_str(), note.c_str());
}
std::string placeNote() { return take(pagePlaceNote()); }

SiteLessons unpackLessons() {
    return {takeLines(pageUnpackLessons()), takeLines(pageMissingLessons())};
}

void pickFile() { pagePickFile(); }

void download(const std::string& name, std::string_view contents) {
    pageDownload(name.c_str(), contents.data(), contents.size());
}

std::vector<std::string> takeLines(char* text) {
    std::vector<std::string> lines;
    std::istringstream stream(take(text));
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

}  // namespace glassbox::page
