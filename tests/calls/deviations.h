#pragma once

#include <optional>
#include <string_view>

#include "calls/faults.h"

namespace glassbox {

/// Where a driver that the tests use departs from the specification, which the model follows.
struct Deviation {
    enum class Kind : std::uint8_t {
        NoError,     ///< It takes the call, with no effect that is compared.
        Taken,       ///< It takes the call.
        MadeAnyway,  ///< It raises the error, and makes the call all the same.
        Reported,    ///< It refuses the call, but answers queries as if it had not.
    };
    bool ofWebGl = false;
    std::optional<Fault> fault;  ///< Empty for any.
    std::string_view function;   ///< Part of its name.
    Kind kind{};
    std::string_view specification;
};

inline constexpr std::string_view kErrorsIgnoreCalls =
    "GL 3.3 and ES 3.0: the command that generates an error is ignored.";

inline constexpr Deviation kDeviations[] = {
    {false, Fault::PointerWithoutBuffer, "Pointer", Deviation::Kind::MadeAnyway,
     kErrorsIgnoreCalls},
    {false, Fault::NegativeStride, "Pointer", Deviation::Kind::MadeAnyway, kErrorsIgnoreCalls},
    {false, Fault::StrideTooLarge, "Pointer", Deviation::Kind::MadeAnyway, kErrorsIgnoreCalls},
    {false, Fault::NoVertexArray, "VertexAttrib", Deviation::Kind::NoError,
     "GL 4.5: changing vertex array state while no vertex array is bound is an error."},
    {false, Fault::UnknownConstant, "Image2D", Deviation::Kind::Taken,
     "GL 3.3: ALPHA, LUMINANCE and LUMINANCE_ALPHA are removed from the core profile."},
    {true, Fault::NoIndexBuffer, "DrawElements", Deviation::Kind::Taken,
     "ES 3.0: a deleted buffer leaves the bound vertex array, even if another one holds "
     "it."},
    {true, std::nullopt, "Pointer", Deviation::Kind::Taken,
     "ES 3.0: a pointer's arguments are checked even while no buffer is bound."},
    {true, Fault::BadBlockRange, "BindBufferRange", Deviation::Kind::MadeAnyway,
     kErrorsIgnoreCalls},
    {true, std::nullopt, "Pointer", Deviation::Kind::Reported, kErrorsIgnoreCalls},
};

}  // namespace glassbox
