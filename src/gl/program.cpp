#include "gl/program.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "gl/reflection.h"
#include "glsl/log.h"
#include "glsl/loop_guard.h"
#include "glsl/outline.h"

namespace glassbox::gl {
namespace {

/// Besides those in use. A software driver holds about a megabyte of code for each.
constexpr std::size_t kProgramsKept = 10;
/// What every driver can record for one vertex.
constexpr int kCapturedComponents = 64;

template <class GetParameter, class GetLog>
std::string infoLog(GLuint object, GetParameter getParameter, GetLog getLog) {
    GLint capacity = 0;
    getParameter(object, GL_INFO_LOG_LENGTH, &capacity);
    std::string log(static_cast<std::size_t>(capacity), '\0');
    GLsizei length = 0;
    if (capacity > 0) getLog(object, capacity, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return log;
}

/// 450 for a driver that reports "4.50".
int newestGlslVersion() {
    if (kWebGl) return glsl::kOldestCoreVersion;
    const auto* text = reinterpret_cast<const char*>(glGetString(GL_SHADING_LANGUAGE_VERSION));
    char* end = nullptr;
    const long major = std::strtol(text, &end, 10);
    const long minor = *end == '.' ? std::strtol(end + 1, nullptr, 10) : 0;
    return std::max(static_cast<int>(major * 100 + minor), glsl::kOldestCoreVersion);
}

struct CompiledShader {
    ShaderHandle handle;
    bool compiled = false;
    std::string log;
    glsl::Translation translation;
};

CompiledShader compileTranslation(glsl::Translation translation, glsl::Stage stage) {
    if (translation.refusal) return {.log = glsl::logOf(*translation.refusal)};
    ShaderHandle shader(
        glCreateShader(stage == glsl::Stage::Vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER));
    const GLchar* text = translation.source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint status = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &status);
    std::string log = infoLog(shader.name(), glGetShaderiv, glGetShaderInfoLog);
    return {std::move(shader), status == GL_TRUE, std::move(log), std::move(translation)};
}

CompiledShader compile(std::string_view source, glsl::Stage stage, bool vertexHasLoop = false) {
    const auto compileWith = [&](glsl::Guards guards) {
        return compileTranslation(glsl::translate(source, stage, kGlslTarget, guards,
                                                  {newestGlslVersion(), vertexHasLoop}),
                                  stage);
    };
    CompiledShader shader = compileWith(glsl::Guards::On);
    if (shader.compiled || shader.translation.source.find(glsl::kLoopsUniform) == std::string::npos)
        return shader;
    // The log should speak of the author's code, not of the guard around it. Without a main
    // function the author's code compiles, and it is safe to pass on, since it cannot link.
    CompiledShader plain = compileWith(glsl::Guards::Off);
    return !plain.compiled || glsl::lineOfWord(source, "main") == 0 ? std::move(plain)
                                                                    : std::move(shader);
}

std::string versionNoteFor(const glsl::Translation& translation, std::string_view stageName) {
    if (translation.lackedVersion == 0) return {};
    return fmt::format(
        "The {} shader asks for GLSL {}, which this driver does not have, so it was compiled as "
        "{} {}.",
        stageName, translation.lackedVersion, translation.version, kWebGl ? "es" : "core");
}

/// Also takes the guard's uniforms out of `reflection`, since they are not the author's.
LoopGuard findLoopGuard(GLuint program, bool inVertex, bool inFragment, LinkedProgram& reflection) {
    const auto locate = [&](std::string_view name) {
        return glGetUniformLocation(program, std::string(name).c_str());
    };
    const LoopGuard guard{
        .inVertex = inVertex,
        .inFragment = inFragment,
        .countsRowsFromTop =
            inFragment && glsl::lineOfWord(reflection.source.fragment, "origin_upper_left") != 0,
        .loopsLocation = locate(glsl::kLoopsUniform),
        .chosenLocation = locate(glsl::kChosenUniform)};
    std::erase_if(reflection.uniforms, [&](const Variable& uniform) {
        return uniform.location >= 0 && (uniform.location == guard.loopsLocation ||
                                         uniform.location == guard.chosenLocation);
    });
    return guard;
}

bool linkSucceeds(GLuint program) {
    glLinkProgram(program);
    GLint status = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &status);
    return status == GL_TRUE;
}

std::shared_ptr<const DriverProgram> buildProgram(const Program& source) {
    auto program = std::make_shared<DriverProgram>();
    const bool vertexHasLoop = glsl::hasLoop(source.vertex);
    CompiledShader vertex = compile(source.vertex, glsl::Stage::Vertex);
    CompiledShader fragment = compile(source.fragment, glsl::Stage::Fragment, vertexHasLoop);
    program->source = source;
    program->vertexCompiled = vertex.compiled;
    program->fragmentCompiled = fragment.compiled;
    program->vertexLog = std::move(vertex.log);
    program->fragmentLog = std::move(fragment.log);
    program->versionNote =
        vertex.translation.lackedVersion != 0 && (fragment.compiled || !vertex.compiled)
            ? versionNoteFor(vertex.translation, "vertex")
            : versionNoteFor(fragment.translation, "fragment");
    if (!vertex.compiled || !fragment.compiled) return program;

    program->handle = ProgramHandle(glCreateProgram());
    const GLuint name = program->handle.name();
    glAttachShader(name, vertex.handle.name());
    glAttachShader(name, fragment.handle.name());
    program->linked = linkSucceeds(name);
    program->linkLog = infoLog(name, glGetProgramiv, glGetProgramInfoLog);
    if (program->linked) {
        reflect(name, *program);
        program->loops =
            findLoopGuard(name, vertexHasLoop, glsl::hasLoop(source.fragment), *program);
    }
    program->sizesPoints =
        std::ranges::count(glsl::writtenOutputs(source.vertex), "gl_PointSize") > 0;
    program->vertexShader = std::move(vertex.handle);
    program->readsPrimitiveId =
        fragment.translation.source.find("gl_PrimitiveID") != std::string::npos;
    return program;
}

bool linkCapturing(GLuint program, std::span<const std::string> outputs) {
    std::vector<const GLchar*> names{"gl_Position"};
    for (const std::string& output : outputs) names.push_back(output.c_str());
    glTransformFeedbackVaryings(program, static_cast<GLsizei>(names.size()), names.data(),
                                GL_INTERLEAVED_ATTRIBS);
    return linkSucceeds(program);
}

CaptureProgram buildCapture(const DriverProgram& program) {
    CaptureProgram capture{.handle = ProgramHandle(glCreateProgram())};
    const GLuint name = capture.handle.name();
    // WebGL2 links no program without a fragment shader.
    const CompiledShader unused =
        compile("#version 330 core\nout vec4 pixel;\nvoid main() { pixel = vec4(1.0); }\n",
                glsl::Stage::Fragment, program.loops.inVertex);
    glAttachShader(name, program.vertexShader.name());
    glAttachShader(name, unused.handle.name());
    copyInputLocations(program.handle.name(), name);

    // Too many outputs, or one that cannot be recorded, fails the link: keep those that work.
    std::vector<std::string> outputs = glsl::writtenOutputs(
        glsl::translate(program.source.vertex, glsl::Stage::Vertex, kGlslTarget, glsl::Guards::Off)
            .source);
    if (!linkCapturing(name, outputs)) {
        std::vector<std::string> kept;
        outputs.resize(std::min<std::size_t>(outputs.size(), kCapturedComponents));
        for (const std::string& output : outputs) {
            kept.push_back(output);
            if (!linkCapturing(name, kept)) kept.pop_back();
        }
        if (!linkCapturing(name, kept)) return capture;
    }
    capture.reflection.linked = true;
    reflect(name, capture.reflection);
    capture.loops = findLoopGuard(name, program.loops.inVertex, false, capture.reflection);
    capture.varyings = capturedVariables(name);
    capture.varyings.erase(capture.varyings.begin());
    return capture;
}

}  // namespace

const CaptureProgram& captureProgram(const DriverProgram& program) {
    if (!program.capture) program.capture = buildCapture(program);
    return *program.capture;
}

std::shared_ptr<const LinkedProgram> ProgramCache::link(const Program& source) {
    const auto found =
        std::ranges::find_if(recent_, [&](const auto& kept) { return kept->source == source; });
    if (found != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, found);
        return recent_.front();
    }
    recent_.push_front(buildProgram(source));
    std::size_t seen = 0;
    recent_.remove_if(
        [&](const auto& kept) { return ++seen > kProgramsKept && kept.use_count() == 1; });
    return recent_.front();
}

}  // namespace glassbox::gl
