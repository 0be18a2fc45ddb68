#include "glsl/outline.h"

#include <algorithm>

#include "glsl/constant.h"
#include "glsl/trace.h"
#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

std::optional<int> smallInteger(Tokens expression) {
    const std::optional<double> value = evaluateConstant(expression);
    if (!value || *value < -1e6 || *value > 1e6) return std::nullopt;
    return static_cast<int>(*value);
}

Version versionOf(Tokens tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind != TokenKind::Directive || directiveName(tokens[i]) != "version") {
            continue;
        }
        const Tokens body = directiveBody(tokens, i);
        const int number = body.empty() ? -1 : smallInteger(body.first(1)).value_or(-1);
        return {number, std::string(textAt(body, 1)), tokens[i].line};
    }
    return {};
}

std::optional<Storage> storageOf(std::string_view word, Stage stage) {
    if (word == "in" || word == "attribute") return Storage::In;
    if (word == "out") return Storage::Out;
    if (word == "uniform") return Storage::Uniform;
    if (word == "varying") return stage == Stage::Vertex ? Storage::Out : Storage::In;
    return std::nullopt;
}

std::vector<Declaration> declarationsOf(const Tree& tree, Stage stage) {
    // The branches of an #if may declare one name twice, and its uses go to the first.
    std::set<std::string_view> used;
    std::vector<Declaration> declarations;
    for (const Symbol* global : tree.globals) {
        const std::optional<Storage> storage = storageOf(global->storage, stage);
        if (!storage || global->inBlock) continue;
        if (global->isUsed) used.insert(global->name);
        declarations.push_back({.storage = *storage,
                                .type = std::string(tree.code[global->typeAt].text),
                                .name = std::string(global->name),
                                .location = global->location,
                                .line = tree.code[global->nameAt].line,
                                .isArray = global->type.isArray,
                                .flat = global->isFlat,
                                .initialised = global->initialiser != nullptr,
                                .used = used.contains(global->name) || !tree.isWhole});
    }
    return declarations;
}

bool writesOperand(const Expression& expression, std::size_t index) {
    if (expression.kind == Expression::Kind::Assign) return index == 0;
    if (expression.kind != Expression::Kind::Call) return false;
    if (const Function* function = expression.function)
        return index < function->parameters.size() &&
               function->parameters[index]->storage.ends_with("out");
    if (expression.text == "modf") return index == 1;
    return !expression.type.isKnown() && classify(expression.text) == WordKind::Name;
}

std::set<std::string, std::less<>> writtenIn(const Tree& tree) {
    std::set<std::string, std::less<>> written;
    for (const Expression& expression : tree.expressions) {
        for (std::size_t i = 0; i < expression.operands.size(); ++i) {
            if (!writesOperand(expression, i)) continue;
            const Expression* target = expression.operands[i];
            while (target->kind == Expression::Kind::Member ||
                   target->kind == Expression::Kind::Index) {
                target = target->operands[0];
            }
            if (target->symbol && target->symbol->isGlobal) written.emplace(target->text);
        }
    }
    return written;
}

}  // namespace

std::set<std::string, std::less<>> Outline::ingredientsOf(std::string_view name) const {
    if (!flow->isWhole) return words;
    std::set<std::string, std::less<>> found;
    const Value* result = flow->resultOf(name);
    if (!result) return found;
    for (const Value* part : partsOf(*result)) {
        if (part->kind == Value::Kind::Input || part->kind == Value::Kind::Call)
            found.emplace(part->text);
    }
    return found;
}

const Declaration* Outline::find(Storage storage, std::string_view name) const {
    for (const Declaration& declaration : declarations) {
        if (declaration.storage == storage && declaration.name == name) return &declaration;
    }
    return nullptr;
}

Outline outlineOf(std::string_view source, Stage stage) {
    Outline outline;
    if (source.size() > 2 * kMaxSourceBytes) return outline;
    outline.flow = flowOf(parse(plainCharacters(source)));
    const Tree& tree = outline.tree();
    outline.version = versionOf(tokenize(tree.text));
    outline.declarations = declarationsOf(tree, stage);
    const bool modern = std::ranges::any_of(
        tree.globals, [](const Symbol* global) { return isListed("in out", global->storage); });
    outline.oldDialect = outline.version.number == 0 ? !modern : outline.version.number < 130;
    for (std::size_t i = 0; i < tree.code.size(); ++i) {
        if (tree.code[i].kind == TokenKind::Word && textAt(tree.code, i - 1) != ".")
            outline.words.emplace(tree.code[i].text);
    }
    outline.written = tree.isWhole ? writtenIn(tree) : outline.words;
    return outline;
}

int lineOfWord(std::string_view source, std::string_view word) {
    for (const Token& token : tokenize(source)) {
        if (token.text == word) return token.line;
    }
    return 0;
}

}  // namespace glassbox::glsl
