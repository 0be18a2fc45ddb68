#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <functional>
#include <span>

#include "format/paste/readers.h"

namespace glassbox::paste {
namespace {

struct Token {
    enum class Kind : std::uint8_t { Number, Word, Open, Close, Comma, Other, End };
    Kind kind = Kind::End;
    std::uint32_t line = 0;
    std::string_view text;
};
using Kind = Token::Kind;
/// Always ends with a few Kind::End, so that looking ahead is safe.
using Tokens = std::span<const Token>;

bool isWordCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || (c & 0x80) != 0;
}

Token firstToken(std::string_view text, std::uint32_t line) {
    const std::size_t sign = text[0] == '-' || text[0] == '+' ? 1 : 0;
    const std::size_t digit = sign + (text.substr(sign).starts_with('.') ? 1 : 0);
    const bool number = digit < text.size() && isDigit(text[digit]);
    if (!number && !isWordCharacter(text[0])) {
        const Kind kind = contains("{[(", text[0])   ? Kind::Open
                          : contains("}])", text[0]) ? Kind::Close
                          : text[0] == ','           ? Kind::Comma
                                                     : Kind::Other;
        return {kind, line, text.substr(0, 1)};
    }
    std::size_t end = 1;
    while (end < text.size()) {
        if (!number && text.substr(end).starts_with("::")) {
            end += 2;
        } else if (isWordCharacter(text[end]) ||
                   (number && contains("+-", text[end]) && contains("eE", text[end - 1]))) {
            ++end;
        } else {
            break;
        }
    }
    return {number ? Kind::Number : Kind::Word, line, text.substr(0, end)};
}

std::vector<Token> tokenise(std::string_view text) {
    std::vector<Token> tokens;
    std::uint32_t line = 1;
    while (!text.empty()) {
        if (isBlank(text[0])) {
            line += text[0] == '\n' ? 1 : 0;
            text.remove_prefix(1);
        } else {
            tokens.push_back(firstToken(text, line));
            text.remove_prefix(tokens.back().text.size());
        }
    }
    tokens.insert(tokens.end(), 3, {Kind::End, line, {}});
    return tokens;
}

bool mentions(std::string_view word, std::string_view lowerCase) {
    const auto same = [](unsigned char a, char b) { return std::tolower(a) == b; };
    return std::search(word.begin(), word.end(), lowerCase.begin(), lowerCase.end(), same) !=
           word.end();
}

/// Whether `word(...)` only groups its numbers, as vec3 does and cos does not.
bool isConstructor(std::string_view word) {
    constexpr std::string_view kStems[] = {"vec", "vertex", "point", "colo", "float"};
    const std::string_view name = word.substr(word.find_last_of(":.") + 1);
    return word == "new" || name == "fromValues" ||
           std::ranges::any_of(kStems, [&](std::string_view stem) { return mentions(name, stem); });
}

/// Whether the round bracket here holds several items, the first of which has a number in it.
bool holdsList(Tokens tokens, std::size_t at) {
    constexpr std::size_t kLongestItem = 64;
    bool hasNumber = false;
    int depth = 0;
    for (const Token& token : tokens.subspan(at, std::min(kLongestItem, tokens.size() - at))) {
        depth += (token.kind == Kind::Open) - (token.kind == Kind::Close);
        if (depth == 0 || (token.kind == Kind::Open && token.text != "(")) break;
        if (token.kind == Kind::Comma) return depth == 1 && hasNumber;
        hasNumber |= token.kind == Kind::Number;
    }
    return false;
}

/// Whether a list of numbers opens here, rather than a size as in `v[9]` or a year in a title.
bool opensNumbers(Tokens tokens, std::size_t at) {
    if (tokens[at].kind != Kind::Open) return false;
    const bool afterName =
        at > 0 && (tokens[at - 1].kind == Kind::Word || tokens[at - 1].kind == Kind::Close);
    if (tokens[at].text == "(") {
        return (!afterName || isConstructor(tokens[at - 1].text)) && holdsList(tokens, at);
    }
    if (tokens[at].text == "[" && afterName) return false;
    const bool isValue = at == 0 || tokens[at - 1].text == "=";
    const bool isObject = tokens[at + 2].text == ":" || tokens[at + 1].text == "\"";
    if (isValue && !isObject) return true;
    std::size_t first = at + 1;
    if (tokens[first].text == "-") ++first;
    return tokens[first].kind == Kind::Number ||
           (tokens[first].kind == Kind::Word && tokens[first + 1].kind == Kind::Comma);
}

/// Where the outermost list around the first numbers opens.
std::optional<std::size_t> findArray(Tokens tokens) {
    std::size_t at = 0;
    while (at < tokens.size() && !opensNumbers(tokens, at)) ++at;
    if (at == tokens.size()) return std::nullopt;
    std::size_t start = at;
    while (at > 0 && (tokens[at - 1].kind == Kind::Open || tokens[at - 1].kind == Kind::Word)) {
        --at;
        if (tokens[at].kind == Kind::Open && tokens[at].text != "(") start = at;
    }
    return start;
}

std::optional<Scalar> declaredType(Tokens declaration) {
    using enum Scalar;
    // Unsigned before signed, since "uint8" also mentions "int8".
    constexpr Named<Scalar> kTypeWords[] = {
        {U8, "uint8"},   {U8, "glubyte"},  {I8, "int8"},     {I8, "glbyte"},  {U16, "uint16"},
        {U16, "ushort"}, {I16, "int16"},   {I16, "short"},   {U32, "uint32"}, {U32, "gluint"},
        {I32, "int32"},  {I32, "glint"},   {F64, "float64"}, {F64, "double"}, {F16, "float16"},
        {F32, "float"},  {F32, "glm::vec"}};
    // The nearest word counts: earlier statements may declare other things.
    for (std::size_t i = declaration.size(); i-- > 0 && declaration[i].text != ";";) {
        const std::string_view word = declaration[i].text;
        const bool isUnsigned = i > 0 && declaration[i - 1].text == "unsigned";
        if (word == "char") return isUnsigned ? U8 : I8;
        if (word == "short") return isUnsigned ? U16 : I16;
        if (word == "int") return isUnsigned ? U32 : I32;
        if (word == "unsigned") return U32;
        for (const Named<Scalar>& entry : kTypeWords) {
            if (mentions(word, entry.name)) return entry.value;
        }
    }
    return std::nullopt;
}

/// The size that all of several runs share, or 0.
std::size_t sharedSize(const std::vector<std::size_t>& sizes) {
    const bool same = std::ranges::adjacent_find(sizes, std::not_equal_to{}) == sizes.end();
    return sizes.size() > 1 && same ? sizes[0] : 0;
}

class ArrayReader {
public:
    ArrayReader(Tokens tokens, std::size_t start)
        : tokens_(tokens),
          at_(start),
          inC_(std::ranges::count(tokens, std::string_view("}"), &Token::text) > 0 &&
               tokens[start].text != "[") {}

