#include "diagnose/spaces.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include "diagnose/transforms.h"
#include "diagnose/wording.h"
#include "glsl/words.h"

namespace glassbox::rules {
namespace {

using glsl::Stage;
using glsl::Value;

constexpr std::size_t kMaxSpaceChanges = 8;
constexpr std::size_t kMaxMeetings = 64;

template <class Step>
bool includesStep(const UniformValue& value) {
    const auto* steps = std::get_if<Transform>(&value);
    return steps && std::ranges::any_of(*steps, [](const TransformStep& step) {
               return std::holds_alternative<Step>(step);
           });
}

Space spaceBehind(std::string_view uniform, const UniformValue& value, const glm::dmat4& matrix) {
    const std::string name = lowerCase(uniform);
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (includesStep<Ortho>(value) || has("proj") ||
        (!isAffine(matrix) && !isAffine(glm::transpose(matrix)))) {
        return Space::Clip;
    }
    if (has("view") || has("cam")) return has("inv") ? Space::Unnamed : Space::Eye;
    if (has("model") || has("world")) return Space::World;
    return includesStep<LookAt>(value) ? Space::Eye : Space::Unnamed;
}

Quantity matrixUniform(const DrawEvidence& draw, const glsl::Symbol& uniform) {
    const auto set = draw.draw.uniforms.find(uniform.name);
    const int side = uniform.type.rows;
    if (set == draw.draw.uniforms.end() || side < 3 || side != uniform.type.columns) return {};
    const Numbers numbers = evaluate(set->second, momentOf(draw.scene, draw.all.view));
    if (std::ssize(numbers) != uniform.type.components()) return {};
    Quantity result{Quantity::Kind::Matrix};
    for (int i = 0; i < side * side; ++i) result.matrix[i / side][i % side] = numbers[i];
    result.changes = {
        {uniform.name, spaceBehind(uniform.name, set->second, result.matrix), result.matrix}};
    return result;
}

/// Gives each value of the two shaders its Quantity, from those of its operands.
class SpaceTracker {
public:
    explicit SpaceTracker(const DrawEvidence& draw) : draw_(draw) {}

    Spaces run() {
        for (const Stage stage : kStages) {
            stage_ = stage;
            for (const Value& value : draw_.program.outline(stage).flow->values)
                known().push_back(quantityOf(value));
        }
        if (const Value* position = draw_.program.vertex.flow->resultOf("gl_Position"))
            spaces_.position = vertex_[position->index];
        for (const glsl::Symbol* global : draw_.program.vertex.tree().globals) {
            if (global->storage != "uniform" || global->isUsed) continue;
            const Quantity idle = matrixUniform(draw_, *global);
            if (idle.space() == Space::World) spaces_.idleModel = idle.changes;
        }
        return std::move(spaces_);
    }

private:
    using Is = Quantity::Kind;

    std::vector<Quantity>& known() { return stage_ == Stage::Vertex ? vertex_ : fragment_; }
    const Quantity& operand(const Value& value, std::size_t index) {
        return known()[value.operands[index]->index];
    }

    Quantity quantityOf(const Value& value) {
        using enum Value::Kind;
        if (!value.numbers.empty() && value.type.isVector()) return {Is::Given};
        switch (value.kind) {
            case Input: return input(value);
            case Call: return value.operands.empty() ? Quantity{} : call(value);
            case Binary: return binary(value);
            case Unary: return operand(value, 0);
            case Swizzle: {
                const bool keepsAxes = glsl::isListed("xyz xyzw xyww rgb stp", value.text);
                return keepsAxes ? operand(value, 0) : Quantity{};
            }
            case Member:
                if (const Value& whole = *value.operands[0];
                    whole.kind == Input && whole.source->symbol->storage == "in") {
                    return memberOfBlock(whole.type, value.text);
                }
                [[fallthrough]];
            case Index: {
                const Quantity& whole = operand(value, 0);
                return whole.kind == Is::Given && !value.type.isMatrix() ? whole : Quantity{};
            }
            case Either: {
                const Quantity& first = operand(value, 1);
                const Quantity& last = operand(value, value.operands.size() - 1);
                return first.kind == last.kind && first.matrix == last.matrix ? first : Quantity{};
            }
            default: return {};
        }
    }

    Quantity input(const Value& value) {
        if (value.source->symbol->storage == "uniform")
            return value.type.isMatrix() ? matrixUniform(draw_, *value.source->symbol)
                                         : Quantity{Is::Given};
        if (stage_ == Stage::Fragment) return varying(value.text);
        for (const Feed& feed : draw_.feeds) {
            if (feed.input->name != value.text) continue;
            if (feed.role == Role::Position) return {Is::Position};
            if (feed.role == Role::Normal) return {.kind = Is::Normal, .site = value.source};
        }
        return {};
    }

