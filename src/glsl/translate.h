#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glassbox::glsl {

enum class Stage : std::uint8_t { Vertex, Fragment };
enum class Target : std::uint8_t { Core330, Es300 };

/// Off is for exports: nothing is refused and loops stay as the author wrote them.
enum class Guards : std::uint8_t { On, Off };

inline constexpr std::size_t kMaxSourceBytes = std::size_t{64} << 10U;
/// The work, about one for each token passed, that the loops of one vertex or fragment may do in
/// a draw where some loop does not end.
inline constexpr double kLoopBudget = 200'000;
/// However little its turns do, that budget pays for no more than this many.
inline constexpr double kMaxLoopTurns = 4000;
/// Where loops end, the budget is doubled so often. One that outlasts this is taken for endless.
inline constexpr int kGenerousDoublings = 8;

inline constexpr int kOldestCoreVersion = 330, kNewestCoreVersion = 460;

/// Why a shader is not handed to the driver.
struct Refusal {
    std::string id;  ///< The id of the finding that reports it.
    int line = 0;
    std::string message;
};

struct Translation {
    std::string source;
    std::optional<Refusal> refusal;
    int version = 0;  ///< The one that `source` names.
    /// The version that the author named, if the target has none that is as new. Else 0.
    int lackedVersion = 0;
};

/// What a shader's translation depends on besides its own text.
struct Surroundings {
    /// The newest desktop GLSL that the driver has.
    int newestVersion = kOldestCoreVersion;
    /// A fragment shader has to let the trial of its vertex shader's loops through.
    bool vertexHasLoop = false;
};

/// Rewrites any dialect of GLSL for the driver, with its line numbers kept and its loops bounded.
/// Target::Core330 is the least: a shader that asks for more gets as much of it as the driver has.
/// For GLSL ES, conversions from integer to float are written out.
Translation translate(std::string_view source, Stage stage, Target target,
                      Guards guards = Guards::On, const Surroundings& surroundings = {});

/// Whether the code that the compiler will see has a loop.
bool hasLoop(std::string_view source);

/// What a shader can be made to put out in place of its own result.
enum class Probe : std::uint8_t {
    /// The line of a loop that had to be stopped. A vertex shader puts it in gl_Position.x, with 0
    /// for none. A fragment shader writes the bytes (line % 256, line / 256, 255), and discards
    /// where no loop was stopped.
    StoppedLoop,
    /// Of a fragment shader: its depth in 24 bits with the lowest in red, or kDiscardedCode.
    Fate,
};
inline constexpr std::uint32_t kDiscardedCode = 1;

/// A source that, once translated, does so.
std::string probing(std::string_view source, Probe probe);

/// The author's name for a variable that translate() may have renamed. Also takes a whole log.
std::string authorsName(std::string_view translatedName);

/// The names that transform feedback can capture from a translated vertex shader: the outputs that
/// it writes, and gl_PointSize if it writes that. gl_Position is not listed.
std::vector<std::string> writtenOutputs(std::string_view translatedSource);

}  // namespace glassbox::glsl