    PastedData read() {
        do {
            readToken();
            ++at_;
        } while (tokens_[at_].kind != Kind::End && (!open_.empty() || listGoesOn()));
        if (data_.values.empty()) fail(tokens_[at_].line, "the array has no numbers.");
        if (unseparated_ && hasCommas_) {
            fail(unseparated_->line,
                 "a comma is missing before " + quoteBriefly(unseparated_->text) + ".");
        }
        refuseMoreData();
        data_.columns = sharedSize(perLine_);
        if (data_.columns <= 1) data_.columns = std::max(data_.columns, groupSize());
        return std::move(data_);
    }

private:
    struct Group {
        std::size_t token, firstValue;
    };

    /// After a closing bracket, as in rows copied without the brackets around them all.
    bool listGoesOn() const {
        std::size_t next = at_ + (tokens_[at_].kind == Kind::Comma ? 1 : 0);
        if (tokens_[next].text == "new") ++next;
        if (tokens_[next].kind == Kind::Word && isConstructor(tokens_[next].text)) ++next;
        const bool startsItem = tokens_[next].kind == Kind::Open;
        return startsItem || (next <= at_ + 1 && tokens_[next].kind == Kind::Number);
    }

    void readToken() {
        const Token& token = tokens_[at_];
        const Token& next = tokens_[at_ + 1];
        const Kind previous = at_ > 0 ? tokens_[at_ - 1].kind : Kind::Comma;
        const bool afterValue = previous == Kind::Number || previous == Kind::Close;
        if (const std::size_t length = lengthOfValue(); length > 0) {
            if (afterValue && !unseparated_) unseparated_ = &token;
            addValue(tokens_.subspan(at_, length));
            at_ += length - 1;
        } else if (token.kind == Kind::Open) {
            open_.push_back({at_, data_.values.size()});
        } else if (token.kind == Kind::Close) {
            closeGroup();
        } else if (token.kind == Kind::Comma) {
            hasCommas_ = true;
            if (next.kind == Kind::Comma) fail(token.line, "a number is missing between commas.");
        } else if (token.kind == Kind::Other) {
            fail(token.line, quoteBriefly(token.text) + " does not belong in a list of numbers.");
        }
    }

    /// "1 -2" is two numbers without their comma, where "1 - 2" and "1-2" are one.
    bool startsAnotherNumber(std::size_t at) const {
        const Token &token = tokens_[at], &previous = tokens_[at - 1];
        const bool afterValue =
            previous.kind == Kind::Number ||
            (previous.kind == Kind::Close && tokens_[at - 2].kind != Kind::Word);
        return token.kind == Kind::Number && afterValue &&
               previous.text.data() + previous.text.size() != token.text.data();
    }

