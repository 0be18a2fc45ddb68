#include "gl/executor.h"

#include <algorithm>

#include "gl/program.h"
#include "gl/uniforms.h"

namespace glassbox::gl {
namespace {

/// Desktop GL takes what WebGL refuses, up to the least MAX_VERTEX_ATTRIB_STRIDE.
bool driverTakes(const Layout& layout) {
    return kWebGl ? !webGlRefusal(layout)
                  : layout.stride <= 2048 && layout.offset >= 0 && layout.offset <= INT32_MAX;
}

void drawVertices(const DrawRange& range, std::uint32_t instances) {
    const GLenum mode = constant(range.mode);
    const auto count = static_cast<GLsizei>(range.count);
    const auto copies = static_cast<GLsizei>(instances);
    if (!range.indexType) {
        const auto first = static_cast<GLint>(range.first);
        return copies > 0 ? glDrawArraysInstanced(mode, first, count, copies)
                          : glDrawArrays(mode, first, count);
    }
    const GLenum type = constant(*range.indexType);
    const void* offset = bufferOffset(range.indexOffset);
    return copies > 0 ? glDrawElementsInstanced(mode, count, type, offset, copies)
                      : glDrawElements(mode, count, type, offset);
}

DrawRange partOf(DrawRange range, DrawPlan::Stretch stretch) {
    if (range.indexType) {
        range.indexOffset += stretch.begin * static_cast<std::int64_t>(sizeOf(*range.indexType));
    } else {
        range.first += stretch.begin;
    }
    range.count = stretch.end - stretch.begin;
    return range;
}

/// If the view stops the picture inside this draw.
std::optional<std::size_t> primitiveLimit(const Frame& frame, const Command& draw) {
    const std::optional<PrimitiveLimit>& limit = frame.view.primitives;
    return limit && limit->item == draw.origin.detail ? std::optional(limit->count) : std::nullopt;
}

}  // namespace

/// The driver's side of each call. The model has already taken it.
struct Executor::DriverCall {
    Executor& executor;
    const GlState& state = *executor.state_;
    const Frame& frame = *executor.frame_;

    // The ProgramCache has made these five, since recording needs to know what links.
    void operator()(call::CreateShader) const {}
    void operator()(call::ShaderSource) const {}
    void operator()(call::CompileShader) const {}
    void operator()(call::CreateProgram) const {}
    void operator()(call::AttachShader) const {}
    void operator()(call::LinkProgram c) const {
        executor.sendUniforms(c.program);  // Linking resets them; a cached program needs that done.
        glUseProgram(executor.nameOf(state.program));
    }

    void operator()(call::GenBuffer) const {}  // Made at its first binding, or kept from before.
    void operator()(call::BindBuffer c) const {
        BufferObject& buffer = executor.buffers_[indexOf(c.buffer)];
        // WebGL ties a buffer to the target that it was first bound to.
        if (buffer.target != c.target)
            buffer = {generate<BufferHandle>(glGenBuffers), nullptr, c.target};
        glBindBuffer(constant(c.target), executor.nameOf(state.boundBuffer(c.target)));
    }
    void operator()(call::BufferData c) const {
        const Bytes& bytes = frame.uploads[c.upload];
        Bytes& uploaded = executor.buffers_[indexOf(*state.boundBuffer(c.target))].uploaded;
        if (uploaded == bytes) return;
        if (!uploaded || uploaded->size() != bytes->size() || !c.everyFrame)
            executor.plans_.clear();
        uploaded = bytes;
        glBufferData(constant(c.target), static_cast<GLsizeiptr>(bytes->size()), bytes->data(),
                     c.everyFrame ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    }

    void operator()(call::GenVertexArray c) const {
        executor.vertexArrays_[indexOf(c.vertexArray)] =
            generate<VertexArrayHandle>(glGenVertexArrays);
    }
    void operator()(call::BindVertexArray) const {
        glBindVertexArray(executor.nameOf(state.vertexArray));
    }
    void operator()(call::EnableVertexAttribArray c) const {
        glEnableVertexAttribArray(static_cast<GLuint>(c.location));
    }
    void operator()(const call::VertexAttribPointer& c) const {
        // A draw that reads any other goes through the stand-in.
        if (driverTakes(c.layout)) setPointer(static_cast<GLuint>(c.location), c.layout);
    }
    void operator()(call::VertexAttribDivisor c) const {
        glVertexAttribDivisor(static_cast<GLuint>(c.location), 1);
    }

    void operator()(call::GenTexture c) const {
        executor.textures_[indexOf(c.texture)] = generate<TextureHandle>(glGenTextures);
    }
    void operator()(call::ActiveTexture c) const { glActiveTexture(GL_TEXTURE0 + c.unit); }
    void operator()(call::BindTexture) const {
        glBindTexture(GL_TEXTURE_2D, executor.nameOf(state.units[state.activeUnit]));
    }
    void operator()(call::TexImage2D c) const {
        const Texture& image = frame.textures[indexOf(c.image)];
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels.data());
    }
    void operator()(call::TexParameter c) const {
        const GLint value =
            std::visit([](auto choice) { return static_cast<GLint>(choice); }, c.value);
        glTexParameteri(GL_TEXTURE_2D, constant(c.name), value);
    }

