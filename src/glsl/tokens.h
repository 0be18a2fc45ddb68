#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace glassbox::glsl {

enum class TokenKind : std::uint8_t {
    Word,
    Number,
    Symbol,
    Directive,  ///< The "#" and the word after it.
    Comment,
    Stray,  ///< Characters that GLSL does not have.
};

struct Token {
    TokenKind kind = TokenKind::Stray;
    std::string_view text;  ///< Points into the source.
    std::size_t offset = 0;
    int line = 1;              ///< Where it starts, counted from 1.
    bool inDirective = false;  ///< Follows a Directive on its line.

    std::size_t end() const { return offset + text.size(); }
};
using Tokens = std::span<const Token>;

enum class Comments : std::uint8_t { Skip, Keep };

/// Takes any text. Non-breaking spaces and byte-order marks count as white space.
std::vector<Token> tokenize(std::string_view source, Comments comments = Comments::Skip);

enum class WordKind : std::uint8_t { Name, Keyword, Type, BuiltIn };
WordKind classify(std::string_view word);

/// "define" for the token "# define".
std::string_view directiveName(const Token& directive);
/// The tokens that follow the directive at `index` on its line.
Tokens directiveBody(Tokens tokens, std::size_t index);

/// The text of a token, or "" beyond either end.
inline std::string_view textAt(Tokens tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view{};
}

inline bool isIntLiteral(const Token& token) {
    return token.kind == TokenKind::Number &&
           token.text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The index of the bracket that closes the one at `open`, or tokens.size().
std::size_t closingBracket(Tokens tokens, std::size_t open);
/// The parts between the separators that are not inside brackets.
std::vector<Tokens> splitAt(Tokens tokens, std::string_view separator);

/// Replaces a stretch of the source.
struct Splice {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string text;
};
/// A splice that starts inside an earlier one is dropped.
std::string applySplices(std::string_view source, std::vector<Splice> splices);

/// The source with every use of the word `from` changed to `to`.
std::string renameWord(std::string_view source, std::string_view from, std::string_view to);

/// The text with each line where it was: plain spaces, minus signs and line ends, and no continued
/// lines.
std::string plainCharacters(std::string_view source);
/// The same without comments, as a compiler takes it.
std::string plainText(std::string_view source);

}  // namespace glassbox::glsl
