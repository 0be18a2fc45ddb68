#include <algorithm>
#include <cmath>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/arguments.h"
#include "app/commands.h"
#include "calls/fetch.h"
#include "course/catalog.h"
#include "diagnose/diagnose.h"
#include "format/files.h"
#include "format/scene_file.h"
#include "frame/display.h"

namespace glassbox {
namespace {

using ExplainJson = nlohmann::ordered_json;

/// What one vertex's shader received, by the name of the input. Empty where it has no data.
using InputValues = std::vector<std::pair<std::string, std::vector<double>>>;

InputValues inputsOf(const DrawInput& input, std::uint32_t vertex) {
    InputValues values;
    for (const Variable& variable : input.program->inputs) values.push_back({variable.name, {}});
    for (const InputSlot& slot : inputSlots(*input.program)) {
        const auto value = fetchAs(input.pointers[slot.location], vertex, slot.base);
        for (int i = 0; value && i < input.program->inputs[slot.input].type.rows; ++i) {
            values[slot.input].second.push_back((*value)[i]);
        }
    }
    return values;
}

/// The vertices that the draw asks for, with or without data, ascending.
std::vector<std::uint32_t> verticesAskedFor(const DrawAnalysis& draw) {
    std::vector<std::uint32_t> numbers;
    for (const Element& element : draw.assembly.elements) {
        if (element.kind <= Element::Kind::MissingVertex) numbers.push_back(element.vertex);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

std::vector<double> componentsOf(const glm::vec4& v) { return {v.x, v.y, v.z, v.w}; }

/// A float as the shortest decimal that gives it back: 0.1, not 0.10000000149.
std::string shortest(double value) {
    const auto single = static_cast<float>(value);
    return single == value && std::abs(value) < 1e7 ? fmt::format("{}", single + 0.0F)
                                                    : fmt::format("{}", value);
}

/// A driver's log may cut a character in two.
std::string jsonText(const ExplainJson& value) {
    return value.dump(-1, ' ', false, ExplainJson::error_handler_t::replace);
}

void appendNumbersJson(const std::vector<double>& values, std::string& text) {
    for (const double& value : values) {
        text += &value == values.data() ? '[' : ',';
        text += std::isfinite(value) ? shortest(value) : "null";
    }
    text += values.empty() ? "null" : "]";
}

std::string numbersText(const std::vector<double>& values) {
    std::string text;
    for (const double value : values) text += (text.empty() ? "(" : ", ") + shortest(value);
    return text.empty() ? "no data" : text + ")";
}

ExplainJson findingsJson(const std::vector<Finding>& findings) {
    ExplainJson list = ExplainJson::array();
    for (const Finding& finding : findings) {
        list.push_back({{"id", finding.id},
                        {"severity", nameOf(finding.severity)},
                        {"field", finding.field},
                        {"line", finding.line > 0 ? ExplainJson(finding.line) : nullptr},
                        {"message", finding.message},
                        {"fix", finding.fix ? ExplainJson(finding.fix->label) : nullptr},
                        {"consequences", findingsJson(finding.consequences)}});
    }
    return list;
}

/// Written as text, since a tree of a million numbers takes ten times as long.
std::string drawJson(const DrawAnalysis& draw) {
    std::string text = fmt::format(R"({{"draw":{},"vertices":[)", draw.drawIndex);
    const auto startItem = [&]() -> std::string& {
        return text.ends_with('[') || text.ends_with('{') ? text : text += ',';
    };
    for (const std::uint32_t vertex : verticesAskedFor(draw)) {
        startItem() += fmt::format(R"({{"index":{},"inputs":{{)", vertex);
        // GLSL's names need no escapes.
        for (const auto& [name, values] : inputsOf(draw.input, vertex))
            appendNumbersJson(values, startItem().append("\"").append(name).append("\":"));
        const glm::vec4* clip = draw.clipOf(vertex);
        appendNumbersJson(clip ? componentsOf(*clip) : std::vector<double>(),
                          text += R"(},"clip":)");
        text += '}';
    }
    text += R"(],"primitives":[)";
    for (const Primitive& primitive : draw.primitives) {
        startItem() += R"({"vertices":[)";
        for (int i = 0; i < draw.corners(); ++i) {
            const bool known =
                draw.assembly.elements[primitive.elements[i]].kind != Element::Kind::MissingIndex;
            startItem() += known ? fmt::to_string(primitive.vertices[i]) : "null";
        }
        text.append(R"(],"verdict":")").append(nameOf(primitive.judgement.verdict)).append("\"}");
    }
    return text += "]}";
}

void printFindings(std::ostream& out, const std::vector<Finding>& findings) {
    if (findings.empty()) out << "Glassbox finds none of the mistakes that it knows.\n";
    for (const Finding& finding : findings) {
        out << fmt::format(
            "{} [{}] {}{}\n  {}\n", nameOf(finding.severity), finding.id, finding.field,
            finding.line > 0 ? fmt::format(", line {}", finding.line) : "", finding.message);
        for (const Finding& consequence : finding.consequences)
            out << "  As a result: " << consequence.message << '\n';
        if (finding.fix) out << "  Fix: " << finding.fix->label << '\n';
    }
}

void printDraw(std::ostream& out, const DrawAnalysis& draw) {
    constexpr std::size_t kMaxRows = 40;
    const auto printRest = [&](std::size_t rows) {
        if (rows > kMaxRows)
            out << fmt::format("  ... and {} more; --json lists them all\n", rows - kMaxRows);
    };
    out << fmt::format("\nDraw {}: {}, count {}, mesh '{}', program '{}'\n", draw.drawIndex,
                       nameOf(draw.draw.range.mode), draw.draw.range.count, draw.draw.mesh,
                       draw.draw.program);
    const std::vector<std::uint32_t> vertices = verticesAskedFor(draw);
    for (std::size_t i = 0; i < std::min(vertices.size(), kMaxRows); ++i) {
        out << fmt::format("  vertex {}:", vertices[i]);
        for (const auto& [name, values] : inputsOf(draw.input, vertices[i]))
            out << ' ' << name << ' ' << numbersText(values);
        const glm::vec4* clip = draw.clipOf(vertices[i]);
        out << " -> " << (clip ? "clip " + numbersText(componentsOf(*clip)) : "undefined") << '\n';
    }
    printRest(vertices.size());
    for (std::size_t i = 0; i < std::min(draw.primitives.size(), kMaxRows); ++i) {
        const Primitive& primitive = draw.primitives[i];
        const Judgement& judgement = primitive.judgement;
        out << fmt::format(
            "  primitive {}: ({}) {}{}{}\n", i,
            fmt::join(std::span(primitive.vertices).first(draw.corners()), ", "),
            nameOf(judgement.verdict),
            judgement.winding ? fmt::format(", {}", nameOf(*judgement.winding)) : "",
            judgement.clipped && judgement.verdict == Verdict::Drawn ? ", partly clipped" : "");
    }
    printRest(draw.primitives.size());
}

class ExplainCommand final : public Subcommand {
public:
    void declare(Options& options) override {
        options.command("explain", "Say what the pipeline did with a scene, and what is wrong");
        options.required("SCENE", scene_, "A scene file or LESSON[:STEP]");
        options.flag("--json", json_, "Print JSON, with every vertex and primitive");
        options.text("--fix", fixed_,
                     "Write the scene with the offered fixes applied to this file");
        options.size("--size", size_, "In pixels (default: 500 high, in the scene's shape)");
        options.number("--time", time_, "The moment of an animation, in seconds (default: 0)");
        options.example("glassbox explain broken.toml");
        options.example("glassbox explain broken.toml --fix mended.toml");
    }

    ExitStatus run(Console& console) override {
        const Scene scene = console.catalog.scene(scene_);
        refuseToOverwriteInputs(console.catalog, scene_, fixed_);
        const View view{.size = size_.value_or(usualSize(scene)), .time = time_.value_or(0)};
        Gpu& gpu = console.gpu();
        const Analysis analysis = gpu.analyse(scene, view, std::nullopt);
        const std::vector<Finding> findings = diagnose(scene, analysis, gpu, view);
        std::optional<Repair> repaired;
        if (!fixed_.empty()) {
            repaired = repair(scene, gpu, view);
            writeScene(toPath(fixed_), repaired->scene);
        }

        if (json_) {
            console.out << R"({"findings":)" << jsonText(findingsJson(findings)) << R"(,"draws":[)";
            for (const DrawAnalysis& draw : analysis.draws)
                console.out << (&draw == analysis.draws.data() ? "" : ",") << drawJson(draw);
            console.out << ']' << (repaired ? R"(,"applied":)" + jsonText(repaired->applied) : "")
                        << "}\n";
        } else {
            printFindings(console.out, findings);
            for (const DrawAnalysis& draw : analysis.draws) printDraw(console.out, draw);
            if (repaired) {
                console.out << fmt::format(
                    "\nWrote {}{}\n", fixed_,
                    repaired->applied.empty() ? " unchanged: no fix is on offer." : ":");
                for (const std::string& label : repaired->applied)
                    console.out << "  " << label << '\n';
            }
        }
        const bool isFine = std::ranges::all_of(
            findings, [](const Finding& f) { return f.severity == Severity::Note; });
        return isFine ? ExitStatus::Fine : ExitStatus::FoundProblems;
    }

private:
    std::string scene_;
    std::string fixed_;
    bool json_ = false;
    std::optional<Size> size_;
    std::optional<double> time_;
};

}  // namespace

std::unique_ptr<Subcommand> makeExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace glassbox
