// Light that is worked out from vectors in different spaces.

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include "diagnose/code_edits.h"
#include "diagnose/pictures.h"
#include "diagnose/rules.h"
#include "diagnose/spaces.h"
#include "glsl/trace.h"

namespace glassbox::rules {
namespace {

using Changes = std::vector<SpaceChange>;

/// Whether two matrices send every direction the same way, whatever they do to its length.
bool turnAlike(const glm::dmat3& a, const glm::dmat3& b) {
    constexpr double kUnnoticed = 0.02;
    const auto size = [](const glm::dmat3& m) {
        return std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]));
    };
    return !(size(a / size(a) - b / size(b)) > kUnnoticed);
}

glm::dmat3 normalMatrixOf(const glm::dmat3& matrix) { return glm::transpose(glm::inverse(matrix)); }

std::string describeSpace(const Quantity& quantity) {
    constexpr const char* kNames[] = {"in object space", "in world space", "", "in eye space",
                                      "in clip space"};
    if (quantity.space() != Space::Unnamed) return kNames[static_cast<int>(quantity.space())];
    return fmt::format("multiplied by '{}'", quantity.changes.back().uniform);
}

/// "view * model".
std::string spelt(const Changes& changes) {
    std::string text;
    for (const SpaceChange& change : changes)
        text = fmt::format("{}{}{}", change.uniform, text.empty() ? "" : " * ", text);
    return text;
}

class Lighting {
public:
    Lighting(const DrawEvidence& draw, const Feed& normal, Report& report)
        : draw_(draw), normal_(*normal.input), report_(report), spaces_(spacesOf(draw)) {}

    void check() {
        constexpr std::size_t kMaxTried = 3;
        for (const Meeting& meeting : spaces_.meetings) {
            const bool inOrder = meeting.a.kind > meeting.b.kind;
            const Quantity& own = inOrder ? meeting.a : meeting.b;
            const Quantity& other = inOrder ? meeting.b : meeting.a;
            if (other.kind == Quantity::Kind::Position) {
                checkAgainstPosition(meeting, own, other);
            } else if (other.space() == Space::Eye) {
                checkAgainstEye(meeting, own, other);
            } else if (own.kind == Quantity::Kind::Normal && other.changes.empty()) {
                checkAgainstGiven(meeting, own, *meeting.value->operands[inOrder ? 1 : 0]);
            }
            if (isReported_ || tried_.size() >= kMaxTried) return;
        }
    }

private:
    /// Those of gl_Position's matrices that lead from object space to `space`.
    Changes changesTo(Space space) const {
        const Changes& all = spaces_.position.changes;
        const bool hasView = std::ranges::count(all, Space::Eye, &SpaceChange::to) > 0;
        // Whatever acts before the view places the model.
        const Space last = space == Space::World && hasView ? Space::Unnamed : space;
        return {all.begin(), std::ranges::find_if(
                                 all, [&](const SpaceChange& change) { return change.to > last; })};
    }

    std::optional<Fix> turnNormal(const Quantity& normal, const Changes& changes) const {
        if (!normal.site || changes.empty()) return std::nullopt;
        std::string matrix = fmt::format("mat3({})", spelt(changes));
        if (stretches(changes)) matrix = fmt::format("transpose(inverse({}))", matrix);
        std::string text =
            fmt::format("{} * {}{}", matrix, normal_.name, normal_.type.rows == 4 ? ".xyz" : "");
        if (normal.site->type.rows == 4) text = fmt::format("vec4({}, 0.0)", text);
        return CodeEdit(draw_.program, glsl::Stage::Vertex)
            .replace(*normal.site, text)
            .fix("Write " + text);
    }

    /// Whether a normal needs the inverse transpose of these matrices.
    static bool stretches(const Changes& changes) {
        return std::ranges::any_of(changes, [](const SpaceChange& change) {
            return !turnAlike(change.turn, normalMatrixOf(change.turn));
        });
    }

    std::optional<Fix> movePosition(const Quantity& position, const Changes& changes) const {
        const Feed* input = draw_.position();
        if (!position.site || changes.empty() || !input || input->input->type.rows < 3)
            return std::nullopt;
        std::string point = input->input->name;
        if (input->input->type.rows == 3) point = fmt::format("vec4({}, 1.0)", point);
        std::string text = fmt::format("{} * {}", spelt(changes), point);
        if (position.site->type.rows == 3) text = fmt::format("vec3({})", text);
        return CodeEdit(draw_.program, glsl::Stage::Vertex)
            .replace(*position.site, text)
            .fix("Write " + text);
    }

