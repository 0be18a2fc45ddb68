#include <algorithm>

#include "calls/settings.h"
#include "frame/kind_inputs.h"
#include "frame/record.h"

namespace glassbox {
namespace {

constexpr std::string_view kItemUniform = "pickedItemColour";
constexpr std::string_view kItemShader = R"(#version 330 core
uniform vec3 pickedItemColour;
out vec4 pixel;
void main() { pixel = vec4(pickedItemColour / 255.0, 1.0); }
)";

}  // namespace

Frame recordForPicking(const Scene& scene, const View& view, Gpu& gpu) {
    Scene flat = scene;
    for (Program& program : flat.programs) program.fragment = kItemShader;
    for (Draw& draw : flat.draws) {
        draw.state = rasterStateOf(scene, draw);
        draw.state->depthWrite |= draw.state->blend;
        draw.state = withPlainColours(*draw.state);
    }
    if (flat.crowd) flat.crowd->transparent = 0;
    flat.state.clearColor = {0, 0, 0, 1};
    flat.strategy = {.skipRepeats = true, .skipHidden = true};

    Frame frame = record(
        flat, {.size = view.size, .time = view.time, .only = view.only, .profile = view.profile},
        gpu);
    frame.earlierFrame.clear();
    std::vector<Command> coloured;
    for (const Command& command : frame.perFrame) {
        if (isDraw(command.call.function)) {
            const std::uint16_t program = command.origin.program;
            const auto uniform = indexOfName(frame.programs[program]->uniforms, kItemUniform);
            if (!uniform) continue;
            const std::uint32_t code = command.origin.detail + 1;
            const std::array<std::uint32_t, 3> colour{code & 255U, (code >> 8U) & 255U,
                                                      code >> 16U};
            coloured.push_back(
                {uniformCall<std::uint32_t>(frame, program, *uniform, colour), command.origin});
        }
        coloured.push_back(command);
    }
    frame.perFrame = std::move(coloured);
    return frame;
}

std::optional<ItemId> pickedItem(Rgba colour) {
    const std::uint32_t code = colour[0] + 256U * colour[1] + 65536U * colour[2];
    return code == 0 ? std::nullopt : std::optional(code - 1);
}

}  // namespace glassbox
