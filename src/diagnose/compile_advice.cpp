#include "diagnose/compile_advice.h"

#include <algorithm>
#include <set>

#include "diagnose/code_edits.h"
#include "diagnose/fixes.h"
#include "diagnose/wording.h"
#include "glsl/words.h"

namespace glassbox::rules {
namespace {

using glsl::Stage;
using glsl::Storage;

using glsl::Expression;

/// What stands between the double quotes, with \n made a line break.
std::string unquoted(std::string_view source) {
    std::string text;
    bool inside = false;
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (source[i] == '"') {
            inside = !inside;
        } else if (inside && source[i] == '\\' && i + 1 < source.size()) {
            text += source[++i] == 'n' ? '\n' : ' ';
        } else if (inside) {
            text += source[i];
        }
    }
    return text;
}

/// Whether the error names this word, in whatever quotation marks.
bool namesWord(const glsl::LogEntry& error, std::string_view word) {
    return std::ranges::count(glsl::tokenize(error.text), word, &glsl::Token::text) > 0;
}

/// Looks in the tree for what is wrong on the line of an error.
class Adviser {
public:
    Adviser(const ProgramEvidence& program, Stage stage, const glsl::LogEntry& error)
        : program_(program), stage_(stage), tree_(program.outline(stage).tree()), error_(error) {}

    Advice run() {
        advice_.line = error_.line;
        advice_.isSyntax = lowerCase(error_.text).find("syntax") != std::string::npos;
        if (tree_.omission) checkOmission(*tree_.omission);
        if (advice_.isSyntax) return std::move(advice_);
        for (const Expression& expression : tree_.expressions) {
            if (isOnLine(expression) && !isExplained()) checkExpression(expression);
        }
        for (const glsl::Symbol& symbol : tree_.symbols) {
            if (symbol.initialiser && isOnLine(*symbol.initialiser) && !isExplained())
                checkWidth(*symbol.initialiser, symbol.type);
        }
        return std::move(advice_);
    }

private:
    CodeEdit edit() const { return {program_, stage_}; }
    void offer(std::optional<Fix> fix) {
        if (fix) advice_.fixes.push_back(std::move(*fix));
    }
    bool isExplained() const { return !advice_.hint.empty(); }

    /// Compilers name any line of a statement, up to that of its semicolon.
    bool isOnLine(const Expression& expression) const {
        constexpr int kMaxDepth = 16;
        const Expression* whole = &expression;
        for (int i = 0; i < kMaxDepth && whole->parent; ++i) whole = whole->parent;
        const int last = tree_.code[std::min(whole->end, tree_.code.size() - 1)].line;
        return whole->line <= error_.line && error_.line <= last;
    }

    void checkOmission(const glsl::Omission& omission) {
        if (omission.before == 0) return;
        const std::size_t after = omission.before - 1;
        const int line = tree_.code[after].line;
        // An open brace shows only at the end, wherever the compiler stumbles.
        if (omission.symbol != "}" && line > error_.line) return;
        advice_.isSyntax = true;
        const std::string_view next = glsl::textAt(tree_.code, omission.before);
        const bool endsLine = next.empty() || tree_.code[omission.before].line > line;
        if (omission.symbol == "}" && next.empty()) {
            advice_.hint = "A { is never closed.";
            offer(edit().appendToToken(after, "\n}").fix("Add } at the end"));
        } else if (omission.symbol == ";" && next != ")" && next != "{" &&
                   (endsLine || next == "}" || tree_.code[after].text == ")" ||
                    glsl::classify(next) == glsl::WordKind::Type)) {
            advice_.hint = fmt::format("A semicolon is missing after '{}' on line {}.",
                                       tree_.code[after].text, line);
            offer(edit()
                      .appendToToken(after, ";")
                      .fix(fmt::format("Add a semicolon to line {}", line)));
        } else if (omission.symbol == ")" && (next == ";" || next == "{")) {
            advice_.hint = fmt::format("A ( is not closed on line {}.", line);
            offer(edit().appendToToken(after, ")").fix(fmt::format("Add ) to line {}", line)));
        }
    }

