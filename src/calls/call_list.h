#pragma once

#include <memory>
#include <span>
#include <vector>

#include "calls/call.h"

namespace glassbox {

/// Where a call comes from: a part of a scene, or a line of source.
struct Origin {
    enum class Part : std::uint8_t {
        Program,
        Buffer,
        Mesh,
        Attribute,
        Texture,
        State,
        Draw,
        Instancing,
        Source
    };
    Part part = Part::State;
    /// Into that part's list in the scene; an attribute's mesh; a source's file.
    std::uint32_t index = 0;
    /// An attribute's index in its mesh; a draw's ItemId; a source's line.
    std::uint32_t detail = 0;
    /// Of a draw's calls: its program in CallList::programs, and which of its uniforms is set.
    std::uint16_t program = 0, uniform = 0;
};

/// A call in its list. The same records are executed, counted, listed as code and stepped through.
struct Command {
    Call call;
    Origin origin;
    bool forgotten = false;  ///< Switched off: listed, but not made.
};

// A crowd records several for each object in every frame.
static_assert(sizeof(Command) <= 104 && std::is_trivially_copyable_v<Command>);

/// The calls that make one picture, with all that they refer to.
struct CallList {
    Profile profile = Profile::Desktop;
    Size window;

    /// Made once.
    std::vector<Command> setup;
    /// The frame before the picture's, whose state and pixels last into it. It may be left empty
    /// where every frame sets and clears all that it uses.
    std::vector<Command> earlierFrame;
    std::vector<Command> perFrame;

    /// What the driver made of each pair of shaders.
    std::vector<std::shared_ptr<const LinkedProgram>> programs;
    std::vector<Bytes> uploads;
    std::vector<double> numbers;

    /// Set-up and per-frame calls, numbered as one list.
    std::size_t size() const { return setup.size() + perFrame.size(); }
    const Command& operator[](std::size_t index) const {
        return index < setup.size() ? setup[index] : perFrame[index - setup.size()];
    }
    std::span<const double> valuesOf(const UniformCall& uniform) const {
        return std::span(numbers).subspan(
            uniform.first, static_cast<std::size_t>(uniform.count * uniform.type.components()));
    }
    /// Null for a null pointer.
    Bytes upload(std::int64_t index) const {
        return index == kNoData ? nullptr : uploads[static_cast<std::size_t>(index)];
    }
};

/// What a window has to store, besides colour and depth, for a list's picture to come out.
struct WindowNeeds {
    bool alpha = false, stencil = false;
};
WindowNeeds windowNeedsOf(const CallList& calls);

/// Goes through set-up, the earlier frame and the picture's own.
class CallCursor {
public:
    /// With a `limit`, only that many calls are made, counting set-up, of the program's first
    /// frame.
    explicit CallCursor(const CallList& list, std::optional<std::size_t> limit = std::nullopt)
        : list_(&list),
          earlier_(limit ? 0 : list.earlierFrame.size()),
          end_(earlier_ + std::min(list.size(), limit.value_or(list.size()))) {}

    bool finished() const { return at_ >= end_; }
    bool inEarlierFrame() const {
        return at_ >= list_->setup.size() && at_ < list_->setup.size() + earlier_;
    }
    /// Whether the earlier frame has just been shown.
    bool followsSwap() const { return earlier_ > 0 && at_ == list_->setup.size() + earlier_; }
    /// Into the list. A call of the earlier frame counts as the one in its place in the later.
    std::size_t index() const {
        if (at_ < list_->setup.size()) return at_;
        return inEarlierFrame() ? std::min(at_, list_->size() - 1) : at_ - earlier_;
    }
    const Command& command() const {
        return inEarlierFrame() ? list_->earlierFrame[at_ - list_->setup.size()]
                                : (*list_)[index()];
    }
    void advance() { ++at_; }
    void stop() { end_ = at_; }

private:
    const CallList* list_;
    std::size_t earlier_, end_, at_ = 0;
};

}  // namespace glassbox
