#include "format/arithmetic.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <optional>

#include <fmt/format.h>

#include "scene/text.h"

namespace glassbox {
namespace {

struct LookAlike {
    std::string_view typeset, plain;
};

constexpr LookAlike kLookAlikes[] = {
    {"\r\n", "\n"},  {"\r", "\n"},    {"\uFEFF", ""},  {"\u200B", ""},   {"\u200E", ""},
    {"\u00A0", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "},  {"\u2009", " "},
    {"\u202F", " "}, {"\u3000", " "}, {"\u2212", "-"}, {"\u2010", "-"},  {"\u2011", "-"},
    {"\u2012", "-"}, {"\u2013", "-"}, {"\uFF0C", ","}, {"\u201C", "\""}, {"\u201D", "\""},
    {"\u00D7", "*"}, {"\u00F7", "/"}, {"\x1A", ""}};

struct CType {
    std::string_view names;  ///< Each between two commas.
    double bytes;
    bool whole;
};

constexpr CType kCTypes[] = {
    {",char,signed char,unsigned char,GLbyte,GLubyte,GLchar,int8_t,uint8_t,Int8Array,Uint8Array,",
     1, true},
    {",short,unsigned short,GLshort,GLushort,GLhalf,int16_t,uint16_t,Int16Array,Uint16Array,", 2,
     true},
    {",int,unsigned,unsigned int,GLint,GLuint,GLsizei,int32_t,uint32_t,Int32Array,Uint32Array,", 4,
     true},
    {",float,GLfloat,Float32Array,", 4, false},
    {",double,GLdouble,Float64Array,", 8, false}};

constexpr std::pair<std::string_view, double> kGlmSizes[] = {
    {"vec2", 8}, {"vec3", 12}, {"vec4", 16}, {"mat3", 36}, {"mat4", 64}};

constexpr std::pair<std::string_view, double> kNamedNumbers[] = {
    {"pi", std::numbers::pi},
    {"m_pi", std::numbers::pi},
    {"inf", std::numeric_limits<double>::infinity()},
    {"infinity", std::numeric_limits<double>::infinity()},
    {"nan", std::numeric_limits<double>::quiet_NaN()}};

constexpr std::pair<std::string_view, double (*)(double)> kFunctions[] = {
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"tan", [](double x) { return std::tan(x); }}};

template <class... Values>
[[noreturn]] void refuseSum(fmt::format_string<Values...> words, Values&&... values) {
    throw ArithmeticError(fmt::format(words, std::forward<Values>(values)...));
}

bool isNameCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '.' || c == ':' ||
           static_cast<unsigned char>(c) > '\x7F';
}

std::string_view withoutNamespace(std::string_view name) {
    for (const std::string_view space : {"std::", "glm::", "Math.", "math.", "np."}) {
        if (name.starts_with(space)) return name.substr(space.size());
    }
    return name;
}

const CType* findCType(std::string_view name) {
    const std::string listed = fmt::format(",{},", withoutNamespace(name));
    const auto* type = std::ranges::find_if(
        kCTypes, [&](const CType& known) { return known.names.find(listed) != std::string::npos; });
    return type == std::end(kCTypes) ? nullptr : type;
}

/// Reads by recursive descent, a function for each level of precedence.
class Calculator {
public:
    explicit Calculator(std::string_view text) : rest_(text) {}

    Calculation run() {
        const Operand result = sum();
        if (next() != '\0') refuseRest();
        return {result.value, differsInC_};
    }

private:
    struct Operand {
        double value = 0;
        bool whole = false;  ///< By its type in C.
    };

    char next() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
        return rest_.empty() ? '\0' : rest_[0];
    }