    Quantity varying(std::string_view name) const {
        const auto& results = draw_.program.vertex.flow->results;
        const auto result = results.find(name);
        if (result == results.end()) return {};
        return handedOn(*result->second.value, result->second.assignment);
    }

    /// The two stages know an interface block by the name of its type.
    Quantity memberOfBlock(const glsl::Type& block, std::string_view member) const {
        const glsl::Flow& flow = *draw_.program.vertex.flow;
        const auto output = std::ranges::find(flow.tree->globals, block, &glsl::Symbol::type);
        if (stage_ == Stage::Vertex || output == flow.tree->globals.end()) return {};
        const Value* update = flow.resultOf((*output)->name);
        for (; update && update->kind == Value::Kind::Update; update = update->operands[0]) {
            if (update->text == member)
                return handedOn(*update->operands[1], update->source->parent);
        }
        return {};
    }

    Quantity handedOn(const Value& value, const glsl::Expression* assignment) const {
        Quantity quantity = vertex_[value.index];
        // A position's own expression may also serve gl_Position, so only its copy may change.
        if (quantity.kind == Is::Position && quantity.isPlain && assignment &&
            assignment->text == "=")
            quantity.site = assignment->operands[1];
        return quantity;
    }

    Quantity call(const Value& value) {
        Quantity first = operand(value, 0);
        if (glsl::isListed("dot reflect refract", value.text) && value.operands.size() >= 2) {
            meet(value);
            return value.text == "dot" || first.kind == Is::Given ? Quantity{} : first;
        }
        if (first.kind != Is::Matrix)
            return glsl::isListed("normalize vec3 vec4", value.text) ? first : Quantity{};
        if (value.text == "mat3") {
            first.matrix = glm::dmat4(glm::dmat3(first.matrix));
        } else if (value.text == "transpose" || value.text == "inverse") {
            first.matrix =
                value.text == "inverse" ? glm::inverse(first.matrix) : glm::transpose(first.matrix);
            first.isPlain = false;
        } else if (value.text != "mat4") {
            return {};
        }
        return first;
    }

    Quantity binary(const Value& value) {
        const Quantity& left = operand(value, 0);
        const Quantity& right = operand(value, 1);
        if (value.operands[1]->type.isScalar()) return left;
        if (value.operands[0]->type.isScalar()) return right;
        if (value.isMatrixProduct()) return product(value, left, right);
        if (value.text != "+" && value.text != "-") return {};
        if (value.text == "-" && left.kind != Is::Normal && right.kind != Is::Normal) meet(value);
        if (left.kind == Is::Given && right.kind == Is::Given)
            return left.matrix == right.matrix ? left : Quantity{};
        if (left.kind == right.kind && left.matrix != right.matrix) return {};
        if (left.kind != Is::Position && right.kind != Is::Position) return {};
        Quantity sum = left.kind == Is::Position ? left : right;
        sum.isPlain = false;
        return sum;
    }

    Quantity product(const Value& value, const Quantity& left, const Quantity& right) const {
        // A vector on the left is multiplied by the transposed matrix.
        const bool isReversed = value.operands[0]->type.isVector();
        const Quantity& outer = isReversed ? right : left;
        Quantity result = isReversed ? left : right;
        if (outer.kind != Is::Matrix || result.kind == Is::Other ||
            result.changes.size() + outer.changes.size() > kMaxSpaceChanges) {
            return {};
        }
        if (result.kind == Is::Given && (isReversed || !outer.isPlain)) return {};
        result.matrix = (isReversed ? glm::transpose(outer.matrix) : outer.matrix) * result.matrix;
        result.changes.insert(result.changes.end(), outer.changes.begin(), outer.changes.end());
        result.isPlain &= outer.isPlain;
        if (result.kind == Is::Normal && stage_ == Stage::Vertex) result.site = value.source;
        return result;
    }

    void meet(const Value& value) {
        const Quantity& a = operand(value, 0);
        const Quantity& b = operand(value, 1);
        if (a.kind != Is::Other && b.kind != Is::Other && a.kind != b.kind &&
            spaces_.meetings.size() < kMaxMeetings) {
            spaces_.meetings.push_back({a, b, stage_, &value});
        }
    }

    const DrawEvidence& draw_;
    Stage stage_ = Stage::Vertex;
    std::vector<Quantity> vertex_, fragment_;
    Spaces spaces_;
};

}  // namespace

Space Quantity::space() const {
    return changes.empty() ? Space::Object : std::ranges::max(changes, {}, &SpaceChange::to).to;
}

Spaces spacesOf(const DrawEvidence& draw) { return SpaceTracker(draw).run(); }

}  // namespace glassbox::rules
