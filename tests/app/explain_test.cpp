#include <sstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

struct Explained {
    int status;
    std::string text;

    nlohmann::json json() const { return nlohmann::json::parse(text); }
};

Explained explain(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "explain");
    std::ostringstream out;
    const int status = runCommandLine(arguments, out, out, &testGpu());
    return {status, out.str()};
}

std::string dataFile(const std::string& name) {
    return GLASSBOX_SOURCE_DIR "/tests/data/" + name + ".toml";
}

TEST(Explain, ListsEachVertexAndPrimitiveOfARightScene) {
    const Explained result = explain({dataFile("right/interleaved"), "--json"});
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(result.json()["findings"].empty());
    const nlohmann::json draw = result.json()["draws"][0];
    EXPECT_EQ(draw["vertices"][1], nlohmann::json::parse(R"({"index": 1, "clip": [0.6, -0.5, 0, 1],
        "inputs": {"position": [0.6, -0.5, 0], "colour": [0.1, 0.9, 0.3]}})"));
    EXPECT_EQ(draw["primitives"][1],
              nlohmann::json::parse(R"({"vertices": [0, 2, 3], "verdict": "drawn"})"));
}

TEST(Explain, AVertexWithoutDataIsNullAndItsPrimitiveUndefined) {
    const nlohmann::json draw =
        explain({dataFile("mistakes/index-past-colour-buffer"), "--json"}).json()["draws"][0];
    EXPECT_TRUE(draw["vertices"][3]["inputs"]["c"].is_null());
    EXPECT_TRUE(draw["vertices"][3]["clip"].is_null());
    EXPECT_EQ(draw["primitives"][0]["verdict"], "undefined");
}

TEST(Explain, AMistakeGivesStatusOneAndTheFixedFileStatusZero) {
    const ScratchFolder folder;
    const std::string mended = toUtf8(folder / "mended.toml");
    const Explained result =
        explain({dataFile("mistakes/stride-in-floats"), "--json", "--fix", mended});
    EXPECT_EQ(result.status, 1);
    const nlohmann::json finding = result.json()["findings"][0];
    EXPECT_EQ(finding["severity"], "error");
    EXPECT_EQ(finding["field"], "mesh.shape.attribute.0.stride");
    EXPECT_EQ(finding["fix"], "Set stride to 12");
    const Explained again = explain({mended});
    EXPECT_EQ(again.status, 0);
    EXPECT_TRUE(again.text.starts_with("Glassbox finds none of the mistakes that it knows."))
        << again.text;
}

TEST(Explain, ANoteIsNoProblemAndAMissingFileIsUnusable) {
    EXPECT_EQ(explain({dataFile("right/half-disc")}).status, 0);
    EXPECT_EQ(explain({dataFile("right/absent")}).status, 2);
}

}  // namespace
}  // namespace glassbox