    bool take(char symbol) {
        if (next() != symbol) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view takeName() {
        next();
        const std::string_view name(rest_.begin(),
                                    std::ranges::find_if_not(rest_, isNameCharacter));
        rest_.remove_prefix(name.size());
        return name;
    }

    /// "unsigned  int" as "unsigned int".
    std::string takeTypeName() {
        std::string name(takeName());
        while (isNameCharacter(next())) name += " " + std::string(takeName());
        return name;
    }

    [[noreturn]] void refuseRest() {
        if (next() == '\0') refuseSum("It ends too soon.");
        const std::string_view name = takeName();
        refuseSum("{} does not belong here.",
                  quoteBriefly(name.empty() ? rest_.substr(0, 1) : name));
    }

    void closeBracket() {
        if (next() == '\0') refuseSum("A closing bracket is missing.");
        if (!take(')')) refuseRest();
    }

    Operand sum() {
        Operand left = product();
        while (next() == '+' || next() == '-') {
            const bool adds = take('+') || !take('-');
            const Operand right = product();
            left = {left.value + (adds ? right.value : -right.value), left.whole && right.whole};
        }
        return left;
    }

    Operand product() {
        Operand left = factor();
        while (next() == '*' || next() == '/') {
            const bool multiplies = take('*') || !take('/');
            const Operand right = factor();
            if (!multiplies && right.value == 0) refuseSum("It divides by zero.");
            left = {multiplies ? left.value * right.value : left.value / right.value,
                    left.whole && right.whole};
            differsInC_ |= left.whole && left.value != std::trunc(left.value);
        }
        return left;
    }

    Operand factor() {
        constexpr int kDeepest = 64;
        if (++depth_ > kDeepest) refuseSum("It is nested too deeply.");
        Operand result;
        if (take('-')) {
            result = factor();
            result.value = -result.value;
        } else if (take('+')) {
            result = factor();
        } else if (take('(')) {
            result = castOrBrackets();
        } else if (std::isdigit(static_cast<unsigned char>(next())) || next() == '.') {
            result = literal();
        } else {
            result = named();
        }
        --depth_;
        return result;
    }

    static Operand converted(Operand operand, const CType& type) {
        return {type.whole ? std::trunc(operand.value) : operand.value, type.whole};
    }

    Operand castOrBrackets() {
        const std::string_view inside = rest_;
        const std::string type = takeTypeName();
        // An offset is passed as a pointer.
        if ((type.ends_with("void") || type.ends_with("char")) && take('*') && take(')')) {
            return factor();
        }
        if (const CType* cast = findCType(type); cast && take(')'))
            return converted(factor(), *cast);
        rest_ = inside;
        return bracketed();
    }

    Operand bracketed() {
        const Operand inside = sum();
        closeBracket();
        return inside;
    }

    Operand literal() {
        constexpr std::size_t kLongest = 400;
        const std::string text(rest_.substr(0, kLongest));
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        const std::string_view digits(text.c_str(), end);
        rest_.remove_prefix(digits.size());
        const std::string_view suffix =
            !rest_.empty() && isNameCharacter(rest_[0]) ? takeName() : std::string_view();
        const bool known = suffix.size() < 2 && suffix.find_first_not_of("fFuUlLd") == suffix.npos;
        if (digits.empty() || !known || !std::isfinite(value)) {
            refuseSum("{} is not a number.", quoteBriefly(std::string(digits).append(suffix)));
        }
        const bool hexadecimal = digits.find_first_of("xX") != digits.npos;
        const bool real = digits.find_first_of(hexadecimal ? ".pP" : ".eE") != digits.npos ||
                          suffix.find_first_of("fFd") != suffix.npos;
        return {value, !real};
    }

    Operand sizeOfType(std::string_view name) {
        if (const CType* type = findCType(name)) return {type->bytes, true};
        for (const auto& [type, bytes] : kGlmSizes) {
            if (withoutNamespace(name) == type) return {bytes, true};
        }
        // A slip that compiles: the constant is a number, of four bytes whatever it names.
        if (name.starts_with("GL_")) refuseSum("{} is a constant, not a type.", quoteBriefly(name));
        refuseSum("The size of {} is not known here. Write its bytes.", quoteBriefly(name));
    }

    Operand named() {
        constexpr std::string_view kElementSize = ".BYTES_PER_ELEMENT";
        const std::string_view written = takeName(), name = withoutNamespace(written);
        if (name.empty()) refuseRest();
        if (name.ends_with(kElementSize)) return sizeOfType(name.substr(0, name.rfind('.')));
        for (const auto& [constant, value] : kNamedNumbers) {
            if (lowerCase(name) == constant) return {value};
        }
        if (take('(')) {
            if (name == "sizeof") {
                const std::string type = takeTypeName();
                closeBracket();
                return sizeOfType(type);
            }
            if (const CType* type = findCType(name)) return converted(bracketed(), *type);
            for (const auto& [function, apply] : kFunctions) {
                if (name != function && name != std::string(function) + 'f') continue;
                const double value = apply(bracketed().value);
                if (std::isnan(value)) refuseSum("{} has no value there.", quoteBriefly(written));
                return {value};
            }
        }
        refuseSum("{} is not a number.", quoteBriefly(written));
    }

    std::string_view rest_;
    int depth_ = 0;
    bool differsInC_ = false;
};

/// The digits of "20,000" or "1 000 000.5" without their marks; nothing for "0,500" or "2.5e4".
std::optional<std::string> withoutThousands(std::string_view text, char mark) {
    const std::size_t start = text.starts_with('-') ? 1 : 0;
    const std::size_t end = mark == '.' ? text.size() : std::min(text.find('.'), text.size());
    if (end < start + 5 || text[start] == '0' || text[start] == mark) return std::nullopt;
    for (std::size_t i = start; i < end; ++i) {
        const bool betweenGroups = (end - i) % 4 == 0;
        if (betweenGroups ? text[i] != mark : text[i] < '0' || text[i] > '9') return std::nullopt;
    }
    std::string digits(text);
    std::erase(digits, mark);
    return digits;
}

std::string inProgrammersNotation(std::string text, bool whole) {
    text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));
    for (const char mark : {' ', ',', '.'}) {
        const std::optional<std::string> digits = withoutThousands(text, mark);
        if (!digits) continue;
        const bool couldBeDecimal = !whole && mark != ' ' && digits->size() + 1 == text.size() &&
                                    digits->find('.') == std::string::npos;
        if (!couldBeDecimal) return *digits;
        if (mark == ',')
            refuseSum("That comma could be decimal or mark thousands. Use a point, or none.");
    }
    std::ranges::replace(text, ',', '.');
    return text;
}

}  // namespace

Calculation calculate(std::string_view text) { return Calculator(text).run(); }

double readTypedNumber(std::string_view text, bool whole) {
    const double value = calculate(inProgrammersNotation(withPlainCharacters(text), whole)).value;
    if (!whole) return value;
    // 0.1 * 30 is a hair above 3.
    if (!(std::abs(value - std::round(value)) <= 1e-9))
        refuseSum("{:g} is not a whole number.", value);
    return std::round(value);
}

std::string withPlainCharacters(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const auto* found = std::end(kLookAlikes);
        if (text[0] < ' ' || text[0] > '~') {
            found = std::ranges::find_if(kLookAlikes, [&](const LookAlike& entry) {
                return text.starts_with(entry.typeset);
            });
        }
        const bool replaced = found != std::end(kLookAlikes);
        plain += replaced ? found->plain : text.substr(0, 1);
        text.remove_prefix(replaced ? found->typeset.size() : 1);
    }
    return plain;
}

}  // namespace glassbox
