#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include "frame/kind_inputs.h"
#include "glsl/outline.h"
#include "scene/matrix_steps.h"
#include "ui/editors/draw_chooser.h"
#include "ui/editors/texture_editor.h"
#include "ui/editors/transform_editor.h"
#include "ui/widgets/field_controls.h"
#include "ui/widgets/glossary.h"

namespace glassbox::ui {
namespace {

Numbers identityNumbers(GlslType type) {
    Numbers numbers(type.components());
    for (int i = 0; i < std::min(type.rows, type.columns); ++i) numbers[i * type.rows + i] = 1;
    return numbers;
}

bool looksLikeColour(const Variable& uniform) {
    const auto mentions = [&](const char* part) {
        return uniform.name.find(part) != std::string::npos;
    };
    return uniform.type.base == BaseType::Float && uniform.components() == uniform.type.rows &&
           uniform.type.rows >= 3 && (mentions("olo") || mentions("tint") || mentions("Tint"));
}

/// A matrix stands as it is written in mathematics, so the list runs down its columns.
std::optional<Numbers> editUniformNumbers(const Context& context, const Field& field,
                                          const Variable& uniform, Numbers numbers) {
    constexpr int kMostShown = 256;
    const GlslType type = uniform.type;
    const bool isMatrix = type.columns > 1, isColour = looksLikeColour(uniform);
    const int across = isMatrix ? type.columns : type.rows, down = isMatrix ? type.rows : 1;
    const float swatch = isColour ? ImGui::GetFrameHeightWithSpacing() + context.theme.px(2) : 0;
    const float width = std::min(shareOfLine(across, swatch), context.theme.px(96));
    const NumberOptions options =
        type.base == BaseType::Float ? NumberOptions{.width = width} : wholeNumber(width, 1);
    numbers.resize(uniform.components());

    bool changed = false;
    const int elements = std::min(uniform.arraySize, kMostShown / type.components());
    for (int line = 0; line < elements * down; ++line) {
        for (int column = 0; column < across; ++column) {
            const int index = line / down * type.components() + column * down + line % down;
            const std::string name = fmt::format("{}.{}", field, index);
            if (column > 0) ImGui::SameLine();
            std::optional<double> edited;
            if (type.base != BaseType::Bool) {
                edited = numberField(context, name, numbers[index], options);
            } else if (checkbox(context, name, {}, numbers[index] != 0)) {
                edited = numbers[index] == 0 ? 1 : 0;
            }
            if (isMatrix) tooltip(context, fmt::format("Element [{}]", index));
            numbers[index] = edited.value_or(numbers[index]);
            changed |= edited.has_value();
        }
    }
    if (isColour) {
        ImGui::SameLine();
        const glm::dvec4 colour(numbers[0], numbers[1], numbers[2], type.rows > 3 ? numbers[3] : 1);
        if (const auto picked = colourSwatch(context, "colour." + field, colour, type.rows > 3)) {
            for (int i = 0; i < type.rows; ++i) numbers[i] = (*picked)[i];
            changed = true;
        }
    }
    return changed ? std::optional(numbers) : std::nullopt;
}

/// Steps that keep the picture. A matrix of zeros has none to keep, and starts as its name
/// suggests.
std::optional<Transform> stepsForNumbers(const Context& context, const Variable& uniform,
                                         Numbers numbers) {
    const MatrixRole role = roleOfMatrix(uniform.name);
    numbers.resize(uniform.components());
    if (numbers == Numbers(numbers.size()) && !context.solving) {
        if (role == MatrixRole::Projection) return Transform{Perspective{}};
        return role == MatrixRole::View ? Transform{LookAt{}} : Transform{};
    }
    std::optional<Transform> steps = stepsOf(glm::make_mat4(numbers.data()), role,
                                             momentOf(context.scene, context.viewing.view).aspect);
    if (!steps)
        context.edits.notify(
            "No steps were found for these numbers. Press Identity to start afresh.");
    return steps;
}

/// Steps that were turned into numbers, by those numbers, which cannot tell steps or a speed apart.
using FormerSteps = std::vector<std::pair<Numbers, Transform>>;

/// The heading's choice of how the value is given. `value` is null for a uniform that is not set.
std::optional<UniformValue> chooseUniformForm(const Context& context, const Field& field,
                                              const Variable& uniform, const UniformValue* value,
                                              FormerSteps& former) {
    const bool isMatrix = uniform.type == kMat4;
    if (uniform.arraySize != 1 || !(isMatrix || uniform.type == GlslType{})) return std::nullopt;
    const std::string_view forms[] = {isMatrix ? "Numbers" : "Number", isMatrix ? "Steps" : "Time"};
    const std::size_t current = !value || std::holds_alternative<Numbers>(*value) ? 0 : 1;
    alignRightIfFits(segmentedWidth(context, forms));
    const std::optional<std::size_t> picked = segmented(context, "form." + field, forms, current);
    if (!picked) return std::nullopt;
    if (*picked == 0) {
        Numbers numbers = evaluate(*value, momentOf(context.scene, context.viewing.view));
        if (const auto* steps = std::get_if<Transform>(value)) {
            former.emplace(former.begin(), numbers, *steps);
            context.edits.notify("Steps brings the steps back, until you change these numbers.");
        }
        return numbers;
    }
    if (!isMatrix) return Clock{};
    const Numbers& numbers = value ? std::get<Numbers>(*value) : uniform.initial;
    const auto known = std::ranges::find(former, numbers, &FormerSteps::value_type::first);
    return known != former.end() ? known->second : stepsForNumbers(context, uniform, numbers);
}

std::optional<UniformValue> editUniformValue(const Context& context, const Field& field,
                                             const Variable& uniform, const UniformValue* value) {
    if (const auto* transform = std::get_if<Transform>(value)) {
        return editTransform(context, field, *transform);
    }
    if (std::get_if<Clock>(value)) {
        caption(context, "Follows the clock, in seconds.");
        return std::nullopt;
    }
    std::optional<UniformValue> edited = editUniformNumbers(
        context, field, uniform, value ? std::get<Numbers>(*value) : uniform.initial);
    if (uniform.type.columns > 1 && uniform.arraySize == 1) {
        const Numbers identity = identityNumbers(uniform.type);
        const bool solves = context.edits.wouldSolve(
            field, [&](Scene& scene) { writeField(scene, field, identity); });
        if (button(context, "identity." + field, "Identity",
                   {.compact = true, .enabled = !solves, .tip = solves ? kYoursToDo : ""}))
            edited = identity;
    }
    if (!value) caption(context, "Not set yet.");
    return edited;
}

void drawUniformHeading(const Context& context, const LinkedProgram& program,
                        const Variable& uniform) {
    sectionHeading(context, uniform.name);
    ImGui::SameLine();
    const FontScope font(context.theme, Font::Code, kSmallText);
    const std::string type = glslName(uniform.type);
    label(uniform.arraySize > 1 ? fmt::format("{}[{}]", type, uniform.arraySize) : type,
          context.theme.colours().muted);
    termTooltip(context, type);
    if (!uniform.member) return;
    ImGui::SameLine();
    label("in " + program.blocks[uniform.member->block].name, context.theme.colours().muted);
    tooltip(context, "A member of a uniform block. Its value is uploaded to the block's buffer.");
}

/// What the draw sets that its program does not have, since GL ignores that in silence.
void drawIgnoredUniforms(const Context& context, std::size_t index, const Draw& joined,
                         const LinkedProgram& program) {
    bool headed = false;
    for (const auto& entry : joined.uniforms) {
        const std::string& name = entry.first;
        if (indexOfName(program.uniforms, name)) continue;
        if (!std::exchange(headed, true)) sectionHeading(context, "Not used by the program");
        if (button(context, uniformField(index, name), name,
                   {.icon = Icon::Cross, .compact = true, .flows = true, .tip = "Remove it"})) {
            context.edits.change(
                [index, name](Scene& scene) { scene.draws[index].uniforms.erase(name); });
        }
    }
}

struct DeclaredUniforms {
    std::shared_ptr<const LinkedProgram> program;
    /// Into LinkedProgram::uniforms: matrices in the order in which they act, then the others.
    std::vector<std::size_t> order;
    /// The compiler dropped them.
    std::set<std::string> unused;
};

DeclaredUniforms declaredUniformsOf(const std::shared_ptr<const LinkedProgram>& program) {
    DeclaredUniforms declared{program, std::vector<std::size_t>(program->uniforms.size())};
    std::iota(declared.order.begin(), declared.order.end(), 0);
    std::ranges::stable_sort(declared.order, {}, [&](std::size_t i) {
        const Variable& uniform = program->uniforms[i];
        const bool isMatrix = uniform.type == kMat4;
        return std::pair(!isMatrix, isMatrix ? roleOfMatrix(uniform.name) : MatrixRole::Model);
    });
    for (const glsl::Outline& outline :
         {glsl::outlineOf(program->source.vertex, glsl::Stage::Vertex),
          glsl::outlineOf(program->source.fragment, glsl::Stage::Fragment)}) {
        for (const glsl::Declaration& declaration : outline.declarations) {
            if (declaration.storage == glsl::Storage::Uniform && !declaration.used &&
                !indexOfName(program->uniforms, declaration.name)) {
                declared.unused.insert(declaration.name);
            }
        }
    }
    return declared;
}

class UniformsPanel final : public Panel {
public:
    void draw(const Context& context) override {
        const std::optional<std::size_t> index = drawChooser(context, "uniforms");
        if (!index) return;
        const std::shared_ptr<const LinkedProgram> program = programOfChosenDraw(context);
        if (!program->linked) {
            caption(context, "The program does not link, so it has no uniforms.");
            return;
        }
        if (declared_.program != program) declared_ = declaredUniformsOf(program);
        if (program->uniforms.empty() && declared_.unused.empty()) {
            caption(context,
                    "This program has no uniforms. Declare one in a shader and use it, for "
                    "example \"uniform mat4 model;\", and it appears here.");
        }
        // An array is shown whole, even if the scene gives it element by element.
        Draw joined = context.scene.draws[*index];
        joinElements(joined, *program, momentOf(context.scene, context.viewing.view));
        bool samples = false;
        for (const std::size_t i : declared_.order) {
            drawUniform(context, *index, joined, program->uniforms[i]);
            samples |= program->uniforms[i].type.isSampler();
        }
        if (!declared_.unused.empty()) {
            sectionHeading(context, "Declared, but not used");
            caption(context, fmt::format("{}. GL drops a uniform until a shader uses it.",
                                         fmt::join(declared_.unused, ", ")));
            context.fields.add("uniforms.unused");
        }
        drawIgnoredUniforms(context, *index, joined, *program);
        if (samples || isWithin(context.revealing, "texture") || !context.scene.textures.empty()) {
            textures_.draw(context);
        }
    }

private:
    void drawUniform(const Context& context, std::size_t index, const Draw& joined,
                     const Variable& uniform) {
        const Scene& scene = context.scene;
        drawUniformHeading(context, *declared_.program, uniform);
        if (uniform.type.isSampler()) {
            alignRightIfFits(context.theme.px(150));
            drawTextureChoice(context, index, uniform.name, context.theme.px(150));
            return;
        }
        const bool isPerObject = uniform.name == kModelUniform || uniform.name == kTintUniform;
        if (scene.crowd && isPerObject) {
            caption(context, "The crowd gives each object its own.");
            return;
        }

        const Field field = uniformField(index, uniform.name);
        const auto found = joined.uniforms.find(uniform.name);
        const UniformValue* value = found == joined.uniforms.end() ? nullptr : &found->second;
        std::optional<UniformValue> edited =
            chooseUniformForm(context, field, uniform, value, formerSteps_);
        ImGui::BeginGroup();
        if (auto typed = editUniformValue(context, field, uniform, value))
            edited = std::move(typed);
        ImGui::EndGroup();
        context.fields.add(field);

        // Draws that hold the same camera would look broken if only one of them moved it.
        std::vector<std::size_t> targets;
        for (std::size_t i = 0; value && !isPerObject && i < scene.draws.size(); ++i) {
            const auto other = scene.draws[i].uniforms.find(uniform.name);
            if (other != scene.draws[i].uniforms.end() && other->second == *value)
                targets.push_back(i);
        }
        const bool alone = editedAlone_.contains(uniform.name);
        if (targets.size() > 1 &&
            checkbox(context, "together." + field,
                     fmt::format("Change it in all {} draws that share it", targets.size()),
                     !alone) &&
            editedAlone_.erase(uniform.name) == 0) {
            editedAlone_.insert(uniform.name);
        }
        if (!edited) return;
        if (alone || targets.size() < 2) targets = {index};
        context.edits.change([targets, name = uniform.name, result = *edited](Scene& changed) {
            for (const std::size_t i : targets) {
                // Elements that were given on their own would override the whole.
                std::erase_if(changed.draws[i].uniforms, [&](const auto& entry) {
                    return entry.first.starts_with(name + "[") && entry.first.ends_with(']');
                });
                changed.draws[i].uniforms[name] = result;
            }
        });
    }

    DeclaredUniforms declared_;
    std::set<std::string> editedAlone_;
    FormerSteps formerSteps_;
    TextureEditor textures_;
};

}  // namespace

std::unique_ptr<Panel> makeUniformsPanel() { return std::make_unique<UniformsPanel>(); }

}  // namespace glassbox::ui
