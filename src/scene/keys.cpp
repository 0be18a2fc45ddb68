#include "scene/keys.h"

#include <algorithm>

#include <fmt/format.h>

#include "calls/limits.h"
#include "scene/field_values.h"
#include "scene/pixel_rows.h"

namespace glassbox {
namespace {

using enum Presence;

template <class Part, class Member>
Part ownerOf(Member Part::*);

using ChoiceList = std::vector<std::string> (*)();

template <class T>
constexpr ChoiceList kChoices = nullptr;
template <NamedEnum Enum>
constexpr ChoiceList kChoices<Enum> = &allNames<Enum>;
template <NamedEnum Enum>
constexpr ChoiceList kChoices<std::optional<Enum>> = &allNames<Enum>;

/// The key for a member, or for a member of a member.
template <auto First, auto... Rest>
constexpr auto member(std::string_view name, Presence presence = Optional,
                      Refers refers = Refers::Nothing) {
    using Part = decltype(ownerOf(First));
    using Member = std::remove_cvref_t<decltype(((std::declval<Part&>().*First).*....*Rest))>;
    return Key<Part>{
        name,
        presence,
        refers,
        [](const Part& part) { return toFieldValue(((part.*First).*....*Rest)); },
        [](Part& part, const FieldValue& to) { assignValue(((part.*First).*....*Rest), to); },
        kChoices<Member>};
}

/// The same key with a write of its own.
template <class Part>
constexpr Key<Part> writtenBy(Key<Part> key, decltype(key.write) write) {
    key.write = write;
    return key;
}

void requireTypePerColumn(std::size_t types, std::size_t columns) {
    if (types == 0 || (types > 1 && columns > 0 && types != columns)) {
        throw FieldError(
            fmt::format("There are {} types for {} columns. Give one type, or one for each column.",
                        types, columns));
    }
}

void writeColumns(Buffer& buffer, const FieldValue& value) {
    auto columns = valueAs<std::vector<std::string>>(value);
    requireTypePerColumn(buffer.types().size(), columns.size());
    buffer.columns = std::move(columns);
}

FieldValue readTypes(const Buffer& buffer) {
    if (buffer.types().size() == 1) return toFieldValue(buffer.types()[0]);
    std::vector<std::string> names;
    for (const Scalar type : buffer.types()) names.emplace_back(nameOf(type));
    return names;
}

void repack(Buffer& buffer, const std::vector<Scalar>& types, const std::vector<double>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) requireFit(types[i % types.size()], values[i]);
    buffer = Buffer(buffer.name, buffer.columns, types, values);
}

void writeTypes(Buffer& buffer, const FieldValue& value) {
    const auto types = valueAs<std::vector<Scalar>>(value);
    requireTypePerColumn(types.size(), buffer.columns.size());
    repack(buffer, types, buffer.values());
}

template <std::string Program::* Stage>
void writeSource(Program& program, const FieldValue& value) {
    auto source = valueAs<std::string>(value);
    if (source.size() > kMaxShaderBytes) {
        throw FieldError(fmt::format("This shader has {} bytes. The limit is {} KiB.",
                                     source.size(), kMaxShaderBytes >> 10U));
    }
    program.*Stage = std::move(source);
}

void writeCrowdCount(Crowd& crowd, const FieldValue& value) {
    const auto count = valueAs<std::int64_t>(value);
    if (count > kMaxObjects) {
        throw FieldError(fmt::format("{} objects are beyond the limit of {}.", count, kMaxObjects));
    }
    crowd.count = count;
}

void writeOrthoBox(Ortho& ortho, const FieldValue& value) {
    const std::vector<double> box = numbersOf(value, 4);
    ortho = {box[0], box[1], box[2], box[3], ortho.zNear, ortho.zFar};
}

void writeScale(Scale& scale, const FieldValue& value) {
    const auto factors = valueAs<std::vector<double>>(value);
    scale.by = factors.size() == 1 ? glm::dvec3(factors[0]) : valueAs<glm::dvec3>(value);
}

constexpr Key<Buffer> kBufferKeys[] = {
    writtenBy(member<&Buffer::columns>("columns"), writeColumns),
    {"type", Written, Refers::Nothing, readTypes, writeTypes, allNames<Scalar>},
    {"data", Required, Refers::Nothing,
     [](const Buffer& buffer) -> FieldValue { return buffer.values(); },
     [](Buffer& buffer, const FieldValue& value) {
         repack(buffer, buffer.types(), valueAs<std::vector<double>>(value));
     }}};

constexpr Key<Mesh> kMeshKeys[] = {
    member<&Mesh::indexBuffer>("index_buffer", Optional, Refers::BufferOrNone)};

constexpr Key<Attribute> kAttributeKeys[] = {
    member<&Attribute::name>("name"),
    member<&Attribute::location>("location"),
    member<&Attribute::buffer>("buffer", Required, Refers::Buffer),
    member<&Attribute::layout, &Layout::size>("size", Required),
    member<&Attribute::layout, &Layout::type>("type", Written),
    member<&Attribute::layout, &Layout::normalized>("normalized"),
    member<&Attribute::layout, &Layout::integer>("integer"),
    member<&Attribute::layout, &Layout::stride>("stride", Written),
    member<&Attribute::layout, &Layout::offset>("offset", Written),
    member<&Attribute::enabled>("enabled"),
    member<&Attribute::divisor>("divisor"),
    member<&Attribute::value>("value")};

constexpr Key<Program> kProgramKeys[] = {
    writtenBy(member<&Program::vertex>("vertex", Required), writeSource<&Program::vertex>),
    writtenBy(member<&Program::fragment>("fragment", Required), writeSource<&Program::fragment>)};

constexpr Key<Texture> kTextureKeys[] = {
    member<&Texture::filter>("filter", Written),
    member<&Texture::minFilter>("min_filter"),
    member<&Texture::wrap>("wrap", Written),
    member<&Texture::wrapT>("wrap_t"),
    {"pixels", Required, Refers::Nothing, readPixelRows, writePixelRows}};

constexpr Key<Draw> kDrawKeys[] = {member<&Draw::program>("program", Required, Refers::Program),
                                   member<&Draw::mesh>("mesh", Required, Refers::Mesh),
                                   member<&Draw::range, &DrawRange::mode>("mode", Required),
                                   member<&Draw::range, &DrawRange::first>("first"),
                                   member<&Draw::range, &DrawRange::count>("count", Required),
                                   member<&Draw::range, &DrawRange::indexType>("index_type"),
                                   member<&Draw::range, &DrawRange::indexOffset>("index_offset"),
                                   member<&Draw::range, &DrawRange::instances>("instances"),
                                   member<&Draw::range, &DrawRange::baseVertex>("base_vertex"),
                                   member<&Draw::hidden>("hidden")};

constexpr Key<SceneState> kStateKeys[] = {
    member<&SceneState::clearColor>("clear_color"), member<&SceneState::clearDepth>("clear_depth"),
    member<&SceneState::viewport>("viewport"), member<&SceneState::aspect>("aspect")};

constexpr Key<Crowd> kCrowdKeys[] = {
    writtenBy(member<&Crowd::count>("count", Written), writeCrowdCount),
    member<&Crowd::seed>("seed"), member<&Crowd::programs>("programs", Optional, Refers::Program),
    member<&Crowd::transparent>("transparent")};

constexpr Key<Strategy> kStrategyKeys[] = {
    member<&Strategy::skipRepeats>("skip_repeats"), member<&Strategy::sortByState>("sort_by_state"),
    member<&Strategy::sortTransparent>("sort_transparent"), member<&Strategy::instance>("instance"),
    member<&Strategy::skipHidden>("skip_hidden")};

constexpr Key<Scene> kSceneKeys[] = {member<&Scene::forgotten>("forgotten")};

constexpr Key<Translate> kTranslateKeys[] = {member<&Translate::by>("translate", Required)};

constexpr Key<Rotate> kRotateKeys[] = {member<&Rotate::degrees>("rotate", Required),
                                       member<&Rotate::axis>("axis", Written),
                                       member<&Rotate::speed>("speed")};

constexpr Key<Scale> kScaleKeys[] = {writtenBy(member<&Scale::by>("scale", Required), writeScale)};

constexpr Key<LookAt> kLookAtKeys[] = {member<&LookAt::target>("look_at", Required),
                                       member<&LookAt::eye>("eye", Required),
                                       member<&LookAt::up>("up", Written)};

constexpr Key<Ortho> kOrthoKeys[] = {{"ortho", Required, Refers::Nothing,
                                      [](const Ortho& box) -> FieldValue {
                                          return Numbers{box.left, box.right, box.bottom, box.top};
                                      },
                                      writeOrthoBox},
                                     member<&Ortho::zNear>("near", Written),
                                     member<&Ortho::zFar>("far", Written)};

constexpr Key<Perspective> kPerspectiveKeys[] = {
    member<&Perspective::degrees>("perspective", Required), member<&Perspective::aspect>("aspect"),
    member<&Perspective::zNear>("near", Written), member<&Perspective::zFar>("far", Written)};

template <class Part>
std::vector<std::string> namesIn(const std::vector<Part>& parts) {
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const Part& part : parts) names.push_back(part.name);
    return names;
}

}  // namespace