    /// The tokens of the number or sum that starts here; 0 at punctuation or a group of numbers.
    std::size_t lengthOfValue() const {
        const Token& first = tokens_[at_];
        const bool startsGroup = first.kind == Kind::Word && first.text != "float" &&
                                 isConstructor(first.text) &&
                                 (first.text == "new" || tokens_[at_ + 1].kind == Kind::Open);
        const bool isGroup =
            first.kind == Kind::Open && at_ > 0 && tokens_[at_ - 1].kind == Kind::Word;
        if (startsGroup || isGroup || (first.kind == Kind::Other && !contains("+-", first.text)))
            return 0;
        int depth = 0;
        for (std::size_t end = at_;; ++end) {
            const Token& token = tokens_[end];
            const bool ends = token.kind == Kind::Comma || token.text == ";" ||
                              (token.kind == Kind::Open && token.text != "(") ||
                              (end > at_ && startsAnotherNumber(end));
            if (ends && depth > 0 && (first.text == "(" || first.text == "float")) return 0;
            if (token.kind == Kind::End || (depth == 0 && (ends || token.kind == Kind::Close))) {
                return end - at_;
            }
            depth += (token.kind == Kind::Open) - (token.kind == Kind::Close);
        }
    }

    void addValue(Tokens sum) {
        for (const Token& token : sum) {
            if (token.kind != Kind::Number) continue;
            const std::string_view digits = token.text.substr(token.text.find_first_not_of("+-"));
            if (digits[0] == '0' && std::ranges::all_of(digits, isDigit) &&
                parseLiteral(digits) > 7) {
                fail(token.line,
                     quoteBriefly(token.text) + " is octal in code. Remove the leading zero.");
            }
        }
        const std::uint32_t line = sum.front().line;
        if (line != lastLine_) perLine_.push_back(0);
        lastLine_ = line;
        ++perLine_.back();
        const std::string_view text(sum.front().text.begin(), sum.back().text.end());
        const std::optional<double> literal = parseLiteral(text);
        data_.values.push_back(literal ? *literal : calculateAt(line, text, inC_));
    }

    void closeGroup() {
        if (open_.empty()) return;
        const Group group = open_.back();
        open_.pop_back();
        const std::size_t size = data_.values.size() - group.firstValue;
        const Token& name = tokens_[group.token == 0 ? 0 : group.token - 1];
        if (size == 1 && name.kind == Kind::Word && mentions(name.text, "vec")) {
            fail(name.line,
                 quoteBriefly(name.text) + " repeats its one number. Write each one out.");
        }
        if (open_.size() < perGroup_.size()) perGroup_[open_.size()].push_back(size);
    }

    /// The size of the outermost brackets that come in several.
    std::size_t groupSize() const {
        for (const std::vector<std::size_t>& sizes : perGroup_) {
            if (sizes.size() < 2) continue;
            const std::size_t size = sharedSize(sizes);
            return size * sizes.size() == data_.values.size() ? size : 0;
        }
        return 0;
    }

    void refuseMoreData() const {
        for (std::size_t i = at_; i < tokens_.size(); ++i) {
            if (opensNumbers(tokens_, i)) {
                fail(tokens_[i].line, "a second array starts here. Paste one at a time.");
            }
        }
        // Without its closing bracket, a list that stops early has stopped at something odd.
        const Token& rest = tokens_[at_ + (tokens_[at_].kind == Kind::Comma ? 1 : 0)];
        const bool closed = tokens_[at_ - 1].kind == Kind::Close;
        if ((!closed && (rest.kind == Kind::Word || rest.kind == Kind::Other)) ||
            (closed && rest.kind == Kind::Other && contains("+-*/", rest.text))) {
            fail(rest.line, quoteBriefly(rest.text) + " does not belong in a list of numbers.");
        }
    }

    Tokens tokens_;
    std::size_t at_;
    bool inC_;
    PastedData data_;
    std::vector<Group> open_;
    std::vector<std::size_t> perLine_;
    std::array<std::vector<std::size_t>, 3> perGroup_;  // By depth.
    std::uint32_t lastLine_ = 0;
    bool hasCommas_ = false;
    const Token* unseparated_ = nullptr;
};

}  // namespace

std::optional<PastedData> readArrayLiteral(std::string_view text) {
    if (text.find_first_of("{}[](") == std::string_view::npos) return std::nullopt;
    const std::vector<Token> tokens = tokenise(text);
    std::optional<std::size_t> start = findArray(tokens);
    const bool lacksOpening = tokens[0].kind == Kind::Number && tokens[1].kind == Kind::Comma &&
                              (start || text.find_first_of("}]") != std::string_view::npos);
    if (lacksOpening) start = 0;
    if (!start) return std::nullopt;
    PastedData data = ArrayReader(tokens, *start).read();
    data.type = declaredType(Tokens(tokens).first(*start));
    return data;
}

}  // namespace glassbox::paste
