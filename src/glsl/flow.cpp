#include "glsl/flow.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "glsl/fold.h"
#include "glsl/words.h"

namespace glassbox::glsl {
namespace {

/// Several times what the guards let a shader grow to once every call is replaced by its function.
constexpr int kMaxFlowSteps = 200'000;
constexpr int kMaxFlowDepth = 250;

/// Runs main() on values that stand for whatever the shader is given.
class Interpreter {
public:
    explicit Interpreter(Flow& flow) : flow_(flow), tree_(*flow.tree) {
        unknown_ = &flow_.values.emplace_back();
    }

    void run() {
        for (const Symbol* global : tree_.globals) {
            if (!global->initialiser) continue;
            const Value* value = evaluate(*global->initialiser);
            if (global->storage == "uniform") {
                flow_.initialValues[global] = value;
            } else {
                variables_[global] = {value};
            }
        }
        if (const Function* main = tree_.main()) execute(*main->body);
    }

private:
    using Kind = Value::Kind;

    struct Slot {
        const Value* value = nullptr;
        int region = 0;  ///< Where the variable was declared.
    };
    /// Code that runs as a whole or not at all.
    struct Region {
        int number = 0;
        const Value* condition = nullptr;
    };

    class Step {
    public:
        explicit Step(Interpreter& run) : depth_(run.depth_) {
            ++depth_;
            if (++run.steps_ > kMaxFlowSteps || depth_ > kMaxFlowDepth) run.flow_.isWhole = false;
        }
        ~Step() { --depth_; }

    private:
        int& depth_;
    };

    const Value* add(Kind kind, const Expression& source, std::vector<const Value*> operands) {
        return add({kind, source.text, source.type, std::move(operands), &source});
    }
    const Value* add(Value value) {
        value.index = flow_.values.size();
        value.numbers = fold(value);
        return &flow_.values.emplace_back(std::move(value));
    }
    /// `fresh` if the present region runs, and otherwise `old`.
    const Value* either(const Expression& source, const Value* fresh, const Value* old) {
        Value value{Kind::Either, "", fresh->type, {region_.condition, fresh}, &source};
        if (!region_.condition) value.operands[0] = unknown_;
        if (old) value.operands.push_back(old);
        return add(std::move(value));
    }

    void execute(const Statement& statement) {
        using enum Statement::Kind;
        const Step step(*this);
        if (!flow_.isWhole) return;
        const Value* value = statement.expression ? evaluate(*statement.expression) : nullptr;
        switch (statement.kind) {
            case Evaluate: break;
            case Block:
                for (const Statement& inner : statement.body) execute(inner);
                break;
            case Declare: variables_[statement.symbol] = {value, region_.number}; break;
            case Return:
                if (value)
                    returned_ = returned_ ? either(*statement.expression, value, returned_) : value;
                hasReturned_ = true;
                break;
            case Branch:
            case Loop: executeMaybe(statement, value); break;
        }
    }

    void executeMaybe(const Statement& statement, const Value* condition) {
        const Region outer = std::exchange(region_, {++regions_, condition});
        // A second turn shows what one turn hands to the next. Inner loops get it from the outer.
        const bool repeats = statement.kind == Statement::Kind::Loop && !inLoop_;
        inLoop_ |= repeats;
        for (int turn = repeats ? 2 : 1; turn > 0; --turn) {
            for (const Statement& inner : statement.body) execute(inner);
        }
        inLoop_ &= !repeats;
        // What follows a return that may have been taken may not run either.
        if (!hasReturned_) region_ = outer;
    }

    const Value* evaluate(const Expression& expression) {
        using From = Expression::Kind;
        const Step step(*this);
        if (!flow_.isWhole || expression.kind == From::Missing) return unknown_;
        if (expression.kind == From::Assign) return assignment(expression);
        std::vector<const Value*> operands;
        operands.reserve(expression.operands.size());
        for (const Expression* operand : expression.operands)
            operands.push_back(evaluate(*operand));
        switch (expression.kind) {
            case From::Literal: return add(Kind::Literal, expression, {});
            case From::Name: return read(expression);
            case From::Member: return member(expression, operands[0]);
            case From::Index: return element(expression, operands[0], operands[1]);
            case From::Unary: return add(Kind::Unary, expression, operands);
            case From::Choice: return add(Kind::Either, expression, operands);
            case From::Binary:
                return expression.text == "," ? operands[1]
                                              : add(Kind::Binary, expression, operands);
            default:
                return expression.function && expression.function->body
                           ? call(expression, operands)
                           : builtInCall(expression, operands);
        }
    }

