#pragma once

#include <unistd.h>

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace glassbox {

/// A shell command that opens a page of the current folder, and writes what it becomes to dom.html.
inline std::string dumpDomCommand(std::string_view page) {
    // Chromium does not start as root with its sandbox.
    return fmt::format(
        "timeout 300 chromium --headless {} --use-angle=swiftshader --enable-unsafe-swiftshader "
        "--disable-quic --no-first-run --disable-background-networking --disable-component-update "
        "--disable-sync --user-data-dir=profile --dump-dom \"file://$PWD/{}\" > dom.html",
        geteuid() == 0 ? "--no-sandbox" : "", page);
}

}  // namespace glassbox