    void checkExpression(const Expression& expression) {
        using enum Expression::Kind;
        const std::vector<const Expression*>& operands = expression.operands;
        if (expression.kind == Name) {
            checkName(expression);
        } else if (expression.kind == Call && expression.text.starts_with("vec")) {
            checkConstructor(expression);
        } else if (expression.text == "*" && operands[0]->type.isMatrix() &&
                   operands[1]->type.isVector()) {
            checkWidth(*operands[1], {glsl::Type::Base::Float, operands[0]->type.columns});
        } else if (expression.kind == Assign && operands.size() == 2) {
            checkWriteToInput(*operands[0], *operands[1]);
            if (expression.text == "=" && !isExplained()) checkWidth(*operands[1], expression.type);
        }
    }

    void checkName(const Expression& name) {
        constexpr std::size_t kMaxOffered = 3;
        const bool isDeclared =
            name.symbol && (name.type.isKnown() || !name.text.starts_with("gl_"));
        if (isDeclared || !namesWord(error_, name.text)) return;
        advice_.hint = fmt::format("Nothing named '{}' is declared here.", name.text);
        std::vector<std::string_view> known{"gl_Position", "gl_PointSize"};
        if (stage_ == Stage::Fragment) known = {"gl_FragCoord", "gl_FragColor"};
        for (const glsl::Symbol& symbol : tree_.symbols) known.push_back(symbol.name);
        std::set<std::string_view> seen{name.text};
        std::erase_if(known, [&](std::string_view other) {
            return !seen.insert(other).second || !isSimilarName(name.text, other);
        });
        std::ranges::stable_partition(known, [&](std::string_view other) {
            return lowerCase(other) == lowerCase(name.text);
        });
        known.resize(std::min(known.size(), kMaxOffered));
        for (const std::string_view other : known) {
            offer(setField(fmt::format("Change {} to {}", name.text, other), program_.field(stage_),
                           glsl::renameWord(program_.text(stage_), name.text, other)));
        }
    }

    void checkConstructor(const Expression& call) {
        int given = 0;
        for (const Expression* argument : call.operands) {
            if (!argument->type.isNumeric()) return;
            given += argument->type.components();
        }
        const int missing = call.type.rows - given;
        if (given < 2 || missing <= 0) return;
        advice_.hint =
            fmt::format("{} needs {} numbers and gets {}.", call.text, call.type.rows, given);
        const Expression& last = *call.operands.back();
        if (stage_ == Stage::Vertex && missing == 1 && call.type.rows == 4 &&
            last.text.starts_with('1'))
            offer(edit().surround(last, "0.0, ", "").fix("Add a z of 0.0"));
        const std::string rest = padding(given, call.type.rows);
        offer(edit().surround(last, "", ", " + rest).fix("Add " + rest + " at the end"));
    }

    /// The missing z and w, or blue and alpha.
    static std::string padding(int given, int wanted) {
        return wanted == 3 ? "0.0" : (given == 2 ? "0.0, 1.0" : "1.0");
    }

    void checkWidth(const Expression& value, const glsl::Type& wanted) {
        if (!wanted.isVector() || !wanted.isFloat()) return;
        const std::string type = fmt::format("vec{}", wanted.rows);
        if (value.text == "," && value.type.isScalar()) {
            advice_.hint =
                fmt::format("Numbers in brackets make no vector without {} in front.", type);
            offer(edit().surround(value, type, "").fix("Write " + type + " before the brackets"));
        } else if (value.type.isVector() && value.type.rows < wanted.rows) {
            advice_.hint = fmt::format("A {} is needed, and '{}' has only {} numbers.", type,
                                       tree_.spelling(value), value.type.rows);
            const std::string rest = padding(value.type.rows, wanted.rows);
            offer(edit()
                      .surround(value, type + "(", ", " + rest + ")")
                      .fix(fmt::format("Make it a {} that ends in {}", type, rest)));
        }
    }

    void checkWriteToInput(const Expression& target, const Expression& value) {
        const Expression* whole = &target;
        while (whole->kind == Expression::Kind::Member || whole->kind == Expression::Kind::Index)
            whole = whole->operands[0];
        const glsl::Outline& outline = program_.outline(stage_);
        const glsl::Symbol* symbol = whole->symbol;
        if (!symbol || !symbol->isGlobal) return;
        const bool isInput = outline.find(Storage::In, symbol->name) != nullptr;
        if (!isInput && symbol->storage != "uniform") return;
        advice_.hint = fmt::format("'{}' is {}, which a shader can only read.", symbol->name,
                                   isInput ? "an input" : "a uniform");
        if (value.symbol && outline.find(Storage::Out, value.text)) {
            const std::string source(tree_.spelling(target));
            offer(edit()
                      .replace(target, std::string(value.text))
                      .replace(value, source)
                      .fix(fmt::format("Write {} = {}", value.text, source)));
        }
        const bool isAwaited = stage_ == Stage::Vertex
                                   ? program_.fragment.find(Storage::In, symbol->name) != nullptr
                                   : program_.colourOutput.empty();
        const std::string qualifier = outline.oldDialect ? "varying" : "out";
        if (isAwaited)
            offer(edit()
                      .replaceToken(symbol->storageAt, qualifier)
                      .fix("Declare it as " + qualifier));
    }

