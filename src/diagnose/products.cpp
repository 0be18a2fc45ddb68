#include "diagnose/products.h"

#include <algorithm>

namespace glassbox::rules {
namespace {

using glsl::Value;

/// Nobody writes a longer product, and variables can double one at each line.
constexpr int kMaxFactors = 16;

class Flattening {
public:
    Flattening(const glsl::Tree& tree, const Value& value) : tree_(tree) {
        isPlain = add(value, *value.source);
        const auto vectors = std::ranges::count(product, false, &Factor::isMatrix);
        isPlain = isPlain && !product.empty() &&
                  vectors == (product.front().isMatrix && product.back().isMatrix ? 0 : 1);
    }

    Product product;
    std::vector<const Value*> vectorValues;
    bool isPlain = false;

private:
    bool add(const Value& value, const glsl::Expression& spelling) {
        if (++steps_ > 2 * kMaxFactors) return false;
        if (value.isMatrixProduct() && value.source->operands.size() == 2) {
            return add(*value.operands[0], *value.source->operands[0]) &&
                   add(*value.operands[1], *value.source->operands[1]);
        }
        if (value.type.isVector()) {
            product.push_back({tree_.spelling(spelling), false, &spelling});
            vectorValues.push_back(&value);
        } else if (value.kind == Value::Kind::Input && value.type.isMatrix() &&
                   value.source->symbol->storage == "uniform") {
            product.push_back({value.text, true, value.source});
        } else {
            return value.type.isScalar();
        }
        return true;
    }

    const glsl::Tree& tree_;
    int steps_ = 0;
};

}  // namespace

std::vector<Product> productsOf(const DrawEvidence& draw) {
    const glsl::Outline& vertex = draw.program.vertex;
    std::vector<Product> products;
    std::vector<bool> seen(vertex.flow->values.size());
    std::vector<const Value*> open;
    if (const Value* position = vertex.flow->resultOf("gl_Position")) open.push_back(position);
    while (!open.empty()) {
        const Value& value = *open.back();
        open.pop_back();
        if (seen[value.index]) continue;
        seen[value.index] = true;
        std::vector<const Value*> below = value.operands;
        if (value.isMatrixProduct()) {
            if (Flattening flat(vertex.tree(), value); flat.isPlain) {
                products.push_back(std::move(flat.product));
                below = std::move(flat.vectorValues);
            }
        }
        open.insert(open.end(), below.begin(), below.end());
    }
    return products;
}

Product productOf(const DrawEvidence& draw, const Value& value) {
    if (!value.source) return {};
    Flattening flat(draw.program.vertex.tree(), value);
    return flat.isPlain ? std::move(flat.product) : Product{};
}

bool multipliesFromTheRight(const DrawEvidence& draw, std::string_view matrix) {
    return std::ranges::any_of(productsOf(draw), [&](const Product& product) {
        return !product.front().isMatrix && std::ranges::count(product, matrix, &Factor::text) > 0;
    });
}

}  // namespace glassbox::rules
