#include "glsl/tokens.h"

#include <algorithm>
#include <array>

namespace glassbox::glsl {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// What web pages and word processors put in code, and what the author typed.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kLookAlikes{{
    {kByteOrderMark, ""},
    {"\xE2\x80\x8B", ""},   // zero-width space
    {"\xC2\xA0", " "},      // non-breaking space
    {"\xE2\x80\x82", " "},  // en space
    {"\xE2\x80\x83", " "},  // em space
    {"\xE2\x80\x87", " "},  // figure space
    {"\xE2\x80\x89", " "},  // thin space
    {"\xE2\x80\xAF", " "},  // narrow non-breaking space
    {"\xE3\x80\x80", " "},  // ideographic space
    {"\xE2\x88\x92", "-"},  // minus sign
    {"\xE2\x80\x93", "-"},  // en dash
}};

constexpr std::array<std::string_view, 22> kLongSymbols{
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
    "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isWordChar(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

const std::pair<std::string_view, std::string_view>* lookAlikeAt(std::string_view rest) {
    if (static_cast<unsigned char>(rest.front()) < 0x80) return nullptr;
    for (const auto& entry : kLookAlikes) {
        if (rest.starts_with(entry.first)) return &entry;
    }
    return nullptr;
}

std::size_t spaceLength(std::string_view rest) {
    if (std::string_view(" \t\r\v\f").find(rest.front()) != std::string_view::npos) return 1;
    const auto* lookAlike = lookAlikeAt(rest);
    return lookAlike && lookAlike->second != "-" ? lookAlike->first.size() : 0;
}

std::size_t continuationLength(std::string_view rest) {
    if (rest.starts_with("\\\n")) return 2;
    return rest.starts_with("\\\r\n") ? 3 : 0;
}

std::size_t wordEnd(std::string_view rest, std::size_t at) {
    while (at < rest.size() && isWordChar(rest[at])) ++at;
    return at;
}

std::size_t numberLength(std::string_view rest) {
    const bool hex = rest.starts_with("0x") || rest.starts_with("0X");
    std::size_t at = 1;
    for (; at < rest.size(); ++at) {
        const bool afterE = !hex && (rest[at - 1] == 'e' || rest[at - 1] == 'E');
        const bool sign = afterE && (rest[at] == '+' || rest[at] == '-');
        if (!isWordChar(rest[at]) && rest[at] != '.' && !sign) break;
    }
    return at;
}

std::pair<TokenKind, std::size_t> scanToken(std::string_view rest, bool startsLine) {
    if (rest.starts_with("//")) return {TokenKind::Comment, std::min(rest.find('\n'), rest.size())};
    if (rest.starts_with("/*")) {
        const std::size_t close = rest.find("*/", 2);
        return {TokenKind::Comment, close == std::string_view::npos ? rest.size() : close + 2};
    }
    if (rest.front() == '#' && startsLine) {
        std::size_t at = 1;
        while (at < rest.size() && spaceLength(rest.substr(at))) at += spaceLength(rest.substr(at));
        return {TokenKind::Directive, wordEnd(rest, at)};
    }
    if (isDigit(rest.front()) || (rest.front() == '.' && rest.size() > 1 && isDigit(rest[1]))) {
        return {TokenKind::Number, numberLength(rest)};
    }
    if (isWordChar(rest.front())) return {TokenKind::Word, wordEnd(rest, 0)};
    if (std::string_view("(){}[].,;:?+-*/%<>=!~&|^#").find(rest.front()) != std::string::npos) {
        for (const std::string_view symbol : kLongSymbols) {
            if (symbol.front() == rest.front() && rest.starts_with(symbol)) {
                return {TokenKind::Symbol, symbol.size()};
            }
        }
        return {TokenKind::Symbol, 1};
    }
    std::size_t at = 1;  // A whole UTF-8 character.
    while (at < rest.size() && (static_cast<unsigned char>(rest[at]) & 0xC0U) == 0x80U) ++at;
    return {TokenKind::Stray, at};
}

int bracketStep(const Token& token) {
    if (token.kind != TokenKind::Symbol) return 0;
    const char c = token.text.front();
    if (c == '(' || c == '[' || c == '{') return 1;
    return c == ')' || c == ']' || c == '}' ? -1 : 0;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source, Comments comments) {
    std::vector<Token> tokens;
    int line = 1;
    bool startsLine = true;
    bool inDirective = false;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        if (rest.front() == '\n') {
            ++line;
            ++at;
            startsLine = true;
            inDirective = false;
        } else if (const std::size_t joint = continuationLength(rest)) {
            ++line;
            at += joint;
        } else if (const std::size_t space = spaceLength(rest)) {
            at += space;
        } else {
            const auto [kind, length] = scanToken(rest, startsLine);
            const Token token{kind, rest.substr(0, length), at, line, inDirective};
            if (kind != TokenKind::Comment || comments == Comments::Keep) tokens.push_back(token);
            if (kind == TokenKind::Comment) {
                line += static_cast<int>(std::ranges::count(token.text, '\n'));
            } else {
                startsLine = false;
            }
            inDirective = inDirective || kind == TokenKind::Directive;
            at += length;
        }
    }
    return tokens;
}

