// Makes scripts' calls on the real driver, as they stand: see script.h. It is a program of its own
// because some of them crash it. It reads a script a line and answers each with a line.

#include <algorithm>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>

#include <glad/gl.h>
#include <nlohmann/json.hpp>

#include "calls/functions.h"
#include "format/base64.h"
#include "platform/headless_context.h"

namespace glassbox {
namespace {

using nlohmann::json;

class Player {
public:
    explicit Player(const json& script) : script_(script) {
        for (const json& text : script.value("uploads", json::array()))
            uploads_.push_back(fromBase64(text.get<std::string>(), kBase64));
    }

    json play() {
        const int width = script_["window"][0], height = script_["window"][1];
        makeWindow(width, height);
        json seen;
        for (const json& call : script_["calls"]) {
            make(call);
            seen["errors"].push_back(glGetError());
            if (call[0] == "LinkProgram") askLocations(call);
        }
        std::string pixels(std::size_t{4} * width * height, '\0');
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        seen["pixels"] = toBase64(pixels, kBase64);
        for (const json& probe : script_["probes"]) seen["answers"].push_back(answer(probe));
        return seen;
    }

private:
    /// With the bits that GLFW gives a window, and starting black.
    static void makeWindow(int width, int height) {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        for (const auto& [format, attachment] :
             {std::pair<GLenum, GLenum>{GL_RGBA8, GL_COLOR_ATTACHMENT0},
              {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT}}) {
            GLuint storage = 0;
            glGenRenderbuffers(1, &storage);
            glBindRenderbuffer(GL_RENDERBUFFER, storage);
            glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
        }
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    }

    template <class Parameter>
    Parameter argument(const json& value) {
        if constexpr (std::is_pointer_v<Parameter>) {
            return reinterpret_cast<Parameter>(value.get<std::intptr_t>());
        } else if constexpr (std::is_floating_point_v<Parameter>) {
            return value.get<Parameter>();
        } else {
            return static_cast<Parameter>(value.is_string() ? objects_[value]
                                                            : value.get<std::int64_t>());
        }
    }

    template <class... Parameters>
    std::function<void(const json&)> plain(void (*function)(Parameters...)) {
        return [this, function](const json& call) {
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                function(argument<Parameters>(call[I + 1])...);
            }(std::index_sequence_for<Parameters...>{});
        };
    }

    /// Puts the address of the upload in place of its number.
    json withData(json call, std::size_t index) const {
        const int upload = call[index];
        call[index] = upload < 0 ? 0 : reinterpret_cast<std::intptr_t>(uploads_[upload].data());
        return call;
    }

    void make(const json& call) {
        const std::string name = call[0];
        if (name == "Swap") return glFinish();
        if (name == "BufferData") return plain(glBufferData)(withData(call, 3));
        if (name == "BufferSubData") return plain(glBufferSubData)(withData(call, 4));
        if (name == "TexImage2D") return plain(glTexImage2D)(withData(call, 9));
        if (name == "TexSubImage2D") return plain(glTexSubImage2D)(withData(call, 9));
        if (name.ends_with("v")) return setUniform(call);
        if (name.ends_with("apBuffer") || name == "MapBufferRange") return map(call);
        if (!makeObjectCall(name, call)) plain_.at(name)(call);
    }

    bool makeObjectCall(const std::string& name, const json& call) {
        const std::map<std::string, PFNGLGENBUFFERSPROC> makers{
            {"GenBuffers", glGenBuffers},
            {"GenVertexArrays", glGenVertexArrays},
            {"GenTextures", glGenTextures}};
        const std::map<std::string, PFNGLDELETEBUFFERSPROC> deleters{
            {"DeleteBuffers", glDeleteBuffers},
            {"DeleteVertexArrays", glDeleteVertexArrays},
            {"DeleteTextures", glDeleteTextures}};
        if (makers.contains(name)) {
            GLuint object = 0;
            makers.at(name)(1, &object);
            keep(call[1], object);
        } else if (deleters.contains(name)) {
            deleters.at(name)(1, &objects_[call[1]]);
        } else if (name == "CreateShader") {
            keep(call[2], glCreateShader(call[1]));
            stages_[call[2]] = call[1] == GL_VERTEX_SHADER ? "vertex" : "fragment";
        } else if (name == "CreateProgram") {
            keep(call[1], glCreateProgram());
        } else if (name == "ShaderSource") {
            const std::string source =
                script_["programs"][call[2].get<int>()].value(stages_[call[1]], "");
            const char* text = source.c_str();
            glShaderSource(objects_[call[1]], 1, &text, nullptr);
        } else if (name == "LinkProgram") {
            for (const auto& [input, location] :
                 script_["programs"][call[2].get<int>()]["inputs"].items())
                glBindAttribLocation(objects_[call[1]], location, input.c_str());
            glGetError();
            glLinkProgram(objects_[call[1]]);
        } else {
            return false;
        }
        return true;
    }

    void keep(const std::string& variable, GLuint object) {
        objects_[variable] = object;
        numbers_[{variable[0], object}] = std::stoi(variable.substr(1));
    }

    bool isLinked(const std::string& program) {
        GLint linked = 0;
        if (glIsProgram(objects_[program]))
            glGetProgramiv(objects_[program], GL_LINK_STATUS, &linked);
        return linked != 0;
    }