std::span<const Key<Buffer>> keysOf(const Buffer&) { return kBufferKeys; }
std::span<const Key<Mesh>> keysOf(const Mesh&) { return kMeshKeys; }
std::span<const Key<Attribute>> keysOf(const Attribute&) { return kAttributeKeys; }
std::span<const Key<Program>> keysOf(const Program&) { return kProgramKeys; }
std::span<const Key<Texture>> keysOf(const Texture&) { return kTextureKeys; }
std::span<const Key<Draw>> keysOf(const Draw&) { return kDrawKeys; }
std::span<const Key<SceneState>> keysOf(const SceneState&) { return kStateKeys; }
std::span<const Key<Crowd>> keysOf(const Crowd&) { return kCrowdKeys; }
std::span<const Key<Strategy>> keysOf(const Strategy&) { return kStrategyKeys; }
std::span<const Key<Scene>> keysOf(const Scene&) { return kSceneKeys; }
std::span<const Key<Translate>> keysOf(const Translate&) { return kTranslateKeys; }
std::span<const Key<Rotate>> keysOf(const Rotate&) { return kRotateKeys; }
std::span<const Key<Scale>> keysOf(const Scale&) { return kScaleKeys; }
std::span<const Key<LookAt>> keysOf(const LookAt&) { return kLookAtKeys; }
std::span<const Key<Ortho>> keysOf(const Ortho&) { return kOrthoKeys; }
std::span<const Key<Perspective>> keysOf(const Perspective&) { return kPerspectiveKeys; }

