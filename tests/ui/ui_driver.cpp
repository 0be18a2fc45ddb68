#include "ui/ui_driver.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <utility>

#include <imgui_internal.h>

#include "format/files.h"
#include "format/png.h"
#include "support/test_gpu.h"

namespace glassbox::ui {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;

}  // namespace

UiDriver::UiDriver(std::string_view argument, Size size, Storage* storage)
    : display_(testGpu()),
      host_(storage),
      shell_(catalog_, display_, host_,
             argument.empty() ? std::nullopt : std::optional(catalog_.open(argument))) {
    start(size);
}

UiDriver::UiDriver(const Scene& scene, Size size)
    : display_(testGpu()), host_(nullptr), shell_(catalog_, display_, host_, SceneFile{scene}) {
    start(size);
}

void UiDriver::start(Size size) {
    // Tests leave the system's clipboard alone.
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_ClipboardUserData = &clipboard_;
    platform.Platform_GetClipboardTextFn = [](ImGuiContext* imgui) {
        return static_cast<std::string*>(imgui->PlatformIO.Platform_ClipboardUserData)->c_str();
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext* imgui, const char* text) {
        *static_cast<std::string*>(imgui->PlatformIO.Platform_ClipboardUserData) = text;
    };
    ImGui::GetIO().ConfigMacOSXBehaviors = false;
    resize(size);
}

void UiDriver::resize(Size size) {
    size_ = size;
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    settle();
}

void UiDriver::frames(int count) {
    for (int i = 0; i < count; ++i) {
        now_ += kFrameSeconds;
        ImGui::GetIO().DeltaTime = static_cast<float>(now_ - std::exchange(lastFrame_, now_));
        shell_.attend(now_);
        shell_.frame(now_);
        if (const unsigned error = gl::takeDriverError()) {
            throw std::runtime_error("GL error " + std::to_string(error));
        }
    }
}

void UiDriver::settle() {
    constexpr int kMostFrames = 12;
    do {
        frames();
    } while (!ImGui::GetCurrentContext()->InputEventsQueue.empty());
    const int most = workspace().animating() || ImGui::IsAnyMouseDown() ? 3 : kMostFrames;
    for (int i = 0; i < most && shell_.attend(now_); ++i) frames();
}

int UiDriver::wait(double seconds) {
    const double end = now_ + seconds;
    int drawn = 0;
    while (now_ < end) {
        if (shell_.attend(now_)) {
            frames();
            ++drawn;
        } else {
            now_ = std::min(end, now_ + std::max(shell_.rest(now_), 0.001));
        }
    }
    return drawn;
}

Rect UiDriver::rect(std::string_view name) {
    std::optional<Control> control = shell_.fields().find(name);
    if (control && control->visible.height() < control->rect.height() - 1) {
        ImGui::ScrollToRect(
            ImGui::FindWindowByID(control->window), {control->rect.min, control->rect.max},
            ImGuiScrollFlags_KeepVisibleEdgeX | ImGuiScrollFlags_KeepVisibleCenterY);
        frames(2);
        control = shell_.fields().find(name);
    }
    if (!control || control->visible.empty()) {
        keepScreenshot("missing-control");
        throw std::runtime_error("No control on screen is named " + std::string(name));
    }
    return control->visible;
}

// Much is painted straight into draw lists, so letters are told by their place in the font atlas.
std::string UiDriver::letters() {
    std::map<std::pair<float, float>, char> byCorner;
    auto& sizes = ImGui::GetIO().Fonts->Builder->BakedPool;
    for (int i = 0; i < sizes.Size; ++i) {
        for (const ImFontGlyph& glyph : sizes[i].Glyphs) {
            if (glyph.Visible && glyph.Codepoint < 128 && !sizes[i].WantDestroy)
                byCorner[{glyph.U0, glyph.V0}] = static_cast<char>(glyph.Codepoint);
        }
    }
    std::string text;
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            const auto found = byCorner.find({vertex.uv.x, vertex.uv.y});
            if (found != byCorner.end()) text += found->second;
        }
    }
    return text;
}

