#include "codegen/export/crowd.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "calls/settings.h"
#include "codegen/export/call_writer.h"
#include "frame/record.h"

namespace glassbox::exporter {
namespace {

constexpr std::string_view kCppInstance =
    R"(// What the vertex shader reads for each instance: 80 bytes.
struct Instance {
    glm::mat4 model;
    glm::vec4 tint;
};

// Whether one draw call can draw both.
bool alike(const Object& a, const Object& b) {
    return a.shape == b.shape && a.program == b.program && a.transparent == b.transparent;
}
)";

constexpr std::string_view kWebInstance = R"(// Whether one draw call can draw both.
function alike(a, b) {
    return a.shape === b.shape && a.program === b.program && a.transparent === b.transparent;
}
)";

constexpr std::string_view kCppGather = R"(instances.push_back({model, object.tint});
if (i + 1 < objects.size() && alike(object, objects[i + 1])) continue;
const Instance* instanceData = instances.data();
const GLsizei instanceCount = GLsizei(instances.size());
)";

constexpr std::string_view kWebGather =
    R"(instances.push(...model.toFloat32Array(), ...Object.values(object.tint));
if (i + 1 < objects.length && alike(object, objects[i + 1])) continue;
const instanceData = new Float32Array(instances);
const instanceCount = instances.length / 20;  // Sixteen numbers of model, four of tint.
)";

/// The calls for the objects that share a draw and a program.
struct Kind {
    std::optional<ItemId> example;
    SourceText material, geometry;
    std::optional<RasterState> opaque, transparent;
};

class CrowdWriter {
public:
    /// `sample` has objects of every kind, and `frame` all their calls.
    CrowdWriter(Parts& parts, const Scene& sample, const Frame& frame)
        : parts_(parts),
          sample_(sample),
          frame_(frame),
          calls_(parts, sample, frame),
          programs_(std::max<std::size_t>(sample.crowd->programs.size(), 1)),
          kinds_(sample.draws.size() * programs_) {}

    void write(const Scene& scene) {
        calls_.writeSetup();
        const RasterState initial = calls_.state().raster;
        for (const Command& command : frame_.perFrame) collect(command);

        const auto drawn =
            std::ranges::find_if(kinds_, [](const Kind& kind) { return kind.opaque.has_value(); });
        RasterState usual = drawn == kinds_.end() ? initial : *drawn->opaque;
        for (const Setting& setting : allSettings()) {
            if (setting.holdsBackClear) setting.write(usual, setting.read(initial));
        }
        SourceText once;
        calls_.writeChange(initial, usual, once);
        parts_.setup.blank();
        if (!once.empty())
            parts_.setup.comment("State: these settings hold until they are changed.");
        parts_.setup.append(once);
        writeObjectList(parts_, scene, sample_);
        parts_.data.blank();
        if (instanced()) parts_.data.lines(parts_.spell(kCppInstance, kWebInstance));
        writeLoop(usual);
    }

private:
    bool instanced() const { return !upload_.empty(); }

    void collect(const Command& command) {
        if (command.origin.part == Origin::Part::Instancing) {
            uploadIsWritten_ ? calls_.skip(command) : calls_.write(command, upload_);
            uploadIsWritten_ |= command.call.is(GlFunction::BufferData);
            return;
        }
        if (settingOf(command.call) && !command.forgotten) return calls_.skip(command);
        if (command.origin.part != Origin::Part::Draw) return calls_.write(command, parts_.frame);

        const CrowdObject object = crowdObject(sample_, command.origin.detail);
        Kind& kind = kinds_[object.draw * programs_ + object.program];
        const bool draws = isDraw(command.call.function);
        if (draws) (object.transparent ? kind.transparent : kind.opaque) = calls_.state().raster;
        if (!kind.example) kind.example = command.origin.detail;
        if (kind.example != command.origin.detail) return calls_.skip(command);
        parts_.frame.blank();  // Before any matrix that all objects share.
        const bool ofGeometry = draws || command.call.is(GlFunction::BindVertexArray);
        calls_.write(command, ofGeometry ? kind.geometry : kind.material);
    }

    void writeLoop(const RasterState& usual) {
        SourceText& out = parts_.frame;
        out.blank();
        openLoop();
        out.lines(parts_.spell(
            "glm::mat4 model = glm::translate(glm::mat4(1.0f), object.position);\n"
            "model = glm::rotate(model, time * object.speed.x, glm::vec3(1.0f, 0.0f, 0.0f));\n"
            "model = glm::rotate(model, time * object.speed.y, glm::vec3(0.0f, 1.0f, 0.0f));",
            "const model = new DOMMatrix().translateSelf(...object.position);\n"
            "model.rotateAxisAngleSelf(1, 0, 0, time * object.speed.x * 180 / Math.PI);\n"
            "model.rotateAxisAngleSelf(0, 1, 0, time * object.speed.y * 180 / Math.PI);"));
        if (instanced()) {
            out.lines(parts_.spell(kCppGather, kWebGather));
            out.blank();
            out.append(upload_);
        }
        writeForEachKind([](const Kind& kind) { return kind.material; });
        writeForEachKind([&](const Kind& kind) { return stateChange(kind, usual, true); });
        writeForEachKind([](const Kind& kind) { return kind.geometry; });
        writeForEachKind([&](const Kind& kind) { return stateChange(kind, usual, false); });
        if (instanced()) out.line(parts_.spell("instances.clear();", "instances.length = 0;"));
        out.close();
    }

