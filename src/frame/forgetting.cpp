#include "frame/forgetting.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

namespace glassbox {
namespace {

struct Keys {
    std::string shared;  ///< It names every call with this function and field.
    std::string own;
};

/// What tells a call from its like in a way that outlasts edits, where there is such a thing.
std::string markOf(const Scene& scene, const Command& command) {
    if (scene.crowd && command.origin.part == Origin::Part::Draw)
        return fmt::format("object {}", command.origin.detail);
    if (!command.call.is(GlFunction::TexParameteri)) return {};
    return std::string(nameOf(command.call.argument<TextureParameter>(1)));
}

/// Calls with the same mark, or with none, are told apart by counting them.
class KeyMaker {
public:
    KeyMaker(const Scene& scene, const Frame& frame) : scene_(scene), frame_(frame) {}

    Keys next(const Command& command) {
        Keys keys{functionName(command.call) + " " + fieldOf(scene_, frame_, command), {}};
        const std::string mark = markOf(scene_, command);
        keys.own = keys.shared + " #" + mark;
        const int number = ++seen_[keys.own];
        if (mark.empty() || number > 1)
            keys.own += fmt::format("{}{}", mark.empty() ? "" : ".", number);
        return keys;
    }

private:
    const Scene& scene_;
    const Frame& frame_;
    std::unordered_map<std::string, int> seen_;
};

/// Spares a crowd's many other calls the making of their keys.
bool mayBeForgotten(const Scene& scene, const Call& call) {
    const std::string_view function = infoOf(call.function).name;
    const auto first = scene.forgotten.lower_bound(function);
    return first != scene.forgotten.end() && first->starts_with(function);
}

}  // namespace

void markForgotten(const Scene& scene, Frame& frame) {
    const auto mark = [&](KeyMaker& maker, std::vector<Command>& commands) {
        for (Command& command : commands) {
            if (!mayBeForgotten(scene, command.call)) continue;
            const Keys keys = maker.next(command);
            command.forgotten =
                scene.forgotten.contains(keys.shared) || scene.forgotten.contains(keys.own);
        }
    };
    KeyMaker maker(scene, frame);
    mark(maker, frame.setup);
    KeyMaker ofEarlierFrame = maker;
    mark(ofEarlierFrame, frame.earlierFrame);
    mark(maker, frame.perFrame);
}

std::set<std::string, std::less<>> withCallSwitched(const Scene& scene, const Frame& frame,
                                                    std::size_t index, bool on) {
    KeyMaker maker(scene, frame);
    std::vector<Keys> alike;
    Keys chosen;
    for (std::size_t i = 0; i < frame.size(); ++i) {
        if (!frame[i].call.is(frame[index].call.function)) continue;
        (i == index ? chosen : alike.emplace_back()) = maker.next(frame[i]);
    }
    std::erase_if(alike, [&](const Keys& keys) { return keys.shared != chosen.shared; });

    std::set<std::string, std::less<>> forgotten = scene.forgotten;
    if (!on) {
        forgotten.insert(alike.empty() && !scene.crowd ? chosen.shared : chosen.own);
        return forgotten;
    }
    forgotten.erase(chosen.own);
    if (forgotten.erase(chosen.shared) > 0) {
        for (const Keys& keys : alike) forgotten.insert(keys.own);
    }
    return forgotten;
}

}  // namespace glassbox