    void checkAgainstPosition(const Meeting& meeting, const Quantity& normal,
                              const Quantity& position) {
        const glm::dmat3 turn(position.matrix);
        if (turnAlike(normal.matrix, turn) || turnAlike(normal.matrix, normalMatrixOf(turn)))
            return;
        std::vector<std::optional<Fix>> fixes;
        // Lights are mostly given in world space, so that is the likelier one to meet in.
        if (position.space() != Space::World && normal.space() != Space::Object) {
            if (normal.space() != Space::Eye)
                fixes.push_back(movePosition(position, changesTo(Space::World)));
            if (normal.space() != Space::World)
                fixes.push_back(movePosition(position, changesTo(Space::Eye)));
        }
        if (position.space() != Space::Clip) fixes.push_back(turnNormal(normal, position.changes));
        reportMixed(meeting, normal, "a position", position, std::move(fixes));
    }

    /// For a light that the shader itself takes to eye space.
    void checkAgainstEye(const Meeting& meeting, const Quantity& own, const Quantity& light) {
        if (own.space() > Space::World) return;
        const Changes changes = changesTo(Space::Eye);
        reportMixed(meeting, own, "a vector", light,
                    {own.kind == Quantity::Kind::Normal ? turnNormal(own, changes)
                                                        : movePosition(own, changes)});
    }

    void checkAgainstGiven(const Meeting& meeting, const Quantity& normal,
                           const glsl::Value& light) {
        // Along one of the model's own axes, a shader more often picks a side than lights it.
        const bool isAxis = std::ranges::count(light.numbers, 0.0) >= 2;
        const bool isModelsOwn = std::ranges::any_of(glsl::partsOf(light), [](const auto* part) {
            const std::string name = lowerCase(part->text);
            return name.find("object") != std::string::npos ||
                   name.find("model") != std::string::npos ||
                   name.find("local") != std::string::npos;
        });
        Changes model = changesTo(Space::World);
        // gl_Position may come from one combined matrix.
        if (model.empty() && !spaces_.position.changes.empty()) model = spaces_.idleModel;
        const bool turns = std::ranges::any_of(model, [](const SpaceChange& change) {
            return !turnAlike(change.turn, glm::dmat3(1));
        });
        if (!normal.changes.empty() || isAxis || isModelsOwn || !turns) return;
        reportUnturned(meeting, model, {turnNormal(normal, model)});
    }

    void reportUnturned(const Meeting& meeting, const Changes& changes,
                        std::vector<std::optional<Fix>> fixes) {
        add("normals-unturned", meeting,
            fmt::format("The shape is turned by '{}', but '{}' reaches line {} as it is in the "
                        "buffer. The light therefore turns with the shape.",
                        spelt(changes), normal_.name, meeting.value->source->line),
            std::move(fixes));
    }

    void reportMixed(const Meeting& meeting, const Quantity& own, std::string_view what,
                     const Quantity& other, std::vector<std::optional<Fix>> fixes) {
        const bool isNormal = own.kind == Quantity::Kind::Normal;
        if (isNormal && own.changes.empty())
            return reportUnturned(meeting, other.changes, std::move(fixes));
        const auto described = [&](const Quantity& quantity) {
            return own.space() != other.space()
                       ? describeSpace(quantity)
                       : fmt::format("that went through '{}'", spelt(quantity.changes));
        };
        add("spaces-mixed", meeting,
            fmt::format("Line {} combines {} {} with {} {}. The two are not turned alike, so the "
                        "light falls wrongly.",
                        meeting.value->source->line, isNormal ? "a normal" : "a position",
                        described(own), what, described(other)),
            std::move(fixes));
    }

    /// A slip that the picture does not show is not reported.
    void add(KindId id, const Meeting& meeting, std::string message,
             std::vector<std::optional<Fix>> fixes) {
        std::erase_if(fixes, [](const std::optional<Fix>& fix) { return !fix; });
        if (fixes.empty() || !tried_.insert(fixes[0]->label).second) return;
        if (!looksDifferent(draw_.all, draw_.scene, withFix(draw_.scene, *fixes[0]))) return;
        Suspicion& suspicion =
            report_.add(id, draw_.program.field(meeting.stage), std::move(message))
                .atLine(meeting.value->source->line);
        for (std::optional<Fix>& fix : fixes) suspicion.offer(std::move(fix));
        isReported_ = true;
    }

    const DrawEvidence& draw_;
    const Variable& normal_;
    Report& report_;
    Spaces spaces_;
    Words tried_;  ///< The labels of fixes.
    bool isReported_ = false;
};

}  // namespace

void checkLighting(const DrawEvidence& draw, Report& report) {
    // Each suspicion costs two pictures, and later draws mostly repeat the first ones.
    constexpr std::ptrdiff_t kMaxDraws = 12;
    const auto normal = std::ranges::find(draw.feeds, Role::Normal, &Feed::role);
    if (!draw.all.thorough() || normal == draw.feeds.end() || !normal->attribute ||
        normal->input->type.rows < 3 ||
        &draw.analysis - draw.all.analysis.draws.data() >= kMaxDraws ||
        report.hasProblem(Phase::Calls, Phase::Transform)) {
        return;
    }
    Lighting(draw, *normal, report).check();
}

}  // namespace glassbox::rules
