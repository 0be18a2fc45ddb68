#pragma once

#include "calls/gl_state.h"
#include "codegen/export/uniform_values.h"
#include "codegen/listing.h"

namespace glassbox::exporter {

/// Writes a frame's calls as the listing spells them, with the declarations and checks that a
/// real program needs around them. Calls must be passed in the frame's order.
class CallWriter {
public:
    CallWriter(Parts& parts, const Scene& scene, const Frame& frame)
        : parts_(parts),
          scene_(scene),
          frame_(frame),
          listing_(scene, frame),
          state_(frame),
          values_(parts) {}

    /// Fills in Parts::data and Parts::setup.
    void writeSetup();
    /// Fills in Parts::frame with all the per-frame calls.
    void writeFrame();

    void write(const Command& command, SourceText& out);
    /// Keeps track of a call without writing it.
    void skip(const Command& command) { state_.apply(command, 0); }
    /// Writes the calls that change one state into another.
    void writeChange(const RasterState& from, const RasterState& to, SourceText& out) const;

    const GlState& state() const { return state_; }
    const Listing& listing() const { return listing_; }
    UniformValues& values() { return values_; }

private:
    void writeHeading(std::size_t index, SourceText& out, std::set<Origin::Part>& explained) const;
    void writeBefore(const Command& command, SourceText& out) const;
    void writeAfter(const Command& command, SourceText& out) const;
    /// The arguments that the program works out as it runs, if the call has any.
    std::string runningValues(const Command& command);
    /// Left, bottom, width and height, from shares of the window.
    std::string boxValues(const glm::dvec4& shares) const;
    std::string uniformValues(const Command& command, const Variable& variable);
    const std::string* createdName(const Call& call) const;

    Parts& parts_;
    const Scene& scene_;
    const Frame& frame_;
    Listing listing_;
    GlState state_;
    UniformValues values_;
};

}  // namespace glassbox::exporter
