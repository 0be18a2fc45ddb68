#include "glsl/tree.h"

#include <algorithm>
#include <ctime>
#include <random>

#include <gmock/gmock.h>

#include "glsl/conversions.h"
#include "glsl/initialisers.h"
#include "glsl/outline.h"
#include "glsl/trace.h"

namespace glassbox::glsl {
namespace {

using testing::ElementsAre;
using Base = Type::Base;

TEST(Tree, EachExpressionHasItsType) {
    const auto typeOf = [](const std::string& expression) {
        return parse(
                   "struct A { int n; }; struct B { vec2 n; }; A a[2]; B b; mat2x3 m; vec4 v;"
                   "uniform isampler2D s; int f(int i); vec3 f(float x); void main() { " +
                   expression + "; }")
            ->expressions.back()
            .type;
    };
    const std::pair<const char*, Type> cases[] = {{"a[1].n", {Base::Int}},
                                                  {"b.n * 2", {Base::Float, 2}},
                                                  {"m * v.xy", {Base::Float, 3}},
                                                  {"v.rgb * m", {Base::Float, 2}},
                                                  {"m[0]", {Base::Float, 3}},
                                                  {"transpose(m)", {Base::Float, 2, 3}},
                                                  {"f(1)", {Base::Int}},
                                                  {"f(1u)", {Base::Float, 3}},
                                                  {"1 + 2 < 3", {Base::Bool}},
                                                  {"true ? 1 : v.x", {Base::Float}},
                                                  {"step(0, v)", {Base::Float, 4}},
                                                  {"texture(s, v.xy)", {Base::Int, 4}},
                                                  {"a.length()", {Base::Int}},
                                                  {"missing + 1.0", {}}};
    for (const auto& [expression, type] : cases) EXPECT_EQ(typeOf(expression), type) << expression;
}

TEST(Tree, TheFirstOmissionIsKeptAndTheRestIsStillRead) {
    const auto tree = parse("precision mediump float\nuniform vec4 c\nvoid main() { c; }");
    ASSERT_TRUE(tree->omission);
    EXPECT_EQ(tree->omission->symbol, ";");
    EXPECT_EQ(tree->code[tree->omission->before].text, "uniform");
    ASSERT_EQ(tree->globals.size(), 1U);
    EXPECT_TRUE(tree->globals[0]->isUsed);
    EXPECT_NE(tree->main(), nullptr);
}

TEST(Tree, AnyTextTakesLinearTime) {
    const std::pair<const char*, const char*> shapes[] = {
        {"void main() { a = 1", " + 1"},
        {"void main() { ", "a = "},
        {"void main() { vec2 a; a", ".xy"},
        {"void main() { a = ", "- "},
        {"void main() { ", "if (true) a++; else "},
        {"void main() { vec4 a; ", "a = a * a; "},
        {"void main() { ", "for (;;) "},
        {"void f() { f(); f(); } void main() { ", "f(); "},
        {"", "struct { "},
        {"", "layout("},
        {"", "void f(int a); f(1.0); "},
        {"uniform float u; void main() {} ", "float a = u; "},
        {"struct S { float a", ", a"}};
    for (const auto& [start, piece] : shapes) {
        const auto seconds = [start = start, piece = piece](std::size_t bytes) {
            std::string source = start;
            while (source.size() < bytes) source += piece;
            const std::clock_t before = std::clock();
            outlineOf(source, Stage::Vertex).ingredientsOf("a");
            implicitConversions(source);
            return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
        };
        EXPECT_LT(seconds(64'000), 48 * seconds(4000) + 0.05) << piece;
    }
}

TEST(Tree, DamagedTextStillGivesASoundTree) {
    const std::string sample =
        "#define TWICE(a) a * 2 \n struct S { vec2 a[2]; } s; struct { int n; } t;"
        "layout(location = 1) in vec3 p; uniform B { mat4 m; }; uniform S u = S(vec2[](vec2(1), "
        "vec2(2))); float g = p.x, h[] = float[](1, g); vec3 f(inout vec3 v, int i); vec3 f(inout "
        "vec3 v, int i) { switch (i) { case 1: return v.zyx; default: break; } do v[i]++; while "
        "(false); return -v; } void main() { vec3 q = p; for (int i = 0; i < h.length(); ++i) if "
        "(i > 0) q.xy += s.a[i]; else q = i == 0 ? f(q, i) : mat3(2) * cross(vec3(1), vec3(0));"
        "gl_Position = m * vec4(TWICE(q), texture(u, 1)); }";
    ASSERT_FALSE(parse(sample)->omission);
    const std::vector<Token> tokens = tokenize(sample);
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::vector<Splice> damage;
        for (std::size_t edits = 1 + random() % 12; edits > 0; --edits) {
            const Token& victim = tokens[random() % tokens.size()];
            const std::string other(random() % 3 == 0 ? "" : tokens[random() % tokens.size()].text);
            damage.push_back({victim.offset, victim.text.size(), " " + other + " "});
        }
        std::string text = applySplices(sample, damage);
        if (random() % 4 == 0) text.resize(random() % text.size());
        const Outline outline = outlineOf(text, Stage::Vertex);
        const Tree& tree = outline.tree();
        ASSERT_EQ(tree.places.size(), tree.code.size()) << text;
        for (const Expression& expression : tree.expressions)
            ASSERT_TRUE(expression.first <= expression.end && expression.end <= tree.code.size())
                << text;
        for (const Value& value : outline.flow->values)
            ASSERT_LE(componentOf(*outline.flow, value, 1).value->index, value.index) << text;
        const std::string converted = applySplices(text, implicitConversions(text).splices);
        ASSERT_EQ(std::ranges::count(converted, '\n'), std::ranges::count(text, '\n')) << text;
    }
}

Outline outlineWith(const std::string& body) {
    return outlineOf(
        "in vec3 p, q; uniform bool on; out vec2 o; struct S { vec2 a; };\n#define FLIP(v) v.yx\n"
        "vec2 same(vec2 v) { return v; } void put(vec2 v, out vec2 to) { to = v; }"
        "vec2 pick() { if (on) return p.xy; return q.xy; } void main() { " +
            body + " }",
        Stage::Vertex);
}

TEST(Flow, OrdinarySpellingsGiveOneComponent) {
    for (const char* body :
         {"o = p.xy;", "o = ((p).rg);", "o = vec2(p);", "o = vec2(p[0], p.y);", "o = p.zyx.zy;",
          "vec2 t = q.xy; t = p.xy; o = t;", "o.y = p.y; o.x = q.x;", "same(q.xy); o = same(p.xy);",
          "put(p.xy, o);", "S s = S(p.xy); o = s.a;", "S s; s.a = p.xy; o = s.a;",
          "o = FLIP(FLIP(p));", "vec2 q = p.xy; { vec2 q; q.y = 0.0; } o = q;"}) {
        const Outline outline = outlineWith(body);
        const Component y = componentOf(*outline.flow, *outline.flow->resultOf("o"), 1);
        EXPECT_TRUE(y.value->isInput("p")) << body;
        EXPECT_EQ(y.index, 1) << body;
    }
}

TEST(Flow, WhatMayNotRunLeavesBothValues) {
    for (const char* body : {"o = p.xy; if (on) o = q.xy;", "o = pick();", "o = on ? p.xy : q.xy;",
                             "o = p.xy; if (on) return; o = q.xy;",
                             "vec2 t = p.xy; while (on) { o = t; t = q.xy; }"}) {
        EXPECT_THAT(outlineWith(body).ingredientsOf("o"), ElementsAre("on", "p", "q")) << body;
    }
    EXPECT_THAT(outlineWith("vec2 t = same(q.xy); o = same(p.xy);").ingredientsOf("o"),
                ElementsAre("p"));
}

TEST(Flow, AShaderThatIsTooLargeToFollowMayUseAnything) {
    const Outline outline = outlineOf(
        "in vec4 p; void f() { f(); } void main() { f(); gl_Position = p; }", Stage::Vertex);
    EXPECT_FALSE(outline.flow->isWhole);
    EXPECT_TRUE(outline.ingredientsOf("gl_Position").contains("p"));
    EXPECT_TRUE(outline.writes("gl_Position"));
}

TEST(Initialisers, KeepEveryLineWhereItIs) {
    const std::string source =
        "uniform vec2 a = vec2(1,\n2), b;\nvec2 c = a\n* 2, d;\nvoid main()\n{\nerror }";
    const std::string text = applySplices(source, implicitConversions(source).splices);
    EXPECT_EQ(lineOfWord(text, "b"), 2);
    EXPECT_EQ(lineOfWord(text, "d"), 4);
    EXPECT_EQ(lineOfWord(text, "error"), 7);
    EXPECT_THAT(initialUniforms(source).at("a"), ElementsAre(1, 2));
}

TEST(Initialisers, AValueThatCannotBeWorkedOutIsNotDropped) {
    const std::string source = "uniform mat2 m = inverse(mat2(2.0));";
    EXPECT_TRUE(implicitConversions(source).splices.empty());
    EXPECT_TRUE(initialUniforms(source).empty());
}

}  // namespace
}  // namespace glassbox::glsl
