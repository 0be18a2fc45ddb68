// Findings that follow from what a shader computes, however it is spelt.

#include <gtest/gtest.h>

#include "examined.h"
#include "format/files.h"

namespace glassbox {
namespace {

/// Pairs of a piece of a tutorial's scene and what takes its place.
using Edits = std::vector<std::pair<std::string, std::string>>;

Scene tutorialWith(const std::string& name, const Edits& edits) {
    std::string text = readFile(kTestData / "tutorials" / (name + ".toml"));
    for (const auto& [from, to] : edits) {
        const std::size_t at = text.find(from);
        EXPECT_NE(at, std::string::npos) << from;
        if (at != std::string::npos) text.replace(at, from.size(), to);
    }
    return parseScene(text);
}

/// Each version has this problem and no other, and its fix brings back the tutorial's picture.
void expectMended(const std::string& tutorial, const std::string& id,
                  const std::vector<Edits>& versions) {
    const Image right = pictureOf(tutorialWith(tutorial, {}));
    for (const Edits& edits : versions) {
        SCOPED_TRACE(edits.back().second);
        const Scene scene = tutorialWith(tutorial, edits);
        const std::string problems = problemsOf(scene);
        EXPECT_TRUE(problems.starts_with(id + ":")) << problems;
        EXPECT_EQ(std::ranges::count(problems, '\n'), 1) << problems;
        const Scene mended = repair(scene, testGpu(), viewFor(scene)).scene;
        EXPECT_EQ(problemsOf(mended), "");
        EXPECT_LT(countDifferences(pictureOf(mended), right, 2), 20U);
    }
}

const std::string kNormal = "mat3(model) * aNormal";
const std::string kPoint = "vec3(model * vec4(aPos, 1.0))";
const std::string kPlacing = "gl_Position = projection * view * model * vec4(aPos, 1.0);";
const std::pair<std::string, std::string> kViewFromTheSide{"eye = [0, 0.5, 3]", "eye = [3, 2, 2]"};

std::pair<std::string, std::string> withFunction(const std::string& definition) {
    return {"void main()", definition + "\nvoid main()"};
}

TEST(ShaderMeaning, OneTextureCoordinateTwice) {
    const std::string lookup = "texture(image, TexCoord)";
    const std::pair<std::string, std::string> twice{"= aTexCoord;", "= aTexCoord.xx;"};
    expectMended(
        "picture", "texture-coordinates",
        {{twice, {lookup, "texture(image, TexCoord.xy)"}},
         {twice, {lookup, "texture((image), vec2(TexCoord.s, TexCoord.t))"}},
         {twice, {"FragColor = " + lookup, "vec2 at = TexCoord; FragColor = texture(image, at)"}},
         {twice,
          {lookup, "read(image, TexCoord)"},
          {"out vec4 FragColor;",
           "out vec4 FragColor; vec4 read(sampler2D s, vec2 at) { return texture(s, at); }"}},
         {{lookup, "texture(image, TexCoord.tt)"}}});
}

TEST(ShaderMeaning, AProductInTheWrongOrder) {
    expectMended(
        "lit-cube", "multiplication-order",
        {{{kPlacing, "gl_Position = (view * projection) * (model * vec4(aPos, 1.0));"}},
         {{kPlacing,
           "mat4 all = model * view; all *= projection; gl_Position = all * vec4(aPos, 1.0);"}},
         {{kPlacing, "vec4 p = projection * model * vec4(aPos, 1.0); gl_Position = view * p;"}},
         {{kPlacing, "vec4 p = vec4(aPos, 1.0); gl_Position = p * model * view * projection;"}},
         {withFunction("vec4 by(mat4 m, vec4 v) { return m * v; }"),
          {kPlacing, "gl_Position = by(model, by(view, by(projection, vec4(aPos, 1.0))));"}}});
}

TEST(ShaderMeaning, AWrongW) {
    expectMended(
        "lit-cube", "w-zero",
        {{{kPlacing, "float w = 0.0; gl_Position = projection * view * model * vec4((aPos), w);"}},
         {withFunction("vec4 wide(vec3 v) { return vec4(v, 0); }"),
          {kPlacing, "gl_Position = projection * view * model * wide(aPos);"}}});
    expectMended("lit-cube", "normal-as-point",
                 {{{kNormal, "(model * (vec4(aNormal.xyz, 1))).xyz"}},
                  {{"Normal = " + kNormal,
                    "vec4 n = vec4(normalize(aNormal), 1.0); Normal = vec3(model * n)"}}});
    expectMended(
        "circle", "w-changed",
        {{{"vec4(turned * size, 0.0, 1.0)", "(vec4(turned, 0.0, 1.0) * size)"}},
         {{"vec4(turned * size, 0.0, 1.0)", "vec4(turned, 0.0, 1.0); gl_Position *= size"}}});
}

TEST(ShaderMeaning, OneCoordinateTwice) {
    const std::string point = "vec4(aPos.x, aPos.y, aPos.z, 1.0)";
    expectMended("triangle", "position-ignored",
                 {{{point, "vec4(aPos.xxz, 1.0)"}},
                  {{"gl_Position = " + point, "vec2 p = aPos.yy; gl_Position = vec4(p, 0, 1)"}}});
}

TEST(ShaderMeaning, IntegersAreDivided) {
    expectMended("triangle", "integer-division",
                 {{{"0.6f", "(3) / (5)"}}, {{"0.6f", "-(-3 / 5)"}}});
    EXPECT_EQ(problemsOf(tutorialWith("triangle",
                                      {{"out vec4 FragColor;",
                                        "out vec4 FragColor; float f(int n) { return float(n); }"},
                                       {"0.6f", "0.6 * f(3 / 2)"}})),
              "");
}

TEST(ShaderMeaning, NormalsThatDoNotTurn) {
    expectMended(
        "lit-cube", "normals-unturned",
        {{{kNormal, "aNormal"}},
         {{kNormal, "normalize((aNormal.xyz))"}},
         {{kNormal, "aNormal"}, {"dot(normalize(Normal), toLight)", "dot(toLight, Normal)"}}});
    const Scene sunlit =
        tutorialWith("lit-cube", {{kNormal, "aNormal"}, {"lightPos - FragPos", "lightPos"}});
    const Finding finding = findingsOf(sunlit).at(0);
    EXPECT_EQ(finding.id, "normals-unturned");
    EXPECT_EQ(finding.fix.value().label, "Write mat3(model) * aNormal");
}

TEST(ShaderMeaning, NormalsThatDoNotTurnBehindABlockOrACombinedMatrix) {
    expectMended("lit-cube", "normals-unturned",
                 {{{"out vec3 Normal;", "out Surface { vec3 facing; } to;"},
                   {"in vec3 Normal;", "in Surface { vec3 facing; } from;"},
                   {"normalize(Normal)", "normalize(from.facing)"},
                   {"Normal = " + kNormal, "to.facing = aNormal"}}});
    const Scene combined = tutorialWith(
        "lit-cube",
        {{kNormal, "aNormal"},
         {kPoint, "aPos"},
         {"view * model", "view"},
         {"lightPos - FragPos", "lightPos"},
         {"up = [0, 1, 0] }", "up = [0, 1, 0] }, { rotate = 35, axis = [0.4, 1, 0] }"}});
    EXPECT_EQ(findingsOf(combined).at(0).id, "normals-unturned");
}

TEST(ShaderMeaning, ASmallShapeIsJudgedByItsOwnSize) {
    const Scene distant = tutorialWith(
        "lit-cube", {{kNormal, "aNormal"}, {"eye = [0, 0.5, 3]", "eye = [0, 0.5, 12]"}});
    EXPECT_TRUE(problemsOf(distant).starts_with("normals-unturned:")) << problemsOf(distant);
}

TEST(ShaderMeaning, LightInTwoSpaces) {
    expectMended("lit-cube", "spaces-mixed",
                 {{{kPoint, "aPos"}},
                  {{kNormal, "aNormal * mat3(model)"}},
                  {{kNormal, "mat3(projection * view * model) * aNormal"}}});
    const Image right = pictureOf(tutorialWith("lit-cube", {kViewFromTheSide}));
    for (const auto& edit : Edits{{kNormal, "mat3(view * model) * aNormal"},
                                  {kPoint, "(view * model * vec4(aPos, 1.0)).xyz"}}) {
        const Scene scene = tutorialWith("lit-cube", {kViewFromTheSide, edit});
        const Finding finding = findingsOf(scene).at(0);
        EXPECT_EQ(finding.id, "spaces-mixed");
        EXPECT_NE(finding.message.find("in eye space"), std::string::npos) << finding.message;
        EXPECT_LT(
            countDifferences(pictureOf(repair(scene, testGpu(), viewFor(scene)).scene), right, 2),
            20U);
    }
    const Scene lightAlone = tutorialWith(
        "lit-cube", {kViewFromTheSide,
                     {"uniform vec3 lightPos;", "uniform vec3 lightPos; uniform mat4 view;"},
                     {"lightPos - FragPos", "mat3(view) * lightPos"}});
    EXPECT_EQ(findingsOf(lightAlone).at(0).id, "spaces-mixed");
}

TEST(ShaderMeaning, AProjectionTwice) {
    const std::string perspective = "{ perspective = 45, near = 0.1, far = 100 }";
    expectMended(
        "lit-cube", "projected-twice",
        {{{"projection * view", "projection * projection * view"}},
         {{kPlacing,
           "vec4 p = projection * view * model * vec4(aPos, 1.0); gl_Position = projection * p;"}},
         {{perspective, perspective + ", " + perspective}},
         {{"uniforms.view = [", "uniforms.view = [" + perspective + ", "}}});
}

TEST(ShaderMeaning, RightLightingInAnySpaceGetsNoWarning) {
    const std::pair<std::string, std::string> withView{"uniform vec3 lightPos;",
                                                       "uniform vec3 lightPos; uniform mat4 view;"};
    const std::pair<std::string, std::string> eyePoint{kPoint,
                                                       "vec3(view * model * vec4(aPos, 1.0))"};
    for (Edits edits : std::vector<Edits>{
             {{kNormal, "mat3(transpose(inverse(model))) * aNormal"},
              {"{ rotate = 35", "{ scale = [1, 2, 0.5] }, { rotate = 35"}},
             {{kNormal, "aNormal * inverse(mat3(model))"}},
             {eyePoint, {kNormal, "mat3(view * model) * aNormal"}},
             {eyePoint,
              withView,
              {kNormal, "mat3(view) * (mat3(model) * aNormal)"},
              {"lightPos - FragPos", "(view * vec4(lightPos, 1.0)).xyz - FragPos"}},
             {{kNormal, "mat3(turn) * aNormal"},
              {"uniform mat4 model;", "uniform mat4 model; uniform mat4 turn;"},
              {"uniforms.lightPos",
               "uniforms.turn = [{ rotate = 35, axis = [0.4, 1, 0] }]\nuniforms.lightPos"}},
             {{kPoint, "aPos"}, {kNormal, "aNormal"}},
             {{kNormal, "aNormal"}, {", { rotate = 35, axis = [0.4, 1, 0] }", ""}},
             {{kNormal, "aNormal"},
              {"uniform vec3 lightPos;", "uniform vec3 lightPos; uniform mat4 model;"},
              {"lightPos - FragPos", "transpose(mat3(model)) * lightPos"}},
             {{kPlacing, "gl_Position = projection * view * (model[3] + vec4(aPos, 0.0));"}},
         }) {
        SCOPED_TRACE(edits.back().second);
        edits.push_back(kViewFromTheSide);
        EXPECT_EQ(problemsOf(tutorialWith("lit-cube", edits)), "");
    }
}

TEST(ShaderMeaning, AVaryingThatIsDeclaredAsAUniform) {
    expectMended("lit-cube", "varying-declared-uniform",
                 {{{"in vec3 FragPos;", "uniform vec3 FragPos;"}}});
    expectMended("rainbow", "varying-declared-uniform",
                 {{{"in vec3 vColor;", "uniform vec3 vColor;"}}});
    const Scene set = tutorialWith(
        "lit-cube", {{"in vec3 FragPos;", "uniform vec3 FragPos;"},
                     {"uniforms.lightPos", "uniforms.FragPos = [0, 0, 1]\nuniforms.lightPos"}});
    EXPECT_EQ(problemsOf(set), "");
}

TEST(ShaderMeaning, GlFragColorBesideAnOutput) {
    expectMended("triangle", "old-glsl-in-core", {{{"    FragColor =", "    gl_FragColor ="}}});
}

}  // namespace
}  // namespace glassbox
