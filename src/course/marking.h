#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "course/exercise.h"

namespace glassbox {

enum class Mark : std::uint8_t { Missing, Failed, Passed };

/// What came of one file.
struct Submission {
    std::string name;
    /// One for each exercise of the lesson, or none if the file could not be marked.
    std::vector<Mark> marks;
    /// Likewise, whether "Show me" was used; none if the file does not say.
    std::vector<bool> shown;
    std::string problem;  ///< Why not, or what else the teacher should know.
    /// The root causes in its failed answers: each finding's id, with its words in one case.
    std::map<std::string, std::string> findings;
};

/// Marks homework files against the teacher's lesson, trusting nothing in them but their scenes.
class Marker {
public:
    /// Both must outlive the marker.
    Marker(const Lesson& lesson, Gpu& gpu);

    /// A file that is no homework for this lesson gives a submission with a problem.
    Submission mark(const std::string& file, const std::function<std::string()>& readBytes);

private:
    struct Outcome {
        bool passed = false;
        std::map<std::string, std::string> findings;
        std::optional<std::string> cutShort;
    };
    struct Question {
        const Step* step;
        Grader grader;
        /// By the answer's text. In a class, most answers have been seen before.
        std::unordered_map<std::string, Outcome> seen;
        std::optional<std::string> targetCutShort;
    };
    const Outcome& judge(Question& question, const Scene& answer);

    const Lesson* lesson_;
    Gpu* gpu_;
    std::vector<Question> questions_;
};

std::vector<const Step*> exercisesOf(const Lesson& lesson);

struct MarkedFile {
    std::string file;
    Submission submission;
};

/// A row a submission and a column an exercise. No cell can be taken for a formula.
std::string formatMarks(const Lesson& lesson, const std::vector<MarkedFile>& files);
/// How each exercise went, and the commonest findings.
std::string summariseMarks(const Lesson& lesson, const std::vector<MarkedFile>& files);

}  // namespace glassbox
