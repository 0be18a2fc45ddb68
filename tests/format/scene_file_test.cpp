#include "format/scene_file.h"

#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include <gtest/gtest.h>

#include "calls/limits.h"
#include "format/share.h"
#include "scene/fields.h"
#include "support/scratch_folder.h"

namespace glassbox {
namespace {

constexpr std::string_view kEverything = R"(format = 1
forgotten = ["glUseProgram draw.0.program"]
[[buffer]]
name = "größe.1"
columns = ["x", "r"]
type = ["f16", "u8"]
data = [0.1, 255, -0.0, 0, inf]
[[shape]]
name = "ball"
kind = "sphere"
radius = 2
[[mesh]]
name = "m"
attribute = [{ location = -3, buffer = "größe.1", size = 7, type = "gl.unsigned_byte", stride = -4 }]
[[program]]
name = "p"
vertex = "a ''' b\r\n\u0001\\"
fragment = '''
two
lines'''
[[texture]]
name = "t"
filter = "GL_LINEAR"
pixels = ["#ff0000 #00ff0080", "#0000ff #ffffff"]
[[texture]]
name = "f"
pattern = "letter"
[[draw]]
program = "p"
mesh = "m"
mode = "quads"
count = 2000000000
uniforms.light.colour = [1, 0.5, 0]
uniforms."weights[0]" = 3
uniforms.t = "time"
uniforms.none = {}
uniforms.m = [{ translate = [1, 2, 3] }, { rotate = 30, axis = [0, 1, 0], speed = 5 }, { scale = 2 },
  { look_at = [0, 0, 0], eye = [0, 0, 5] }, { ortho = [0, 4, 0, 3], far = 9 }, { perspective = 50 }]
textures.image = "t"
state.blend = true
[[draw]]
program = "p"
mesh = "ball"
hidden = true
state = {}
[state]
cull = true
viewport = [0, 0, 0.5, 1]
[crowd]
programs = ["p"]
[strategy]
instance = true
)";

std::string everythingWith(std::string_view from, std::string_view to) {
    std::string text(kEverything);
    return text.replace(text.find(from), from.size(), to);
}

std::string refusalOf(const std::string& text) {
    try {
        parseScene(text, "s.toml");
    } catch (const FileError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(SceneFile, ReadsEveryKindOfValue) {
    const Scene scene = parseScene(kEverything);
    EXPECT_EQ(scene.buffers[0].bytes()->size(), 8U);
    EXPECT_EQ(scene.meshes[0].attributes[0].layout,
              (Layout{.size = 7, .type = DataType::UnsignedByte, .stride = -4}));
    EXPECT_EQ(scene.textures[0].pixels[3], (Rgba{0, 255, 0, 128})) << "the top row comes first";
    const Draw& draw = scene.draws[0];
    EXPECT_EQ(draw.range, (DrawRange{.mode = Mode::Quads, .count = 2'000'000'000}));
    EXPECT_EQ(draw.uniforms.at("light.colour"), UniformValue(Numbers{1, 0.5, 0}));
    EXPECT_EQ(draw.uniforms.at("t"), UniformValue(Clock{}));
    EXPECT_EQ(draw.uniforms.at("m"),
              UniformValue(Transform{Translate{{1, 2, 3}}, Rotate{30, {0, 1, 0}, 5},
                                     Scale{{2, 2, 2}}, LookAt{.eye = {0, 0, 5}},
                                     Ortho{0, 4, 0, 3, -1, 9}, Perspective{50}}));
    EXPECT_EQ(draw.state, (RasterState{.cull = true, .blend = true})) << "it inherits [state]";
    EXPECT_EQ(scene.draws[1].range.indexType, DataType::UnsignedShort) << "a shape has a range";
}

TEST(SceneFile, SavesWhatItLoadedHoweverWrongForGl) {
    std::vector<Scene> scenes{parseScene(kEverything), Scene{}};
    for (const char* folder : {"/tests/data/scenes", "/tests/data/mistakes"}) {
        for (const auto& file : listFiles(toPath(GLASSBOX_SOURCE_DIR + std::string(folder)))) {
            if (file.extension() == ".toml") scenes.push_back(readScene(file));
        }
    }
    ASSERT_GT(scenes.size(), 50U);
    for (const Scene& scene : scenes) {
        EXPECT_TRUE(parseScene(formatScene(scene)) == scene) << formatScene(scene);
        EXPECT_TRUE(fromShareLine(toShareLine(scene)) == scene);
    }
}

TEST(SceneFile, KeepsEveryBitOfEveryType) {
    std::mt19937_64 random(1);
    for (const Named<Scalar>& type : namesOf(Scalar{})) {
        std::vector<double> values{7.038531e-26F, std::numeric_limits<double>::denorm_min()};
        while (values.size() < 2000) {
            const auto bits = std::bit_cast<std::array<std::byte, 8>>(random());
            values.push_back(loadScalar(type.value, bits.data()));
        }
        const Scene scene{.buffers = {Buffer("b", {}, {type.value}, values)}};
        EXPECT_TRUE(parseScene(formatScene(scene)) == scene) << type.name;
    }
}

TEST(SceneFile, ReadsTheSameWhenSavedOnWindows) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : kEverything) text += c == '\n' ? "\r\n" : std::string(1, c);
    const ScratchFolder folder;
    EXPECT_TRUE(readScene(folder.write("Übung 三.toml", text)) == parseScene(kEverything));
}

TEST(SceneFile, RefusalsNameTheLineAndTheCause) {
    const struct {
        std::string from, to, place, cause;
    } cases[] = {
        {"format = 1", "format = 3", "s.toml:1:", "newer version"},
        {"stride =", "strid =", "s.toml:14:", "Did you mean \"stride\"?"},
        {"count = 2", "cuont = 2", "s.toml:32:", "Did you mean \"count\"?"},
        {"count = 2000000000", "", "s.toml:28:", "needs \"count\""},
        {"count = 2000000000", "count = 1.5", "s.toml:32:", "whole number"},
        {"\"quads\"", "\"GL_TRIANGLE\"", "s.toml:31:", "Did you mean \"TRIANGLES\"?"},
        {"buffer = \"größe.1\"", "buffer = \"v\"", "s.toml:14:", "no buffer named \"v\""},
        {"image = \"t\"", "image = \"brick\"", "s.toml:39:", "no texture named"},
        {"255, -0.0, 0", "255,\n-0.0, 256", "s.toml:8:", "256 does not fit u8"},
        {"255, -0.0", "0.5, -0.0", "s.toml:7:", "0.5 does not fit u8"},
        {"0.1, 255", "0.1f, 255", "s.toml:7:", "no f"},
        {"0.1, 255", ".1, 255", "s.toml:7:", "0.5"},
        {"0.1, 255", "[0.1, 255]", "s.toml:7:", "flat list"},
        {"[\"x\", \"r\"]", "[\"x\", \"y\", \"r\"]", "s.toml:6:", "2 types for 3 columns"},
        {"name = \"f\"", "name = \"t\"", "s.toml:26:", "name of its own"},
        {"{ scale = 2 }", "{ sclae = 2 }", "s.toml:37:", "Did you mean \"scale\"?"},
        {"[[mesh]]", "```\n[[mesh]]", "s.toml:12:", "Remove the ``` lines"},
        {"[[mesh]]\n", "[[mesh]]\r", "s.toml:12:", "line ends"},
        {"[[mesh]]", "[mesh]", "s.toml:12:", "[[mesh]]"},
        {"[crowd]", "[crowd]\ncount = 100001", "s.toml:50:", "limit of 100000"},
        {"two", std::string(kMaxShaderBytes, ' '), "s.toml:18:", "64 KiB"},
        {"two", "tw\xF6", "s.toml:19:", "UTF-8"},
    };
    for (const auto& [from, to, place, cause] : cases) {
        const std::string message = refusalOf(everythingWith(from, to));
        EXPECT_TRUE(message.starts_with(place)) << message;
        EXPECT_NE(message.find(cause), std::string::npos) << message;
    }
}

TEST(SceneFile, RefusesWhatWouldExhaustTheMachine) {
    EXPECT_NE(refusalOf(std::string(kMaxFileBytes + 1, ' ')).find("32 MiB"), std::string::npos);
    std::string deepKey;
    for (int i = 0; i < 100'000; ++i) deepKey += "a.";
    EXPECT_TRUE(refusalOf(deepKey + "a = 1").starts_with("s.toml:1:"));
    EXPECT_TRUE(refusalOf("a = " + std::string(100'000, '[')).starts_with("s.toml:1:"));
}

TEST(SceneFile, AnyCutShortFileIsASceneOrAFileError) {
    std::size_t refused = 0;
    for (std::size_t size = 0; size < kEverything.size(); ++size) {
        if (refusalOf(std::string(kEverything.substr(0, size))).starts_with("s.toml:")) ++refused;
    }
    EXPECT_GT(refused, kEverything.size() / 2);
}

TEST(Fields, EveryListedFieldReadsAndWritesBackUnchanged) {
    const Scene scene = parseScene(kEverything);
    Scene copy = scene;
    for (const Field& field : allFields(scene)) {
        ASSERT_TRUE(readField(scene, field)) << field;
        writeField(copy, field, *readField(scene, field));
    }
    EXPECT_TRUE(copy == scene);
}

TEST(Fields, ReachSingleNumbersAndMakeWhatIsMissing) {
    Scene scene = readScene(GLASSBOX_SOURCE_DIR "/tests/data/scenes/orthographic.toml");
    writeField(scene, "buffer.vertices.data.4", 0.25);
    writeField(scene, "draw.0.uniforms.projection.11", -1.5);
    writeField(scene, "draw.0.uniforms.added", std::int64_t{2});
    writeField(scene, "draw.0.state.cull", true);
    writeField(scene, "crowd.seed", std::int64_t{7});
    EXPECT_EQ(scene.buffers[0].value(4), 0.25);
    EXPECT_EQ(std::get<Numbers>(scene.draws[0].uniforms["projection"])[11], -1.5);
    EXPECT_EQ(scene.draws[0].uniforms["added"], UniformValue(Numbers{2}));
    EXPECT_TRUE(scene.draws[0].state->cull && scene.draws[0].state->depthTest);
    EXPECT_EQ(scene.crowd, Crowd{.seed = 7});
    EXPECT_EQ(choicesOf(scene, "state.front_face"), (std::vector<std::string>{"CCW", "CW"}));
    EXPECT_EQ(choicesOf(scene, "draw.0.mesh"), std::vector<std::string>{"shape"});
}

TEST(Fields, ARefusedWriteChangesNothing) {
    const Scene start = readScene(GLASSBOX_SOURCE_DIR "/tests/data/scenes/square.toml");
    Scene scene = start;
    const std::pair<Field, FieldValue> writes[] = {
        {"draw.0.state.cull", 1.0},        {"crowd.count", std::string("many")},
        {"draw.0.mesh", std::string("x")}, {"draw.0.textures.image", std::string("x")},
        {"buffer.indices.data.0", -1.0},   {"buffer.vertices.type", std::string("u8")},
        {"buffer.indices.data.6", 1.0},    {"draw.1.count", 1.0}};
    for (const auto& [field, value] : writes) {
        EXPECT_THROW(writeField(scene, field, value), FieldError) << field;
    }
    EXPECT_TRUE(scene == start);
}

TEST(ShareLine, IsShortAndSurvivesAChatWindow) {
    const Scene scene = readScene(GLASSBOX_SOURCE_DIR "/tests/data/scenes/square.toml");
    std::string line = toShareLine(scene);
    EXPECT_LT(line.size(), 600U);
    EXPECT_THROW(fromShareLine(line.substr(0, line.size() - 3)), FileError);
    line.insert(70, "\r\n  ");
    EXPECT_TRUE(fromShareLine("Try <https://example.org/#" + line + " before Friday>") == scene);
}

TEST(ShareLine, HasTheSizeLimitOfAFile) {
    const std::string line = toShareLine({.forgotten = {std::string(kMaxFileBytes, 'a')}});
    EXPECT_LT(line.size(), kMaxFileBytes / 100);
    EXPECT_THROW(fromShareLine(line), FileError);
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNoDraft) {
    const ScratchFolder folder;
    const auto file = folder.write("a.toml", "old");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    EXPECT_THROW(writeFile(file, "new"), FileError);
    EXPECT_THROW(writeFile(folder / "missing/a.toml", "new"), FileError);
    EXPECT_THROW(readFile(folder.path()), FileError);
    EXPECT_EQ(readFile(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(SceneFile, DotsAreLimitedInKeysAlone) {
    std::string dotted = "a";
    for (int i = 0; i < 100; ++i) dotted += ".a";
    Scene scene;
    scene.programs.push_back({"p", "// it's\n" + dotted + "\n", "\"\\" + dotted});
    EXPECT_EQ(parseScene("# " + dotted + "\n" + formatScene(scene)), scene);

    for (const char* before :
         {"", "# '''\n", "b = '''x''''\n", "b = \"\"\"\\\"\"\"x\"\"\"\n", "b = '\\'\n", "\"\"."}) {
        try {
            parseScene(before + dotted + " = 1");
            ADD_FAILURE() << before;
        } catch (const FileError& error) {
            EXPECT_TRUE(error.cause.starts_with("This line has too many dots")) << before;
        }
    }
}

TEST(SceneFile, HoldsAThousandProgramsAndNoMore) {
    Scene scene;
    for (int i = 0; i < 1000; ++i) scene.programs.push_back({.name = std::to_string(i)});
    EXPECT_EQ(parseScene(formatScene(scene), "many.toml"), scene);
    scene.programs.push_back({.name = "more"});
    EXPECT_THROW(parseScene(formatScene(scene), "many.toml"), FileError);
}

}  // namespace
}  // namespace glassbox