    const ProgramEvidence& program_;
    Stage stage_;
    const glsl::Tree& tree_;
    const glsl::LogEntry& error_;
    Advice advice_;
};

}  // namespace

std::optional<Advice> adviceOnStrings(const ProgramEvidence& program, Stage stage) {
    const std::string& source = program.text(stage);
    const std::vector<glsl::Token> tokens = glsl::tokenize(source);
    const auto quote = std::ranges::find(tokens, "\"", &glsl::Token::text);
    if (quote != tokens.end() && !quote->inDirective) {
        return Advice{
            "GLSL has no quotation marks. They belong to the string that held the shader.",
            {setField("Take the text out of its quotes", program.field(stage), unquoted(source))},
            quote->line};
    }
    if (tokens.empty() || glsl::directiveName(tokens[0]) != "version") return std::nullopt;
    const glsl::Tokens line = glsl::directiveBody(tokens, 0);
    if (line.size() <= 2) return std::nullopt;
    std::size_t end = line[0].end();
    for (const std::string_view profile : {"core", "es"}) {
        if (line[1].text.starts_with(profile)) end = line[1].offset + profile.size();
    }
    const std::size_t escape = source.compare(end, 2, "\\n") == 0 ? 2 : 0;
    return Advice{"#version must have its line to itself, and code follows it there.",
                  {editShader("Start a new line after it", program, stage, {{end, escape, "\n"}})},
                  tokens[0].line};
}

const glsl::Declaration* outputBesideOldColour(const ProgramEvidence& program, Stage stage) {
    const std::vector<glsl::Declaration>& declarations = program.fragment.declarations;
    const auto output = std::ranges::find(declarations, Storage::Out, &glsl::Declaration::storage);
    const bool hasBoth = stage == Stage::Fragment && output != declarations.end() &&
                         program.fragment.mentions("gl_FragColor");
    return hasBoth ? &*output : nullptr;
}

std::optional<Advice> adviceOnTwoOutputs(const ProgramEvidence& program, Stage stage,
                                         const glsl::LogEntry& error) {
    const glsl::Declaration* output = outputBesideOldColour(program, stage);
    // The compiler blames either declaration, and that of gl_FragColor has no line of its own.
    const bool blamesOutput = output && !program.fragment.tree().omission &&
                              (namesWord(error, "gl_FragColor") ||
                               (error.line == output->line && namesWord(error, output->name)));
    if (!blamesOutput) return std::nullopt;
    const std::string& source = program.text(stage);
    return Advice{fmt::format("It declares the output '{}', which takes the place of gl_FragColor, "
                              "and still uses gl_FragColor. A shader cannot have both.",
                              output->name),
                  {setField("Change gl_FragColor to " + output->name, program.field(stage),
                            glsl::renameWord(source, "gl_FragColor", output->name))},
                  glsl::lineOfWord(source, "gl_FragColor")};
}

Advice adviceOn(const ProgramEvidence& program, Stage stage, const glsl::LogEntry& error) {
    Advice advice = Adviser(program, stage, error).run();
    const auto says = [&](std::string_view part) {
        return error.text.find(part) != std::string::npos;
    };
    // Only a browser's compiler names precisions.
    if (advice.hint.empty() && says("p float") && (says("p int'") || says("const int'")))
        advice.hint = "A browser's GLSL does not turn an int into a float: write 2.0 or float(i).";
    for (const char* word : {"gl_Vertex", "gl_Color", "gl_Normal", "gl_ModelViewMatrix",
                             "gl_ModelViewProjectionMatrix", "gl_TexCoord", "ftransform"}) {
        if (program.outline(stage).mentions(word))
            advice.hint =
                "Core GL has no built-in vertices or matrices: declare inputs and uniforms.";
    }
    return advice;
}

}  // namespace glassbox::rules