    void askLocations(const json& link) {
        if (!isLinked(link[1])) return;
        for (const std::string name : script_["programs"][link[2].get<int>()]["uniforms"])
            locations_[{link[1], name}] = glGetUniformLocation(objects_[link[1]], name.c_str());
    }

    GLint locationOf(const json& call) const {
        const auto found = locations_.find({call[1], call[2]});
        return found == locations_.end() ? -1 : found->second;
    }

    void setUniform(const json& call) {
        const std::string name = call[0];
        const HeadlessContext::Function function = HeadlessContext::load(("gl" + name).c_str());
        const GLsizei count = call[5];
        if (name.starts_with("UniformMatrix")) {
            reinterpret_cast<PFNGLUNIFORMMATRIX2FVPROC>(function)(
                locationOf(call), count, call[3].get<bool>(),
                call[4].get<std::vector<GLfloat>>().data());
        } else if (name.ends_with("fv")) {
            reinterpret_cast<PFNGLUNIFORM1FVPROC>(function)(
                locationOf(call), count, call[4].get<std::vector<GLfloat>>().data());
        } else {
            reinterpret_cast<PFNGLUNIFORM1IVPROC>(function)(
                locationOf(call), count, call[4].get<std::vector<GLint>>().data());
        }
    }

    void map(const json& call) {
        const GLenum target = call[1];
        if (call[0] == "MapBufferRange") {
            glMapBufferRange(target, call[2], call[3], call[4]);
            return;
        }
        void* mapped = nullptr;
        GLint length = 0;
        glGetBufferPointerv(target, GL_BUFFER_MAP_POINTER, &mapped);
        glGetBufferParameteriv(target, GL_BUFFER_MAP_LENGTH, &length);
        glGetError();
        if (const int upload = call[2]; mapped && upload >= 0)
            std::memcpy(mapped, uploads_[upload].data(),
                        std::min<std::size_t>(uploads_[upload].size(), length));
        glUnmapBuffer(target);
    }

    json bytesOf(const std::string& buffer) {
        glBindBuffer(GL_COPY_READ_BUFFER, objects_[buffer]);
        GLint size = 0;
        glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
        std::vector<GLubyte> bytes(static_cast<std::size_t>(size));
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, size, bytes.data());
        std::size_t sum = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i) sum += bytes[i] * (i % 251 + 1);
        return {size, sum};
    }

    /// May have more numbers than the answer needs.
    json answer(const json& probe) {
        std::array<GLfloat, 16> values{};
        GLint whole = 0;
        void* pointer = nullptr;
        const std::string kind = probe[0];
        if (kind == "bytes") return bytesOf(probe[1]);
        if (kind == "linked") return json::array({isLinked(probe[1]) ? 1 : 0});
        if (kind == "unit") glActiveTexture(probe[1]);
        if (kind == "get") glGetFloatv(probe[1], values.data());
        if (kind == "texture") glGetTexParameterfv(GL_TEXTURE_2D, probe[1], values.data());
        if (kind == "uniform") glGetUniformfv(objects_[probe[1]], locationOf(probe), values.data());
        if (kind == "bound") {
            glGetIntegerv(probe[1], &whole);
            return json::array({numbers_[{probe[2].get<std::string>()[0], whole}]});
        }
        if (kind != "attribute") return values;
        if (probe[1] == GL_VERTEX_ATTRIB_ARRAY_POINTER) {
            glGetVertexAttribPointerv(probe[2], probe[1], &pointer);
            return json::array({reinterpret_cast<std::intptr_t>(pointer)});
        }
        glGetVertexAttribiv(probe[2], probe[1], &whole);
        return json::array(
            {probe[1] == GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING ? numbers_[{'b', whole}] : whole});
    }

    const json& script_;
    std::vector<std::string> uploads_;
    std::map<std::string, GLuint> objects_;
    std::map<std::string, std::string> stages_;
    std::map<std::pair<char, GLuint>, int> numbers_;
    std::map<std::pair<std::string, std::string>, GLint> locations_;
#define X(name, ...) {#name, plain(gl##name)},
    // clang-format off
    std::map<std::string, std::function<void(const json&)>> plain_{
        GLASSBOX_SETTING_FUNCTIONS(X)
        X(CompileShader) X(DeleteShader) X(AttachShader) X(DetachShader) X(UseProgram)
        X(DeleteProgram) X(UniformBlockBinding) X(BindBuffer) X(BindBufferBase) X(BindBufferRange)
        X(BindVertexArray) X(EnableVertexAttribArray) X(DisableVertexAttribArray)
        X(VertexAttribPointer) X(VertexAttribIPointer) X(VertexAttribDivisor) X(VertexAttrib4f)
        X(ActiveTexture) X(BindTexture) X(PixelStorei) X(TexParameteri) X(GenerateMipmap)
        X(Viewport) X(ClearColor) X(ClearDepth) X(ClearStencil) X(Clear) X(PrimitiveRestartIndex)
        X(DrawArrays) X(DrawArraysInstanced) X(DrawElements) X(DrawElementsInstanced)
        X(DrawElementsBaseVertex) X(DrawElementsInstancedBaseVertex)};
    // clang-format on
#undef X
};

}  // namespace
}  // namespace glassbox

int main() try {
    using namespace glassbox;
    for (std::string line; std::getline(std::cin, line);) {
        const json script = json::parse(line);
        const HeadlessContext context({script["window"][0], script["window"][1]});
        gladLoadGL(&HeadlessContext::load);
        std::cout << Player(script).play() << '\n' << std::flush;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
