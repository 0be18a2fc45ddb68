#include "calls/players.h"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include <fmt/format.h>

#include "format/files.h"
#include "support/chromium.h"
#include "support/scratch_folder.h"

namespace glassbox {
namespace {

using nlohmann::json;

bool runIn(const ScratchFolder& folder, const std::string& command) {
    return std::system(fmt::format("cd '{}' && {}", folder.path().string(), command).c_str()) == 0;
}

std::vector<json> playOnDesktop(std::span<const Script> scripts) {
    const ScratchFolder folder;
    std::vector<json> seen;
    while (seen.size() < scripts.size()) {
        std::string lines;
        for (const Script& script : scripts.subspan(seen.size()))
            lines += script.forPlayer.dump() + "\n";
        writeFile(folder / "scripts", lines);
        const bool survived = runIn(
            folder, "exec 2> errors && timeout 300 '" GLASSBOX_DESKTOP_PLAYER "' < scripts > seen");
        std::ifstream answers(folder / "seen");
        for (std::string line; std::getline(answers, line);) seen.push_back(json::parse(line));
        if (!survived && seen.size() < scripts.size()) seen.emplace_back();
    }
    return seen;
}

std::vector<json> playInBrowser(std::span<const Script> scripts) {
    const ScratchFolder folder;
    json all = json::array();
    for (const Script& script : scripts) all.push_back(script.forPlayer);
    writeFile(
        folder / "page.html",
        fmt::format(
            R"(<!DOCTYPE html><meta charset="utf-8"><body><script id="scripts" type="application/json">{}</script><script>{}</script>)",
            all.dump(), readFile(GLASSBOX_SOURCE_DIR "/tests/calls/player/web_player.js")));
    runIn(folder, dumpDomCommand("page.html") + " 2> errors");
    const std::string dom = readFile(folder / "dom.html");
    const std::size_t start = dom.find("[seen]["), end = dom.rfind("[end]");
    if (start == std::string::npos)
        throw std::runtime_error("The page did not finish: " + readFile(folder / "errors"));
    return json::parse(dom.substr(0, end).substr(start + std::string_view("[seen]").size()));
}

}  // namespace

std::vector<json> playOnDriver(std::span<const Script> scripts, Profile profile) {
    return isWebGl(profile) ? playInBrowser(scripts) : playOnDesktop(scripts);
}

}  // namespace glassbox