    void openLoop() {
        SourceText& out = parts_.frame;
        if (!instanced()) {
            return out.open(parts_.spell("for (const Object& object : objects)",
                                         "for (const object of objects)"));
        }
        out.comment("Gather each run of objects that are alike, and draw it with one call.");
        out.line(parts_.spell("std::vector<Instance> instances;", "const instances = [];"));
        out.open(parts_.spell("for (std::size_t i = 0; i < objects.size(); ++i)",
                              "for (let i = 0; i < objects.length; ++i)"));
        out.line(parts_.spell("const Object& object = objects[i];", "const object = objects[i];"));
    }

    /// From the usual state to an object's own, or back.
    SourceText stateChange(const Kind& kind, const RasterState& usual, bool entering) const {
        const RasterState opaque = kind.opaque.value_or(usual);
        SourceText out;
        if (entering) calls_.writeChange(usual, opaque, out);
        if (kind.transparent && *kind.transparent != opaque) {
            out.open("if (object.transparent)");
            calls_.writeChange(entering ? opaque : *kind.transparent,
                               entering ? *kind.transparent : opaque, out);
            out.close();
        }
        if (!entering) calls_.writeChange(opaque, usual, out);
        return out;
    }

    /// Branches only on what the text depends on.
    void writeForEachKind(const auto& textOf) {
        std::vector<SourceText> texts(kinds_.size());
        std::ranges::transform(kinds_, texts.begin(), textOf);
        bool byShape = false, byProgram = false;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            byShape |= texts[i] != texts[i % programs_];
            byProgram |= texts[i] != texts[i - i % programs_];
        }
        SourceText& out = parts_.frame;
        out.blank();
        if (!byShape && !byProgram) return out.append(texts[0]);
        out.open(fmt::format("switch ({})",
                             !byProgram ? "object.shape"
                             : !byShape
                                 ? "object.program"
                                 : fmt::format("object.shape * {} + object.program", programs_)));
        const std::size_t step = byProgram ? 1 : programs_,
                          end = byShape ? texts.size() : programs_;
        // Cases with the same calls share them, where the first of them stands.
        std::map<std::string, std::vector<std::size_t>> casesOf;
        for (std::size_t i = 0; i < end; i += step) casesOf[texts[i].str()].push_back(i / step);
        for (std::size_t i = 0; i < end; i += step) {
            const std::vector<std::size_t>& cases = casesOf[texts[i].str()];
            if (cases.front() != i / step) continue;
            out.open(fmt::format("case {}:", fmt::join(cases, ": case ")));
            out.append(texts[i]);
            out.line("break;");
            out.close();
        }
        out.close();
    }

    Parts& parts_;
    const Scene& sample_;
    const Frame& frame_;
    CallWriter calls_;
    std::size_t programs_;
    std::vector<Kind> kinds_;  // By draw, then program.
    SourceText upload_;        // Of a run's instances; the same for every run.
    bool uploadIsWritten_ = false;
};

/// The switches that Glassbox does not hold back. The reader is told of those that the program
/// lacks.
Strategy exportedStrategy(Parts& parts, Scene scene, Gpu& gpu) {
    scene.crowd->count = 1;
    for (const Withheld& withheld : record(scene, {.size = parts.size}, gpu).withheld) {
        writeField(scene, withheld.field, false);
        parts.notes.push_back(
            fmt::format("The scene asks for {}, which is held back here as in Glassbox. {}",
                        withheld.field, withheld.reason));
    }
    if (scene.strategy.skipHidden) {
        parts.notes.emplace_back(
            "The scene skips objects that cannot be seen. This program draws them all, for the "
            "same picture.");
    }
    if (scene.strategy.skipRepeats) {
        parts.notes.emplace_back(
            "The scene skips repeated binds. This program binds before every draw call, for the "
            "same picture.");
    }
    return scene.strategy;
}

}  // namespace

void writeCrowd(Parts& parts, Scene scene, Gpu& gpu) {
    scene.strategy = exportedStrategy(parts, scene, gpu);
    // Enough objects that every kind turns up, however few the scene has: the reader may add more.
    constexpr std::int64_t kObjectsPerKind = 64;
    Scene sample = scene;
    const std::int64_t kinds =
        std::ssize(scene.draws) * std::max<std::int64_t>(std::ssize(scene.crowd->programs), 1);
    sample.crowd->count = std::min(kinds * kObjectsPerKind, kMaxObjects);
    sample.crowd->transparent = scene.crowd->transparent > 0 ? 0.5 : 0;
    // Instancing some crowds is sound only together with the depth sort.
    sample.strategy = {.sortTransparent = scene.strategy.instance && scene.strategy.sortTransparent,
                       .instance = scene.strategy.instance};
    // The loop treats all objects of a kind alike.
    if (std::erase_if(sample.forgotten, [](const std::string& key) {
            return key.find(" #object ") != std::string::npos;
        }) > 0)
        parts.warn(parts.frame,
                   "The scene switches off calls of single objects. This program makes them.");
    const Frame frame =
        record(sample, {.size = parts.size, .profile = profileOf(parts.language)}, gpu);
    parts.window = windowNeedsOf(frame);
    parts.needs.insert({Need::Crowd, Need::Matrices, Need::Time});
    CrowdWriter(parts, sample, frame).write(scene);
}

}  // namespace glassbox::exporter
