#include <glad/gl.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "benchmarks/measure.h"
#include "frame/compare.h"
#include "frame/record.h"
#include "gl/context.h"
#include "platform/headless_context.h"
#include "support/crowd_scene.h"

namespace glassbox {
namespace {

constexpr Size kCrowdPicture{1280, 720};

/// The baseline, written directly in GL: sorted by mesh, repeated binds skipped, one draw an
/// object. It takes only its data from the scene. Its objects go with the context.
class ClassicLoop {
public:
    explicit ClassicLoop(const Scene& scene) : background_(scene.state.clearColor) {
        makeFramebuffer();
        makeProgram(scene.programs[0]);
        for (const Draw& draw : scene.draws) makeMesh(scene, draw);
        for (ItemId item = 0; item < itemCount(scene); ++item)
            objects_.push_back(crowdObject(scene, item));
        std::ranges::stable_sort(objects_, {}, &CrowdObject::draw);
    }

    void draw(double time) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glViewport(0, 0, kCrowdPicture.width, kCrowdPicture.height);
        glClearColor(background_.r, background_.g, background_.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glEnable(GL_CULL_FACE);
        glEnable(GL_DEPTH_TEST);
        glUseProgram(program_);
        const glm::mat4 projection =
            glm::perspective(glm::radians(60.0F), 16.0F / 9, 1.0F, 2000.0F);
        const glm::mat4 view = glm::lookAt(glm::vec3(0, 0, 100), glm::vec3(0), glm::vec3(0, 1, 0));
        glUniformMatrix4fv(projection_, 1, GL_FALSE, glm::value_ptr(projection));
        glUniformMatrix4fv(view_, 1, GL_FALSE, glm::value_ptr(view));
        GLuint bound = 0;
        for (const CrowdObject& object : objects_) {
            const auto [vertexArray, count] = meshes_[object.draw];
            if (vertexArray != bound) glBindVertexArray(bound = vertexArray);
            const glm::mat4 model = modelMatrix(object, time);
            glUniformMatrix4fv(model_, 1, GL_FALSE, glm::value_ptr(model));
            glUniform4fv(tint_, 1, glm::value_ptr(object.tint));
            glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, nullptr);
        }
        glFinish();
    }

    std::vector<Rgba> pixels() const {
        std::vector<Rgba> pixels(std::size_t{kCrowdPicture.width} * kCrowdPicture.height);
        for (int y = 0; y < kCrowdPicture.height; ++y) {
            glReadPixels(0, kCrowdPicture.height - 1 - y, kCrowdPicture.width, 1, GL_RGBA,
                         GL_UNSIGNED_BYTE,
                         &pixels[static_cast<std::size_t>(y) * kCrowdPicture.width]);
        }
        return pixels;
    }

private:
    void makeFramebuffer() {
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        for (const auto& [format, attachment] :
             {std::pair<GLenum, GLenum>{GL_RGB8, GL_COLOR_ATTACHMENT0},
              {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
            GLuint storage = 0;
            glGenRenderbuffers(1, &storage);
            glBindRenderbuffer(GL_RENDERBUFFER, storage);
            glRenderbufferStorage(GL_RENDERBUFFER, format, kCrowdPicture.width,
                                  kCrowdPicture.height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
        }
    }

    void makeProgram(const Program& source) {
        program_ = glCreateProgram();
        for (const auto& [stage, text] :
             {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, source.vertex.c_str()},
              {GL_FRAGMENT_SHADER, source.fragment.c_str()}}) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, &text, nullptr);
            glCompileShader(shader);
            glAttachShader(program_, shader);
        }
        glLinkProgram(program_);
        projection_ = glGetUniformLocation(program_, "projection");
        view_ = glGetUniformLocation(program_, "view");
        model_ = glGetUniformLocation(program_, "model");
        tint_ = glGetUniformLocation(program_, "tint");
    }

    void makeMesh(const Scene& scene, const Draw& draw) {
        const Mesh& mesh = *findByName(scene.meshes, draw.mesh);
        const auto upload = [&](GLenum target, const std::string& name) {
            const Bytes& bytes = findByName(scene.buffers, name)->bytes();
            GLuint buffer = 0;
            glGenBuffers(1, &buffer);
            glBindBuffer(target, buffer);
            glBufferData(target, std::ssize(*bytes), bytes->data(), GL_STATIC_DRAW);
        };
        GLuint vertexArray = 0;
        glGenVertexArrays(1, &vertexArray);
        glBindVertexArray(vertexArray);
        upload(GL_ARRAY_BUFFER, mesh.attributes[0].buffer);
        upload(GL_ELEMENT_ARRAY_BUFFER, mesh.indexBuffer);
        for (const Attribute& attribute : mesh.attributes) {
            const Layout& layout = attribute.layout;
            const GLint location = glGetAttribLocation(program_, attribute.name.c_str());
            if (location < 0) continue;
            glVertexAttribPointer(location, static_cast<GLint>(layout.size), GL_FLOAT, GL_FALSE,
                                  static_cast<GLsizei>(layout.stride),
                                  reinterpret_cast<const void*>(layout.offset));
            glEnableVertexAttribArray(location);
        }
        meshes_.emplace_back(vertexArray, static_cast<GLsizei>(draw.range.count));
    }

    glm::vec4 background_;
    GLuint framebuffer_ = 0, program_ = 0;
    GLint projection_ = -1, view_ = -1, model_ = -1, tint_ = -1;
    std::vector<std::pair<GLuint, GLsizei>> meshes_;
    std::vector<CrowdObject> objects_;
};

void crowd(benchmark::State& state) {
    const HeadlessContext context;
    const std::unique_ptr<Display> display = gl::openDisplay(&HeadlessContext::load);
    const std::unique_ptr<Canvas> canvas = display->createCanvas();
    Scene scene = crowdScene(state.range(0));
    const ClassicLoop classic(scene);

    double time = 1;
    const auto ours = [&](Strategy strategy) {
        return [&, strategy] {
            scene.strategy = strategy;
            canvas->paint(
                std::make_shared<const Frame>(record(scene, {kCrowdPicture, time}, *display)));
            glFinish();
        };
    };
    std::vector<Contender> contenders{{"baseline", [&] { classic.draw(time += 0.37); }}};
    for (const auto& [name, strategy] : comparedStrategies()) {
        if (strategy.sortByState) contenders.push_back({std::string(name), ours(strategy)});
    }
    race(state, contenders);

    classic.draw(time);
    const Image expected{kCrowdPicture, classic.pixels()};
    state.counters["pixels_unlike"] = static_cast<double>(
        countDifferences(expected, display->render(scene, {kCrowdPicture, time}), 1));
    state.SetLabel(display->rendererName());
}

BENCHMARK(crowd)->Arg(200)->Arg(2000)->Iterations(101)->Unit(benchmark::kMillisecond);
BENCHMARK(crowd)->Arg(20'000)->Arg(100'000)->Iterations(9)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace glassbox
