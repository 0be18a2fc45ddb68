#include "gl/mirror.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "calls/settings.h"
#include "gl/program.h"
#include "gl/uniforms.h"
#include "gl/vertex_inputs.h"

namespace glassbox::gl {
namespace {

template <class... Parameters>
void callWith(void (*function)(Parameters...), const Call& call) {
    withArguments<Parameters...>(call, function);
}

void forward(const Call& call) {
    switch (call.function) {
#define X(name, ...) \
    case GlFunction::name: return callWith(gl##name, call);
        GLASSBOX_SETTING_FUNCTIONS(X)
#undef X
        default: break;
    }
}

RasterState confined(RasterState state, const Viewport& area) {
    glm::dvec2 low(area.x, area.y), high = low + glm::dvec2(area.width, area.height);
    if (std::exchange(state.scissorTest, true)) {
        const glm::dvec2 corner(state.scissor.x, state.scissor.y);
        low = glm::max(low, corner);
        high = glm::min(high, corner + glm::dvec2(state.scissor.z, state.scissor.w));
    }
    state.scissor = {low, glm::max(high - low, 0.0)};
    return state;
}

}  // namespace

void Mirror::start(const GlState& state) {
    state_ = &state;
    vertexArrays_.clear();
    objects_.startPicture();
    forget();
}

void Mirror::forget() {
    settings_.reset();
    settingsAt_ = 0;
    viewport_.reset();
    vertexArray_.reset();
    sizesPoints_.reset();
    program_ = nullptr;
    uniforms_.clear();
    units_.clear();
}

void Mirror::release() {
    sendSettings(initialRasterState(state_->list->window));
    glActiveTexture(GL_TEXTURE0);
}

void Mirror::noteCall(GlFunction function) {
    if (function == GlFunction::UseProgram) program_ = nullptr;
    if (function == GlFunction::BindVertexArray) vertexArray_.reset();
    if (function == GlFunction::BindTexture) units_.clear();
}

void Mirror::sendSettings(const std::optional<Viewport>& confine) {
    if (settingsAt_ >= state_->rasterChangedAt && confine == confine_) return;
    sendSettings(confine ? confined(state_->raster, *confine) : state_->raster);
    settingsAt_ = state_->clock;
    confine_ = confine;
}

void Mirror::sendSettings(const RasterState& settings) {
    if (settings_) {
        for (const Call& call : callsBetween(*settings_, settings)) forward(call);
    } else {
        for (const Setting& setting : allSettings()) forward(setting.callFor(settings));
    }
    settings_ = settings;
    settingsAt_ = 0;
}

void Mirror::sendViewport() {
    const Viewport& wanted = state_->viewport;
    if (std::exchange(viewport_, wanted) != wanted)
        glViewport(wanted.x, wanted.y, wanted.width, wanted.height);
}

void Mirror::sendProgram() {
    const LinkedProgram& program = *state_->usedProgram()->executable;
    if (std::exchange(program_, &program) != &program)
        glUseProgram(driverProgram(program).handle.name());
    const SentUniforms sent = std::exchange(uniforms_[&program], {*state_->program, state_->clock});
    feed(program, sent.of == *state_->program ? sent.at : 0);

    const bool sizesPoints =
        program.sizesPoints && (state_->programPointSize || isWebGl(state_->profile));
    if (std::exchange(sizesPoints_, sizesPoints) != sizesPoints) setProgramPointSize(sizesPoints);
}

void Mirror::sendVariant(GLuint name, const LinkedProgram& variant) {
    program_ = nullptr;
    glUseProgram(name);
    feed(variant, 0);
}

// Each sampler gets a unit of the driver's to itself, so two of different types never share one.
void Mirror::feed(const LinkedProgram& target, std::uint64_t since) {
    const ProgramState& used = *state_->usedProgram();
    const LinkedProgram& source = *used.executable;
    std::size_t driverUnit = 0;
    for (std::size_t i = 0; i < target.uniforms.size(); ++i) {
        const Variable& uniform = target.uniforms[i];
        const std::optional<std::size_t> own =
            &target == &source ? i : indexOfName(source.uniforms, uniform.name);
        if (!own || uniform.member) continue;
        const UniformState& held = used.uniforms[*own];
        if (!uniform.type.isSampler()) {
            if (held.changedAt > since) setUniform(uniform, held.values);
            continue;
        }
        if (since == 0) {
            Numbers units(held.values.size());
            std::iota(units.begin(), units.end(), static_cast<double>(driverUnit));
            setUniform(uniform, units);
        }
        for (const double unit : held.values)
            bindTexture(driverUnit++, state_->units[static_cast<std::size_t>(unit)]);
    }
    for (std::size_t i = 0; i < target.blocks.size(); ++i) {
        if (const std::optional<std::size_t> own =
                indexOfName(source.blocks, target.blocks[i].name))
            objects_.bindBlock(i, state_->blockBytes(*own));
    }
}

void Mirror::bindTexture(std::size_t driverUnit, TextureId texture) {
    const bool isCurrent = objects_.isCurrent(*state_, texture);
    units_.resize(std::max(units_.size(), driverUnit + 1));
    if (isCurrent && units_[driverUnit] == objects_.texture(*state_, texture)) return;
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(driverUnit));
    const GLuint name = objects_.texture(*state_, texture);
    glBindTexture(GL_TEXTURE_2D, name);
    // The driver may give a new texture the name of the one that it replaces.
    if (!isCurrent) std::ranges::fill(units_, std::nullopt);
    units_[driverUnit] = name;
}

void Mirror::sendVertexArray() {
    vertexArrays_.resize(state_->vertexArrays.size());
    VertexArray& sent = vertexArrays_[indexOf(state_->vertexArray)];
    if (sent.handle.name() == 0) sent.handle = generate<VertexArrayHandle>(glGenVertexArrays);
    if (std::exchange(vertexArray_, state_->vertexArray) != state_->vertexArray)
        glBindVertexArray(sent.handle.name());
    if (std::exchange(sent.sentAt, state_->clock) >= state_->verticesChangedAt) return;

    const VertexArrayState& table = state_->boundVertexArray();
    const std::array<GLuint, kAttributeLocations> buffers = pointerBuffers();
    for (GLuint location = 0; location < buffers.size(); ++location) {
        const AttributeState& attribute = table.attributes[location];
        const bool usable = buffers[location] != 0 && isPortable(attribute.layout);
        const Row row =
            usable ? Row{buffers[location], attribute.layout, attribute.divisor} : Row{};
        if (std::exchange(sent.rows[location], row) == row) continue;
        if (usable) {
            glBindBuffer(GL_ARRAY_BUFFER, row.buffer);
            enablePointer(location, row.layout, row.divisor);
        } else {
            glDisableVertexAttribArray(location);
        }
    }
    if (table.indexBuffer) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                     objects_.buffer(*state_, *table.indexBuffer, BufferTarget::ElementArray));
    }
}

std::array<GLuint, kAttributeLocations> Mirror::pointerBuffers() {
    std::array<GLuint, kAttributeLocations> names{};
    std::ranges::transform(
        state_->boundVertexArray().attributes, names.begin(), [&](const AttributeState& row) {
            return row.enabled && row.buffer
                       ? objects_.buffer(*state_, *row.buffer, BufferTarget::Array)
                       : 0;
        });
    return names;
}

}  // namespace glassbox::gl
