#include "glsl/trace.h"

#include <algorithm>
#include <unordered_set>

namespace glassbox::glsl {
namespace {

/// The operand's component that this one is a copy of.
std::optional<Component> copiedFrom(const Tree& tree, const Component& part) {
    const Value& value = *part.value;
    if (value.kind == Value::Kind::Swizzle) {
        const std::vector<int> picked = swizzleOf(value.text);
        if (part.index >= std::ssize(picked)) return std::nullopt;
        Component inner{value.operands[0], picked[part.index]};
        if (const auto letters = tree.spanOf(value.source->at, value.source->at + 1);
            letters && letters->offset == tree.code[value.source->at].offset) {
            inner.letterAt = letters->offset + part.index;
        }
        return inner;
    }
    if (value.kind == Value::Kind::Index && value.operands[0]->type.isVector()) {
        const std::vector<double>& index = value.operands[1]->numbers;
        if (index.size() != 1 || !(index[0] >= 0 && index[0] < 4)) return std::nullopt;
        return Component{value.operands[0], static_cast<int>(index[0])};
    }
    if (value.kind == Value::Kind::Update && value.type.isVector() && value.text != "[") {
        const std::vector<int> written = swizzleOf(value.text);
        const auto found = std::ranges::find(written, part.index);
        if (found == written.end()) return Component{value.operands[0], part.index, part.letterAt};
        return Component{value.operands[1], static_cast<int>(found - written.begin()),
                         part.letterAt};
    }
    const bool constructs =
        value.isCall("float") || (value.kind == Value::Kind::Call && value.text.starts_with("vec"));
    if (!constructs || !value.type.isFloat()) return std::nullopt;
    int index = value.operands.size() == 1 && value.operands[0]->type.isScalar() ? 0 : part.index;
    for (const Value* operand : value.operands) {
        if (!operand->type.isNumeric() || operand->type.isMatrix()) break;
        if (index < operand->type.rows) return Component{operand, index, part.letterAt};
        index -= operand->type.rows;
    }
    return std::nullopt;
}

}  // namespace

std::vector<const Value*> partsOf(const Value& value,
                                  const std::function<bool(const Value&)>& enters) {
    std::vector<const Value*> parts{&value};
    std::unordered_set<const Value*> seen{&value};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Value& part = *parts[i];
        if (enters && !enters(part)) continue;
        for (const Value* operand : part.operands) {
            if (seen.insert(operand).second) parts.push_back(operand);
        }
    }
    return parts;
}

std::vector<const Value*> alternativesOf(const Value& value) {
    std::vector<const Value*> found, open{&value};
    std::unordered_set<const Value*> seen;
    while (!open.empty()) {
        const Value* next = open.back();
        open.pop_back();
        if (!seen.insert(next).second) continue;
        if (next->kind == Value::Kind::Either) {
            open.insert(open.end(), next->operands.begin() + 1, next->operands.end());
        } else {
            found.push_back(next);
        }
    }
    return found;
}

std::optional<double> Component::number() const {
    return index < std::ssize(value->numbers) ? std::optional(value->numbers[index]) : std::nullopt;
}

bool Component::isSameAs(const Component& other) const {
    const bool isOneInput = value->kind == Value::Kind::Input && other.value->isInput(value->text);
    return index == other.index && value->kind != Value::Kind::Unknown &&
           (value == other.value || isOneInput);
}

Component componentOf(const Flow& flow, const Value& value, int index) {
    constexpr int kMaxCopies = 64;
    Component part{&value, index};
    for (int copies = 0; copies < kMaxCopies; ++copies) {
        const std::optional<Component> inner = copiedFrom(*flow.tree, part);
        if (!inner) break;
        part = *inner;
    }
    return part;
}

}  // namespace glassbox::glsl