bool UiDriver::shows(std::string words) {
    std::erase(words, ' ');
    return letters().find(words) != std::string::npos;
}

void UiDriver::hover(ImVec2 point) {
    ImGui::GetIO().AddMousePosEvent(point.x, point.y);
    settle();
}

void UiDriver::click(ImVec2 point, ImGuiMouseButton button) {
    ImGuiIO& io = ImGui::GetIO();
    now_ += io.MouseDoubleClickTime;
    io.AddMousePosEvent(point.x, point.y);
    frames(2);
    io.AddMouseButtonEvent(button, true);
    io.AddMouseButtonEvent(button, false);
    settle();
}

void UiDriver::hold(ImVec2 from, ImVec2 to) {
    constexpr int kMoves = 4;
    ImGuiIO& io = ImGui::GetIO();
    now_ += io.MouseDoubleClickTime;
    io.AddMousePosEvent(from.x, from.y);
    frames(2);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    frames();
    for (int i = 1; i <= kMoves; ++i) {
        const ImVec2 point = ImLerp(from, to, static_cast<float>(i) / kMoves);
        io.AddMousePosEvent(point.x, point.y);
        frames();
    }
}

void UiDriver::release() {
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    settle();
}

void UiDriver::drag(ImVec2 from, ImVec2 to) {
    hold(from, to);
    release();
}

void UiDriver::drag(std::string_view name, ImVec2 by) {
    const ImVec2 from = rect(name).centre();
    drag(from, {from.x + by.x, from.y + by.y});
}

void UiDriver::press(ImGuiKeyChord chord) {
    ImGuiIO& io = ImGui::GetIO();
    for (const bool down : {true, false}) {
        for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt}) {
            if (chord & modifier) io.AddKeyEvent(modifier, down);
        }
        io.AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), down);
        frames();
    }
    settle();
}

void UiDriver::typeText(std::string_view text) {
    ImGui::GetIO().AddInputCharactersUTF8(std::string(text).c_str());
    settle();
}

void UiDriver::type(std::string_view name, std::string_view text) {
    click(name);
    press(withCtrl(ImGuiKey_A));
    typeText(text);
    press(ImGuiKey_Enter);
}

void UiDriver::choose(std::string_view name, std::string_view choice) {
    click(name);
    click("choice." + std::string(choice));
}

void UiDriver::openPanel(std::string_view id) {
    const std::string tab = "tab." + std::string(id);
    const bool editor = findPanel(id)->place == Place::Editors;
    if (!has(tab) && has("page.editors")) click(editor ? "page.editors" : "page.inspectors");
    if (!has(tab) && has("menu.presenter")) {
        click("menu.presenter");
        click("menu.panels");
    }
    if (!has(tab)) click(editor ? "more.editors" : "more.inspectors");
    click(tab);
}

Image UiDriver::screenshot() {
    gl::clearWindow(size_, shell_.background());
    imgui_.draw();
    return gl::readWindow(size_);
}

Image UiDriver::screenshot(std::string_view name) {
    const Rect box = rect(name);
    const Image whole = screenshot();
    Image part{.size = {static_cast<int>(box.width()), static_cast<int>(box.height())}};
    for (int y = 0; y < part.size.height; ++y) {
        for (int x = 0; x < part.size.width; ++x) {
            part.pixels.push_back(
                whole.at(static_cast<int>(box.min.x) + x, static_cast<int>(box.min.y) + y));
        }
    }
    return part;
}

void UiDriver::keepScreenshot(std::string_view name) {
    if (const char* folder = std::getenv("GLASSBOX_SCREENSHOTS")) {
        writeFile(toPath(folder) / (std::string(name) + ".png"), encodePng(screenshot()));
    }
}

}  // namespace glassbox::ui
