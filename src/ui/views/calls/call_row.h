#pragma once

#include "calls/gl_state.h"
#include "ui/views/calls/code_rows.h"

namespace glassbox::ui {

/// Where the parts of a row start, from its left edge.
struct CodeColumns {
    float height, toggle, number, code;
};

/// What all the rows of the Code view share.
struct CodePage {
    const Listing& listing;
    Language language;
    const CodeRows& rows;
    CodeColumns columns;
};

/// One call with its heading, switch and number, and what is wrong with it.
void drawCallRow(const Context& context, const CodePage& page, std::size_t index, Fault fault,
                 Rect row);

}  // namespace glassbox::ui