std::string_view directiveName(const Token& directive) {
    std::size_t start = directive.text.size();
    while (start > 0 && isWordChar(directive.text[start - 1])) --start;
    return directive.text.substr(start);
}

Tokens directiveBody(Tokens tokens, std::size_t index) {
    std::size_t end = index + 1;
    while (end < tokens.size() && tokens[end].inDirective) ++end;
    return tokens.subspan(index + 1, end - index - 1);
}

std::size_t closingBracket(Tokens tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < tokens.size(); ++i) {
        depth += bracketStep(tokens[i]);
        if (depth <= 0) return i;
    }
    return tokens.size();
}

std::vector<Tokens> splitAt(Tokens tokens, std::string_view separator) {
    std::vector<Tokens> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        depth += bracketStep(tokens[i]);
        if (depth == 0 && tokens[i].text == separator) {
            parts.push_back(tokens.subspan(start, i - start));
            start = i + 1;
        }
    }
    parts.push_back(tokens.subspan(start));
    return parts;
}

std::string applySplices(std::string_view source, std::vector<Splice> splices) {
    // At one place, insertions come before a replacement.
    std::ranges::stable_sort(splices, {},
                             [](const Splice& s) { return std::pair(s.offset, s.length > 0); });
    std::string text;
    std::size_t at = 0;
    for (const Splice& splice : splices) {
        if (splice.offset < at) continue;
        text += source.substr(at, splice.offset - at);
        text += splice.text;
        at = splice.offset + splice.length;
    }
    return text += source.substr(at);
}

std::string renameWord(std::string_view source, std::string_view from, std::string_view to) {
    std::vector<Splice> splices;
    for (const Token& token : tokenize(source)) {
        if (token.text == from) splices.push_back({token.offset, from.size(), std::string(to)});
    }
    return applySplices(source, std::move(splices));
}

std::string plainCharacters(std::string_view source) {
    std::string text;
    std::size_t owedLines = 0;  // Continued lines are joined, and made up for after the join.
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        if (const auto* lookAlike = lookAlikeAt(rest)) {
            text += lookAlike->second;
            at += lookAlike->first.size();
        } else if (const std::size_t length = continuationLength(rest)) {
            ++owedLines;
            at += length;
        } else if (rest.front() == '\n' || rest.front() == '\r') {
            if (text.ends_with('\\')) text += ' ';  // A stray backslash must not join lines anew.
            text.append(owedLines + 1, '\n');
            owedLines = 0;
            at += rest.starts_with("\r\n") ? 2 : 1;
        } else {
            text += rest.front() == '\0' ? ' ' : rest.front();
            ++at;
        }
    }
    return text;
}

std::string plainText(std::string_view source) {
    std::string text = plainCharacters(source);
    if (text.find("//") == std::string::npos && text.find("/*") == std::string::npos) return text;
    std::vector<Splice> splices;
    for (const Token& token : tokenize(text, Comments::Keep)) {
        if (token.kind != TokenKind::Comment) continue;
        // An open comment stays, without its words, for the compiler to report.
        const bool open = token.text.starts_with("/*") && !token.text.substr(2).ends_with("*/");
        std::string blank = open ? "/*" : "";
        for (const char c : token.text.substr(blank.size())) blank += c == '\n' ? '\n' : ' ';
        splices.push_back({token.offset, token.text.size(), std::move(blank)});
    }
    return applySplices(text, std::move(splices));
}

}  // namespace glassbox::glsl
