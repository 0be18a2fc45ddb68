#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scene/image.h"

/// The web page that the program runs in. The other half of each function is in page.js.
namespace glassbox::page {

/// What the page tells the program.
class Listener {
public:
    virtual ~Listener() = default;

    /// There is a current WebGL2 context: the first, or a new one after a loss.
    virtual void contextReady() = 0;
    virtual void contextLost() = 0;
    /// Returns for how many seconds it need not be called again unless something happens, which
    /// may be infinity. `now` is in seconds.
    virtual double turn(double now) = 0;

    /// The user followed a link within the page; `fragment` is what comes after the "#".
    virtual void linkFollowed(const std::string& fragment) = 0;
    /// Picked or dropped files have been copied to these paths.
    virtual void filesArrived(const std::vector<std::string>& paths) = 0;
    /// A store() has ended. `error` is the browser's name for why it failed, or empty.
    virtual void stored(const std::string& name, const std::string& error) = 0;
    virtual void storageChanged() = 0;
    /// A browser takes its time over the clipboard, and may refuse.
    enum class Clipboard : std::uint8_t { Asked, Written, Read, WriteRefused, ReadRefused };
    virtual void clipboardUsed(Clipboard event) = 0;
    virtual void fullScreenLeft() = 0;
    /// The page is out of sight, and may be closed without further word.
    virtual void hidden() = 0;
};

/// Makes the context, starts calling `listener` and returns. It must live as long as the page.
void run(Listener& listener);

/// Sizes the canvas to the window, pixel for pixel.
Size fitCanvas();
/// Device pixels to a CSS pixel.
float pixelRatio();
void setFullScreen(bool fullScreen);

/// The page's address without its fragment.
std::string address();
std::string fragment();
/// Adds nothing to the browser's history. The note stays with this tab over a reload.
void setPlace(const std::string& fragment, const std::string& note);
std::string placeNote();

struct SiteLessons {
    std::vector<std::string> files;
    std::vector<std::string> missing;  ///< Listed, but not to be had.
};
/// Copies the teacher's files that came with the page into a folder.
SiteLessons unpackLessons();

void pickFile();
void download(const std::string& name, std::string_view contents);

/// The lines of a text that JavaScript has returned, which this frees.
std::vector<std::string> takeLines(char* text);

}  // namespace glassbox::page