UniformValue uniformFrom(const FieldValue& value) {
    if (const bool* on = std::get_if<bool>(&value)) return Numbers{*on ? 1.0 : 0.0};
    const std::string* text = std::get_if<std::string>(&value);
    if (!text) return valueAs<Numbers>(value);
    if (*text == kClockValue) return Clock{};
    throw FieldError("A uniform is a number, a list of numbers or of transforms, or \"time\".");
}

void requireFit(Scalar type, double value) {
    if (fits(type, value)) return;
    const Range range = rangeOf(type);
    throw FieldError(fmt::format("{} does not fit {}, which holds {} from {:.16g} to {:.16g}.",
                                 value, nameOf(type), isInteger(type) ? "whole numbers" : "numbers",
                                 range.lowest, range.highest));
}

std::vector<std::string> partNames(const Scene& scene, Refers kind) {
    switch (kind) {
        case Refers::Buffer:
        case Refers::BufferOrNone: return namesIn(scene.buffers);
        case Refers::Mesh: return namesIn(scene.meshes);
        case Refers::Program: return namesIn(scene.programs);
        case Refers::Texture: return namesIn(scene.textures);
        case Refers::Nothing: break;
    }
    return {};
}

void requireParts(Refers kind, const FieldValue& value, std::span<const std::string> sortedNames) {
    if (kind == Refers::Nothing) return;
    constexpr std::string_view kNouns[] = {"", "buffer", "buffer", "mesh", "program", "texture"};
    for (const std::string& name : valueAs<std::vector<std::string>>(value)) {
        if (name.empty() && kind == Refers::BufferOrNone) continue;
        if (std::ranges::binary_search(sortedNames, name)) continue;
        throw FieldError(fmt::format("There is no {} named \"{:.60}\". {}",
                                     kNouns[static_cast<std::size_t>(kind)], name,
                                     suggestName(name, sortedNames)));
    }
}

}  // namespace glassbox
