#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/browser/browser_host.h"
#include "platform/browser/page.h"
#include "platform/imgui_session.h"
#include "ui/shell/shell.h"

namespace glassbox {

/// The shell in a web page, whose address always names the open step.
class BrowserApp final : public page::Listener {
public:
    BrowserApp();

    /// All that goes with the GL context.
    struct Session {
        Session(Catalog& catalog, ui::Host& host, const std::optional<Opened>& start);

        std::unique_ptr<Display> display;
        ImGuiSession imgui;
        ui::Shell shell;
    };
    /// Null while the context is lost.
    Session* session() { return session_.get(); }

    void contextReady() override;
    void contextLost() override;
    double turn(double now) override;
    void linkFollowed(const std::string& fragment) override;
    void filesArrived(const std::vector<std::string>& paths) override;
    void stored(const std::string& name, const std::string& error) override;
    void storageChanged() override;
    void clipboardUsed(Clipboard event) override;
    void fullScreenLeft() override;
    void hidden() override;

private:
    void drawFrame(double now);
    void showStepInAddress();

    Catalog catalog_;
    BrowserHost host_;
    std::unique_ptr<Session> session_;

    // What the next session starts with.
    std::optional<Opened> start_;
    std::optional<Bookmark> resumed_;
    bool presenting_ = false;
    std::vector<std::string> messages_;

    Size size_;
    float pixelRatio_ = 1;
    double lastFrame_ = 0;
    std::optional<Bookmark> shown_;  ///< As last put in the address.
};

}  // namespace glassbox
