// A finding cannot be added without a test that asks for it by its id.

#include <sstream>

#include <gtest/gtest.h>

#include "diagnose/kinds.h"
#include "examined.h"
#include "format/files.h"

namespace glassbox {
namespace {

/// The lines of a file that can expect a finding: the `cause` lines of a table of mistakes, and
/// the code of a test that asks for findings.
std::string expectationsIn(const std::filesystem::path& file) {
    const bool isTable = file.extension() == ".toml";
    // The mutation test names ids that it accepts, not ids that it demands.
    if (!isTable && (file.extension() != ".cpp" || file.stem() == "mutation_test")) return {};
    const std::string text = readFile(file);
    const bool asksForFindings = std::ranges::any_of(
        std::array{"findingsOf(", "problemsOf(", "diagnose(", "findings()", "\"explain\""},
        [&](const char* call) { return text.find(call) != text.npos; });
    std::string kept;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (isTable ? line.starts_with("cause = ") : asksForFindings)
            kept += line.substr(0, line.find("// ")) + "\n";
    }
    return kept;
}

/// As `"id"`, or as findings are printed: `"id: ...` and `[id]`.
bool expectsId(const std::string& expectations, const std::string& id) {
    return std::ranges::any_of(std::array{'"' + id + '"', '"' + id + ':', '[' + id + ']'},
                               [&](const std::string& spelling) {
                                   return expectations.find(spelling) != std::string::npos;
                               });
}

TEST(EveryFinding, IsExpectedBySomeTest) {
    std::string expectations;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(kTestData.parent_path()))
        expectations += expectationsIn(entry.path());
    for (const rules::Kind& kind : rules::kKinds) {
        EXPECT_TRUE(expectsId(expectations, std::string(kind.id)))
            << kind.id << " needs a test: add a row to mistakes_test.cpp or rare_findings_test.cpp";
    }
    // An id that stands only in a comment, such as "no-such-finding", does not count.
    EXPECT_FALSE(expectsId(expectations, std::string("no-such") + "-finding"));
}

}  // namespace
}  // namespace glassbox
