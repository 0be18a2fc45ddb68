#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "calls/gl_state.h"
#include "frame/frame.h"
#include "workspace/selection.h"

namespace glassbox::ui {

struct StateCell {
    std::string text;
    bool dim = false;  ///< A label, or a value that has no effect just now.
    bool changed = false;
};

struct StateRow {
    std::string key;  ///< Unique in its card.
    /// A row with fewer cells than the card's widest spreads its last one over the rest.
    std::vector<StateCell> cells;
    std::string tip;
    std::string target;                    ///< The key of the card that it points at.
    std::optional<std::size_t> attribute;  ///< Gives it that attribute's colour.
    bool changed = false;
};

/// From left to right. In two columns, the middle two are on the left.
enum class StateColumn : std::uint8_t { Programs, Context, VertexArrays, Buffers };

struct StateCard {
    std::string key;
    StateColumn column = StateColumn::Context;
    std::string kind, name, note;  ///< Its title.
    std::string tip;
    std::vector<StateRow> rows;
    bool inUse = false;    ///< A draw call would read it.
    bool changed = false;  ///< Its title is new.
    std::optional<BytesRef> bytes;
};

enum class StateDetail : std::uint8_t {
    Narrow,  ///< Terse, in two columns.
    Terse,   ///< Short labels, and rows only for what is in use or has changed.
    Usual,   ///< GL's own names.
    Full,    ///< Every object's rows, and matrices written out.
};

/// One card for the context and one for each object, with nothing marked as changed.
std::vector<StateCard> cardsOf(const Scene& scene, const Frame& frame, const GlState& state,
                               StateDetail detail);

}  // namespace glassbox::ui
