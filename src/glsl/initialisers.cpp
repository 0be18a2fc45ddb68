#include "glsl/initialisers.h"

#include <algorithm>

#include <fmt/core.h>

#include "glsl/flow.h"

namespace glassbox::glsl {
namespace {

/// Lists constant values under GL's names.
class UniformLister {
public:
    explicit UniformLister(const Tree& tree) : tree_(tree) {}

    /// False if some part is not known.
    bool list(const std::string& name, const Value& value) {
        if (++parts_ > kMaxParts || name.size() > kMaxNameLength) return false;
        if (!value.numbers.empty()) {
            std::vector<double>& row = values[name];
            row.insert(row.end(), value.numbers.begin(), value.numbers.end());
            return true;
        }
        const bool isStruct = value.type.base == Type::Base::Struct;
        if (value.kind != Value::Kind::Call || (!isStruct && !value.type.isArray)) return false;
        for (std::size_t i = 0; i < value.operands.size(); ++i) {
            std::string part = name;
            if (isStruct && value.type.isArray) {
                part += fmt::format("[{}]", i);
            } else if (isStruct) {
                const std::vector<const Symbol*>& members = tree_.structs.at(value.type.name);
                if (i >= members.size()) return false;
                part += fmt::format(".{}", members[i]->name);
            }
            if (!list(part, *value.operands[i])) return false;
        }
        return true;
    }

    UniformValues values;

private:
    /// Both are more than drivers take.
    static constexpr int kMaxParts = 16'384;
    static constexpr std::size_t kMaxNameLength = 256;

    const Tree& tree_;
    int parts_ = 0;
};

/// The `=` before an initial value and the `,` or `;` after it.
struct Ends {
    Span equals, closer;
    bool isLast = true;
};

std::optional<Ends> endsOf(const Tree& tree, const Expression& value) {
    const std::optional<Span> equals = tree.spanOf(value.first - 1, value.first);
    const std::optional<Span> closer = tree.spanOf(value.end, value.end + 1);
    const std::string_view symbol = textAt(tree.code, value.end);
    if (!equals || !closer || (symbol != ";" && symbol != ",")) return std::nullopt;
    return Ends{*equals, *closer, symbol == ";"};
}

/// `float a[]` takes its size from the initial value, so it needs one of its own without that.
void writeArraySize(const Tree& tree, const Symbol& array, std::size_t size,
                    std::vector<Splice>& splices) {
    for (const std::size_t close : {array.typeAt + 2, array.nameAt + 2}) {
        if (textAt(tree.code, close - 1) != "[" || textAt(tree.code, close) != "]") continue;
        if (const std::optional<Span> span = tree.spanOf(close, close + 1))
            splices.push_back({span->offset, span->length(), fmt::format("{}]", size)});
    }
}

void dropUniformValues(const std::shared_ptr<const Tree>& tree, std::vector<Splice>& splices) {
    const std::shared_ptr<const Flow> flow = flowOf(tree);
    UniformLister lister(*tree);
    for (const Symbol* uniform : tree->globals) {
        const auto value = flow->initialValues.find(uniform);
        if (value == flow->initialValues.end()) continue;
        const std::optional<Ends> ends = endsOf(*tree, *uniform->initialiser);
        // A value that cannot be worked out stays, for the compiler to refuse.
        if (!ends || !lister.list(std::string(uniform->name), *value->second)) continue;
        const Span span{ends->equals.offset, ends->closer.end};
        const auto lines = std::ranges::count(
            std::string_view(tree->text).substr(span.offset, span.length()), '\n');
        splices.push_back(
            {span.offset, span.length(), std::string(lines, '\n') + (ends->isLast ? ";" : ",")});
        writeArraySize(*tree, *uniform, value->second->operands.size(), splices);
    }
}

/// `float a = b;` becomes `float a; void f() { a = b; }`, and main() calls f first.
void deferGlobalValues(const Tree& tree, std::vector<Splice>& splices) {
    constexpr std::size_t kMaxTypeTokens = 16;
    const Function* main = tree.main();
    if (!main) return;
    const std::optional<Span> head = tree.spanOf(main->first, main->bodyAt + 1);
    if (!head) return;
    std::string prototypes, calls;
    for (const Symbol* global : tree.globals) {
        const Expression* value = global->initialiser;
        if (!value || value->isConstant || !global->storage.empty()) continue;
        const std::optional<Ends> ends = endsOf(tree, *value);
        if (!ends || global->typeEnd - global->typeAt > kMaxTypeTokens) continue;
        const std::string function = fmt::format("glassboxInitialise{}()", global->nameAt);
        std::string closer = "; }";
        for (std::size_t i = global->typeAt; i < global->typeEnd && !ends->isLast; ++i)
            closer += fmt::format(" {} ", tree.code[i].text);
        splices.push_back({ends->equals.offset, ends->equals.length(),
                           fmt::format("; void {} {{ {} =", function, global->name)});
        splices.push_back({ends->closer.offset, ends->closer.length(), std::move(closer)});
        if (value->kind == Expression::Kind::Call)
            writeArraySize(tree, *global, value->operands.size(), splices);
        if (global->nameAt > main->first) prototypes += fmt::format("void {}; ", function);
        calls += fmt::format(" {};", function);
    }
    if (calls.empty()) return;
    splices.push_back({head->offset, 0, std::move(prototypes)});
    splices.push_back({head->end, 0, std::move(calls)});
}

}  // namespace

std::vector<Splice> withoutInitialisers(const std::shared_ptr<const Tree>& tree) {
    std::vector<Splice> splices;
    if (!tree->isWhole || std::ranges::none_of(tree->globals, &Symbol::initialiser)) return splices;
    dropUniformValues(tree, splices);
    deferGlobalValues(*tree, splices);
    return splices;
}

UniformValues initialUniforms(std::string_view source) {
    const std::shared_ptr<const Flow> flow = flowOf(parse(plainText(source)));
    UniformLister lister(*flow->tree);
    for (const Symbol* uniform : flow->tree->globals) {
        const auto value = flow->initialValues.find(uniform);
        if (value != flow->initialValues.end() && !lister.values.contains(uniform->name))
            lister.list(std::string(uniform->name), *value->second);
    }
    return std::move(lister.values);
}

}  // namespace glassbox::glsl