    const Value* read(const Expression& name) {
        if (!name.symbol) return unknown_;
        const auto slot = variables_.find(name.symbol);
        if (slot != variables_.end() && slot->second.value) return slot->second.value;
        const bool isGiven = isListed("in attribute varying uniform", name.symbol->storage) ||
                             name.text.starts_with("gl_");
        return name.symbol->isGlobal && isGiven ? add(Kind::Input, name, {}) : unknown_;
    }

    const Value* member(const Expression& source, const Value* whole) {
        const Type& type = source.operands[0]->type;
        if (type.isNumeric()) return add(Kind::Swizzle, source, {whole});
        for (; whole->kind == Kind::Update && whole->text != "["; whole = whole->operands[0]) {
            if (whole->text == source.text) return whole->operands[1];
            ++steps_;
        }
        if (type.base == Type::Base::Struct && !type.isArray && whole->isCall(type.name)) {
            const std::vector<const Symbol*>& members = tree_.structs.at(type.name);
            for (std::size_t i = 0; i < std::min(members.size(), whole->operands.size()); ++i) {
                if (members[i]->name == source.text) return whole->operands[i];
                ++steps_;
            }
        }
        return add(Kind::Member, source, {whole});
    }

    const Value* element(const Expression& source, const Value* whole, const Value* index) {
        const double at = index->numbers.size() == 1 ? index->numbers[0] : -1;
        if (whole->kind == Kind::Call && whole->type.isArray && at >= 0 &&
            at < static_cast<double>(whole->operands.size())) {
            return whole->operands[static_cast<std::size_t>(at)];
        }
        return add(Kind::Index, source, {whole, index});
    }

    const Value* assignment(const Expression& source) {
        const Expression& target = *source.operands[0];
        const Value* value = source.operands.size() == 2 ? evaluate(*source.operands[1]) : unknown_;
        if (source.text != "=") {
            const std::string_view symbol = source.text.substr(0, source.text.size() - 1);
            value = add({Kind::Binary, symbol, source.type, {evaluate(target), value}, &source});
        }
        store(target, value, source);
        return value;
    }

    void store(const Expression& target, const Value* value, const Expression& source) {
        const Step step(*this);
        if (!flow_.isWhole) return;
        if (target.kind == Expression::Kind::Member || target.kind == Expression::Kind::Index) {
            const Expression& whole = *target.operands[0];
            const Value* updated =
                add({Kind::Update, target.text, whole.type, {evaluate(whole), value}, &target});
            return store(whole, updated, source);
        }
        if (!target.symbol) return;
        Slot& slot = variables_[target.symbol];
        slot.value = slot.region == region_.number ? value : either(source, value, slot.value);
        if (target.symbol->isGlobal) flow_.results[target.symbol->name] = {slot.value, &source};
    }

    const Value* call(const Expression& source, const std::vector<const Value*>& arguments) {
        const std::vector<const Symbol*>& parameters = source.function->parameters;
        const std::size_t count = std::min(parameters.size(), arguments.size());
        for (std::size_t i = 0; i < count; ++i) {
            variables_[parameters[i]] = {parameters[i]->storage == "out" ? nullptr : arguments[i],
                                         region_.number};
        }
        const Region region = region_;
        const Value* outerResult = std::exchange(returned_, nullptr);
        const bool outerHasReturned = std::exchange(hasReturned_, false);
        execute(*source.function->body);
        const Value* result = std::exchange(returned_, outerResult);
        hasReturned_ = outerHasReturned;
        region_ = region;
        for (std::size_t i = 0; i < count; ++i) {
            const Value* written = variables_[parameters[i]].value;
            if (written && parameters[i]->storage.ends_with("out"))
                store(*source.operands[i], written, source);
        }
        return result ? result : unknown_;
    }

    const Value* builtInCall(const Expression& source, const std::vector<const Value*>& arguments) {
        const Value* result = add(Kind::Call, source, arguments);
        if (source.text == "modf" && arguments.size() == 2)
            store(*source.operands[1], result, source);
        return result;
    }

    Flow& flow_;
    const Tree& tree_;
    const Value* unknown_ = nullptr;
    std::unordered_map<const Symbol*, Slot> variables_;
    Region region_;
    const Value* returned_ = nullptr;
    bool hasReturned_ = false, inLoop_ = false;
    int regions_ = 0, steps_ = 0, depth_ = 0;
};

}  // namespace

const Value* Flow::resultOf(std::string_view name) const {
    const auto found = results.find(name);
    return found == results.end() ? nullptr : found->second.value;
}

std::shared_ptr<const Flow> flowOf(std::shared_ptr<const Tree> tree) {
    auto flow = std::make_shared<Flow>();
    flow->tree = std::move(tree);
    flow->isWhole = flow->tree->isWhole;
    Interpreter(*flow).run();
    if (!flow->isWhole) *flow = {.tree = flow->tree, .isWhole = false};
    return flow;
}

}  // namespace glassbox::glsl