    void operator()(call::SetViewport c) const {
        glViewport(c.viewport.x, c.viewport.y, c.viewport.width, c.viewport.height);
    }
    void operator()(call::ClearColor c) const {
        glClearColor(c.colour[0], c.colour[1], c.colour[2], c.colour[3]);
    }
    void operator()(call::ClearDepth) const { setClearDepth(state.clearDepth); }
    void operator()(call::Clear c) const {
        glClear(GL_COLOR_BUFFER_BIT | (c.depth ? GL_DEPTH_BUFFER_BIT : 0));
    }
    void operator()(call::SetCapability c) const { setCapability(constant(c.capability), c.on); }
    void operator()(call::CullFace c) const { glCullFace(constant(c.face)); }
    void operator()(call::FrontFace c) const { glFrontFace(constant(c.winding)); }
    void operator()(call::SetDepthFunc c) const { glDepthFunc(constant(c.func)); }
    void operator()(call::DepthMask c) const { glDepthMask(c.write); }
    void operator()(call::SetBlendFunc c) const {
        glBlendFunc(constant(c.func.source), constant(c.func.destination));
    }

    void operator()(call::UseProgram) const { glUseProgram(executor.nameOf(state.program)); }
    void operator()(call::Uniform c) const { setUniform(frame.variableOf(c), frame.valuesOf(c)); }
    void operator()(const call::DrawVertices&) const {}  // It follows a plan: see makeNext.
};

void Executor::start(const Frame& frame) {
    frame_ = &frame;
    state_.emplace(frame);
    next_ = partsMade_ = 0;
    plan_ = nullptr;
    end_ = std::min(frame.size(), frame.view.calls.value_or(SIZE_MAX));
    buffers_.resize(frame.bufferNames.size());
    vertexArrays_ = std::vector<VertexArrayHandle>(frame.vertexArrayNames.size());
    textures_ = std::vector<TextureHandle>(frame.textures.size());
    plans_.clear();
    loopLimiter_.startPicture();
    resume();
}

void Executor::resume() {
    const GlState& state = *state_;
    const RasterState& raster = state.raster;
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    const DriverCall driver{*this};
    driver(call::SetViewport{state.viewport});
    driver(call::ClearColor{state.clearColor});
    driver(call::ClearDepth{state.clearDepth});
    driver(call::SetCapability{Capability::CullFace, raster.cull});
    driver(call::SetCapability{Capability::DepthTest, raster.depthTest});
    driver(call::SetCapability{Capability::Blend, raster.blend});
    driver(call::CullFace{raster.cullFace});
    driver(call::FrontFace{raster.frontFace});
    driver(call::SetDepthFunc{raster.depthFunc});
    driver(call::DepthMask{raster.depthWrite});
    driver(call::SetBlendFunc{raster.blendFunc});
    for (int unit = 0; unit < kTextureUnits; ++unit) {
        driver(call::ActiveTexture{unit});
        glBindTexture(GL_TEXTURE_2D, nameOf(state.units[unit]));
    }
    driver(call::ActiveTexture{state.activeUnit});
    for (std::uint32_t i = 0; i < state.programs.size(); ++i) sendUniforms(ProgramId{i});
    restoreBindings();
}

void Executor::restoreBindings() const {
    glUseProgram(nameOf(state_->program));
    glBindVertexArray(nameOf(state_->vertexArray));
    glBindBuffer(GL_ARRAY_BUFFER, nameOf(state_->arrayBuffer));
}

void Executor::sendUniforms(ProgramId program) const {
    const ProgramState& held = state_->programs[indexOf(program)];
    if (!held.linked) return;
    glUseProgram(nameOf(program));
    const std::vector<Variable>& uniforms = frame_->programs[indexOf(program)]->uniforms;
    for (std::size_t i = 0; i < uniforms.size(); ++i) setUniform(uniforms[i], held.uniforms[i]);
}

std::size_t Executor::partsLeft() {
    const DrawPlan* plan = nextPlan();
    return plan ? plan->parts() - partsMade_ : 1;
}

void Executor::makeNext(std::size_t parts) {
    const Command& command = nextCommand();
    if (const DrawPlan* plan = nextPlan()) {
        parts = std::min(parts, partsLeft());
        draw(*plan, std::get<call::DrawVertices>(command.call), parts);
        partsMade_ += parts;
        if (partsLeft() > 0) return;
        plan_ = nullptr;
        partsMade_ = 0;
        if (primitiveLimit(*frame_, command)) end_ = next_ + 1;
    } else if (!command.forgotten && state_->apply(*frame_, command) == GlError::None) {
        std::visit(DriverCall{*this}, command.call);
    }
    ++next_;
}

const DrawPlan* Executor::nextPlan() {
    if (plan_) return plan_;
    const Command& command = nextCommand();
    const auto* call = std::get_if<call::DrawVertices>(&command.call);
    // A draw changes no state, so the model may be asked early.
    if (!call || command.forgotten || state_->apply(*frame_, command) != GlError::None)
        return nullptr;
    const DrawRange& range = call->range;
    const std::optional<std::size_t> limit = primitiveLimit(*frame_, command);
    const auto [entry, isNew] = plans_.try_emplace(
        {*state_->vertexArray, *state_->program, range.mode, range.first, range.count,
         range.indexType, range.indexOffset, call->instances, limit});
    if (isNew) entry->second = planDraw(state_->drawInput(*frame_, range), call->instances, limit);
    return plan_ = &entry->second;
}

void Executor::draw(const DrawPlan& plan, const call::DrawVertices& call, std::size_t parts) {
    if (plan.route == DrawPlan::Route::Nothing) return;
    const bool direct = plan.route == DrawPlan::Route::Direct;
    DrawRange range = call.range;
    if (direct) {
        setConstantInputs(plan.constants);
        if (plan.restarts) setPrimitiveRestart(restartIndex(*range.indexType));
    } else {
        const DrawInput input = state_->drawInput(*frame_, range);
        const std::vector<InputSlot> slots = inputSlots(*input.program);
        if (partsMade_ > 0) {
            standIn_.bindAgain(slots);
        } else {
            standIn_.bind(input, slots, pointerBuffers(), plan.standInVertices,
                          std::max(call.instances, 1U));
            standIn_.setIndices(plan.standInIndices);
        }
        constexpr Mode kSeparate[] = {Mode::Points, Mode::Lines, Mode::Triangles};
        range = {.mode = kSeparate[cornersOf(range.mode) - 1],
                 .count = std::ssize(plan.standInIndices),
                 .indexType = DataType::UnsignedInt};
    }

    const LoopGuard& loops = driverProgram(*frame_->programs[indexOf(*state_->program)]).loops;
    if (loops.any()) {
        loopLimiter_.prepare(loops, frame_->view.size, partsMade_ == 0, [&](bool asPoints) {
            DrawRange whole = range;
            if (asPoints) whole.mode = Mode::Points;
            drawVertices(whole, call.instances);
        });
    }

    if (parts == plan.parts()) {
        drawVertices(range, call.instances);
    } else if (!plan.runs.empty()) {
        const DrawPlan::Stretch run{plan.runs[partsMade_].begin,
                                    plan.runs[partsMade_ + parts - 1].end};
        drawVertices(partOf(range, run), call.instances);
    } else {
        const Size size = frame_->view.size;
        const auto row = [&](std::size_t band) {
            return static_cast<GLint>(band * size.height / plan.bands);
        };
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, row(partsMade_), size.width, row(partsMade_ + parts) - row(partsMade_));
        drawVertices(range, call.instances);
        glDisable(GL_SCISSOR_TEST);
    }

    if (direct && plan.restarts) setPrimitiveRestart(std::nullopt);
    if (!direct) restoreBindings();
}

std::array<GLuint, kAttributeLocations> Executor::pointerBuffers() const {
    std::array<GLuint, kAttributeLocations> names{};
    const VertexArrayState& vertexArray = state_->vertexArrays[indexOf(*state_->vertexArray)];
    std::ranges::transform(vertexArray.attributes, names.begin(),
                           [&](const AttributeState& row) { return nameOf(row.buffer); });
    return names;
}

GLuint Executor::nameOf(std::optional<BufferId> buffer) const {
    return buffer ? buffers_[indexOf(*buffer)].handle.name() : 0;
}

GLuint Executor::nameOf(std::optional<VertexArrayId> vertexArray) const {
    return vertexArray ? vertexArrays_[indexOf(*vertexArray)].name() : 0;
}

GLuint Executor::nameOf(std::optional<TextureId> texture) const {
    return texture ? textures_[indexOf(*texture)].name() : 0;
}

GLuint Executor::nameOf(std::optional<ProgramId> program) const {
    return program ? driverProgram(*frame_->programs[indexOf(*program)]).handle.name() : 0;
}

}  // namespace glassbox::gl
