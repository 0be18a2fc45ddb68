// GLSL's grammar, by recursive descent. No token is read twice.

#include <algorithm>
#include <array>

#include "glsl/constant.h"
#include "glsl/scope.h"
#include "glsl/tree.h"
#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

/// How tightly a binary operator binds, from 1; 0 for any other token.
int precedenceOf(std::string_view symbol) {
    static constexpr std::array<std::string_view, 11> kLevels{
        "||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    if (symbol.find_first_of("|^&=<>+-*/%") == std::string_view::npos) return 0;
    const auto level = std::ranges::find_if(
        kLevels, [&](std::string_view symbols) { return isListed(symbols, symbol); });
    return level == kLevels.end() ? 0 : static_cast<int>(level - kLevels.begin()) + 1;
}

std::optional<int> locationIn(Tokens layout) {
    for (const Tokens part : splitAt(layout, ",")) {
        if (part.size() <= 2 || part[0].text != "location") continue;
        const std::optional<double> value = evaluateConstant(part.subspan(2));
        if (value && *value >= -1e6 && *value <= 1e6) return static_cast<int>(*value);
    }
    return std::nullopt;
}

class Parser {
public:
    explicit Parser(Tree& tree) : tree_(tree), code_(tree.code), scope_(tree) {}

    void run() {
        while (!atEnd()) statement();
    }

private:
    using Kind = Expression::Kind;

    /// Code that is nested beyond all reason is given up.
    class Nesting {
    public:
        explicit Nesting(Parser& parser) : depth_(parser.depth_) {
            if (++depth_ <= 200) return;
            parser.at_ = parser.code_.size();
            parser.tree_.isWhole = false;
        }
        ~Nesting() { --depth_; }

    private:
        int& depth_;
    };

    bool atEnd() const { return at_ >= code_.size(); }
    std::string_view next(std::size_t ahead = 0) const { return textAt(code_, at_ + ahead); }
    bool isWord(std::size_t ahead = 0) const {
        return at_ + ahead < code_.size() && code_[at_ + ahead].kind == TokenKind::Word;
    }
    bool take(std::string_view text) {
        const bool found = next() == text;
        at_ += found;
        return found;
    }
    bool takeAny(std::string_view list) { return isListed(list, next()) && take(next()); }
    void expect(std::string_view symbol) {
        if (!take(symbol) && !tree_.omission) tree_.omission = Omission{symbol, at_};
    }
    bool takeArraySize() {
        if (!take("[")) return false;
        if (next() != "]") assignment();
        expect("]");
        return true;
    }

    Statement statement() {
        const Nesting nesting(*this);
        const std::size_t start = at_;
        if (take("{")) return block();
        if (take("if")) return branches();
        if (takeAny("for while switch")) return controlled(code_[start].text);
        if (take("do")) return {.kind = Statement::Kind::Loop, .body = only(statement())};
        if (take(";")) return {};
        Statement result;
        if (!isWord(1) && next(1) == ":" && take("default")) {
            take(":");
        } else if (next(1) != "=" && take("case")) {
            assignment();
            take(":");
        } else if (take("return")) {
            Expression* value = next() == ";" ? nullptr : expression();
            if (value) Scope::convert(*value, returned_);
            result = {Statement::Kind::Return, value};
            expect(";");
        } else if (takeAny("break continue discard")) {
            expect(";");
        } else if (const std::optional<Symbol> shared = qualifiedType()) {
            result = declaration(*shared, start);
        } else {
            result = {Statement::Kind::Evaluate, expression()};
            expect(";");
        }
        if (at_ == start && !atEnd()) ++at_;
        return result;
    }

    static std::vector<Statement> only(Statement statement) {
        std::vector<Statement> body;
        body.push_back(std::move(statement));
        return body;
    }

    Statement block() {
        Statement result;
        scope_.open();
        while (!atEnd() && next() != "}") result.body.push_back(statement());
        expect("}");
        scope_.close();
        return result;
    }

    /// A chain of `else if` becomes a row of branches, so that its length is no depth.
    Statement branches() {
        Statement row;
        const Expression* condition = nullptr;
        do {
            expect("(");
            condition = expression();
            expect(")");
            row.body.push_back({Statement::Kind::Branch, condition, nullptr, only(statement())});
            if (!take("else")) return row;
        } while (take("if"));
        row.body.push_back({Statement::Kind::Branch, condition, nullptr, only(statement())});
        return row;
    }

    /// A loop or a switch.
    Statement controlled(std::string_view keyword) {
        Statement result;
        Statement inner{keyword == "switch" ? Statement::Kind::Branch : Statement::Kind::Loop};
        const Expression* step = nullptr;
        scope_.open();
        expect("(");
        if (keyword == "for") result.body.push_back(statement());
        if (next() != ";") inner.expression = expression();
        if (keyword == "for") {
            expect(";");
            if (next() != ")") step = expression();
        }
        expect(")");
        inner.body = only(statement());
        if (step) inner.body.push_back({Statement::Kind::Evaluate, step});
        scope_.close();
        result.body.push_back(std::move(inner));
        return result;
    }

    /// GLSL ES 1.00 lets variables have some of these names, so a word must follow.
    void qualifiers(Symbol& symbol) {
        while (true) {
            const std::size_t at = at_;
            if (next(1) == "(" && take("layout")) {
                const std::size_t close = closingBracket(code_, at_);
                symbol.location = locationIn(code_.subspan(at_ + 1, close - at_ - 1));
                at_ = std::min(close + 1, code_.size());
            } else if (isWord(1) && takeAny("attribute varying uniform const in out inout")) {
                symbol.storage = code_[at].text;
                symbol.storageAt = at;
            } else if (isWord(1) && takeAny("centroid flat smooth noperspective invariant "
                                            "precision lowp mediump highp")) {
                symbol.isFlat |= code_[at].text == "flat";
            } else {
                return;
            }
        }
    }

    /// Reads qualifiers, and then a type if one follows. The symbol has no name yet.
    std::optional<Symbol> qualifiedType() {
        const Nesting nesting(*this);
        Symbol symbol;
        qualifiers(symbol);
        const bool isStruct = take("struct");
        symbol.typeAt = at_;
        if ((isStruct && next() == "{") || (isWord() && next(1) == "{")) {
            symbol.inBlock = !isStruct;
            symbol.type = members();
            symbol.typeEnd = symbol.typeAt + 1;
            return symbol;
        }
        const std::optional<Type> type = scope_.typeNamed(next());
        // Two words in a row declare something, even if the type is unknown.
        const bool declares = type ? next(1) != "(" : isWord() && isWord(1);
        if (!declares) return std::nullopt;
        ++at_;
        symbol.type = type.value_or(Type{});
        symbol.type.isArray = takeArraySize();
        symbol.typeEnd = at_;
        return symbol;
    }

    Type members() {
        const std::string_view name = isWord() ? code_[at_++].text : "";
        std::vector<const Symbol*> list;
        take("{");
        while (const std::optional<Symbol> shared = qualifiedType()) {
            do list.push_back(&tree_.symbols.emplace_back(declarator(*shared)));
            while (take(","));
            expect(";");
        }
        expect("}");
        tree_.structs[name] = std::move(list);
        return {.base = Type::Base::Struct, .name = name};
    }

    Symbol declarator(Symbol symbol) {
        symbol.nameAt = at_;
        const bool startsAnother =
            isWord(1) && (scope_.typeNamed(next()) || classify(next()) == WordKind::Keyword);
        if (isWord() && !startsAnother) symbol.name = code_[at_++].text;
        symbol.type.isArray |= takeArraySize();
        return symbol;
    }

    Statement declaration(const Symbol& shared, std::size_t start) {
        Statement result;
        if (shared.inBlock && next() == ";") declareBlockMembers(shared);
        do {
            Symbol symbol = declarator(shared);
            if (symbol.name.empty()) break;
            if (take("(")) {
                function({.name = symbol.name, .result = symbol.type, .first = start});
                return result;
            }
            if (take("=")) {
                Expression* value = assignment();
                Scope::convert(*value, symbol.type);
                symbol.initialiser = value;
            }
            result.body.push_back(
                {Statement::Kind::Declare, symbol.initialiser, &scope_.declare(symbol)});
        } while (take(","));
        expect(";");
        return result;
    }

    /// Those of a block without a name of its own are global variables.
    void declareBlockMembers(const Symbol& block) {
        for (const Symbol* member : tree_.structs.at(block.type.name)) {
            Symbol global = *member;
            global.storage = block.storage;
            global.inBlock = true;
            scope_.declare(global);
        }
    }

    void function(Function read) {
        scope_.open();
        if (next(1) == ")") take("void");
        while (const std::optional<Symbol> shared = qualifiedType()) {
            read.parameters.push_back(&scope_.declare(declarator(*shared)));
            take(",");
        }
        expect(")");
        Function& known = scope_.declare(read);
        if (next() == "{") {
            read.bodyAt = at_;
            returned_ = read.result;
            read.body = statement();
            known = std::move(read);
        } else {
            expect(";");
        }
        scope_.close();
    }

    /// Adds an expression that starts at `first` and ends here, with its text at `at`.
    Expression* add(Kind kind, std::size_t first, std::size_t at,
                    const std::vector<Expression*>& operands, Type type = {}) {
        Expression& added = tree_.expressions.emplace_back(
            Expression{.kind = kind,
                       .text = kind == Kind::Missing ? "" : textAt(code_, at),
                       .type = type,
                       .operands = {operands.begin(), operands.end()},
                       .first = first,
                       .end = at_,
                       .at = at,
                       .line = code_[std::min(first, code_.size() - 1)].line});
        for (Expression* operand : operands) operand->parent = &added;
        scope_.resolve(added, operands);
        return &added;
    }

    Expression* expression() {
        Expression* left = assignment();
        for (std::size_t at = at_; take(","); at = at_)
            left = add(Kind::Binary, left->first, at, {left, assignment()});
        return left;
    }

    Expression* assignment() {
        const Nesting nesting(*this);
        Expression* left = binary(1);
        const std::size_t at = at_;
        if (take("?")) {
            Expression* yes = expression();
            expect(":");
            return add(Kind::Choice, left->first, at, {left, yes, assignment()});
        }
        if (!takeAny("= += -= *= /= %= &= |= ^= <<= >>=")) return left;
        return add(Kind::Assign, left->first, at, {left, assignment()});
    }

    Expression* binary(int loosest) {
        const Nesting nesting(*this);
        Expression* left = unary();
        for (int level = precedenceOf(next()); level >= loosest; level = precedenceOf(next())) {
            const std::size_t at = at_++;
            left = add(Kind::Binary, left->first, at, {left, binary(level + 1)});
        }
        return left;
    }

    Expression* unary() {
        const std::size_t first = at_;
        while (takeAny("+ - ! ~ ++ --")) {
        }
        std::size_t at = at_;
        Expression* value = postfix(primary());
        while (at-- > first)
            value = add(code_[at].text.size() == 2 ? Kind::Assign : Kind::Unary, at, at, {value});
        return value;
    }

    Expression* postfix(Expression* value) {
        while (true) {
            const std::size_t at = at_;
            if (take("[")) {
                Expression* index = expression();
                expect("]");
                value = add(Kind::Index, value->first, at, {value, index});
            } else if (isWord(1) && take(".")) {
                ++at_;
                if (take("(")) expect(")");  // Only length() is written so.
                value = add(Kind::Member, value->first, at + 1, {value});
            } else if (takeAny("++ --")) {
                value = add(Kind::Assign, value->first, at, {value});
            } else {
                return value;
            }
        }
    }

    Expression* primary() {
        const std::size_t first = at_;
        if (take("(")) {
            Expression* inner = expression();
            expect(")");
            inner->first = first;
            inner->end = at_;
            return inner;
        }
        if (atEnd() || code_[at_].kind > TokenKind::Number) {
            if (!tree_.omission) tree_.omission = Omission{"", at_};
            return add(Kind::Missing, first, first, {});
        }
        const Token& token = code_[at_++];
        if (token.kind == TokenKind::Number || isListed("true false", token.text))
            return add(Kind::Literal, first, first, {});
        Type type = scope_.typeNamed(token.text).value_or(Type{});
        type.isArray = type.isKnown() && takeArraySize();
        if (!take("(")) return add(Kind::Name, first, first, {});
        std::vector<Expression*> arguments;
        while (next() != ")" && (arguments.empty() || take(","))) arguments.push_back(assignment());
        expect(")");
        return add(Kind::Call, first, first, arguments, type);
    }

    Tree& tree_;
    Tokens code_;
    Scope scope_;
    std::size_t at_ = 0;
    int depth_ = 0;
    Type returned_;
};

}  // namespace

std::shared_ptr<const Tree> parse(std::string text) {
    auto tree = std::make_shared<Tree>();
    tree->text = std::move(text);
    const std::vector<Token> tokens = tokenize(tree->text);
    Expansion expansion = preprocess(tokens);
    tree->code = std::move(expansion.code);
    tree->places = std::move(expansion.places);
    tree->isWhole = !expansion.explodedAt;
    Parser(*tree).run();
    return tree;
}

}  // namespace glassbox::glsl
