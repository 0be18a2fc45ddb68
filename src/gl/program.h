#pragma once

#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "calls/linked_program.h"
#include "gl/handle.h"
#include "gl/loop_limit.h"

namespace glassbox::gl {

/// The vertex shader linked again to record its outputs instead of drawing them.
struct CaptureProgram {
    ProgramHandle handle;
    LinkedProgram reflection;
    LoopGuard loops;
    std::vector<Variable> varyings;  ///< In the order recorded, after gl_Position.
};

/// Every LinkedProgram that a ProgramCache gives out is one of these.
struct DriverProgram : LinkedProgram {
    ProgramHandle handle;
    ShaderHandle vertexShader;
    LoopGuard loops;
    bool readsPrimitiveId = false;
    /// Linked when first needed, since only an analysis does.
    mutable std::optional<CaptureProgram> capture;
};

inline const DriverProgram& driverProgram(const LinkedProgram& program) {
    return static_cast<const DriverProgram&>(program);
}

const CaptureProgram& captureProgram(const DriverProgram& program);

class ProgramCache {
public:
    std::shared_ptr<const LinkedProgram> link(const Program& source);

private:
    std::list<std::shared_ptr<const DriverProgram>> recent_;  // Latest first.
};

}  // namespace glassbox::gl
