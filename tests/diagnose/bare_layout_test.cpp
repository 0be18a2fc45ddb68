// Without columns, a wrong pointer and a wrong count must still be told apart.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "calls/fetch.h"
#include "examined.h"

namespace glassbox {
namespace {

/// Each right scene of one draw, without its columns.
std::vector<std::pair<std::string, Scene>> bareScenes() {
    std::vector<std::pair<std::string, Scene>> scenes;
    for (const char* folder : {"right", "tutorials", "scenes"}) {
        for (const std::filesystem::path& file : scenesIn(folder)) {
            Scene scene = spellingsOf(readScene(file))[1];
            if (scene.draws.size() == 1 && !scene.meshes[0].attributes.empty())
                scenes.emplace_back(file.stem().string(), std::move(scene));
        }
    }
    return scenes;
}

/// The first error or warning's id and field, or nothing.
std::string blameOf(const Scene& scene) {
    const std::vector<Finding> findings = findingsOf(scene, Effort::Quick);
    if (findings.empty() || findings[0].severity == Severity::Note) return {};
    return findings[0].id + " " + findings[0].field;
}

std::set<std::int64_t> wrongValues(std::string_view key, const Layout& layout) {
    const auto unit = static_cast<std::int64_t>(sizeOf(layout.type));
    const std::int64_t stride = effectiveStride(layout), offset = layout.offset;
    if (key == "size") return {1, 2, 3, 4};
    if (key == "offset")
        return {0, offset / unit, offset + unit, std::max<std::int64_t>(offset - unit, 0),
                offset + stride};
    return {0, stride / unit, stride + unit, stride - unit, stride * 2};
}

TEST(BareLayouts, AWrongPointerIsBlamed) {
    int wrong = 0, blamed = 0;
    std::string others;
    for (const auto& [name, right] : bareScenes()) {
        // Where part of the data is left out on purpose, its length says nothing of its layout.
        if (name == "half-disc") continue;
        const Image before = pictureOf(right);
        for (std::size_t i = 0; i < right.meshes[0].attributes.size(); ++i) {
            for (const char* key : {"size", "stride", "offset"}) {
                const Field field = attributeField(right.meshes[0].name, i, key);
                for (const std::int64_t value :
                     wrongValues(key, right.meshes[0].attributes[i].layout)) {
                    Scene scene = right;
                    writeField(scene, field, value);
                    if (scene == right || countDifferences(before, pictureOf(scene), 8) <= 8)
                        continue;
                    const std::string blame = blameOf(scene);
                    SCOPED_TRACE(testing::Message()
                                 << name << " " << field << " = " << value << ": " << blame);
                    EXPECT_FALSE(
                        blame.starts_with("count-") || blame.starts_with("buffer-too-short") ||
                        blame.starts_with("index-") || blame.starts_with("data-incomplete"));
                    ++wrong;
                    blamed += blame.ends_with(field);
                    if (!blame.ends_with(field))
                        others += fmt::format("{} {} = {}: {}\n", name, field, value, blame);
                }
            }
        }
    }
    std::cout << blamed << " of " << wrong << " wrong pointers are blamed on their own field\n";
    // The rest are layouts that someone could mean, and get a finding about the shape instead.
    EXPECT_GT(blamed, wrong * 98 / 100) << others;
}

TEST(BareLayouts, AWrongCountIsNotBlamedOnAPointer) {
    for (const auto& [name, right] : bareScenes()) {
        // Its one vec4 holds two pairs, so twice the count is just what size 2 would need.
        if (name == "textured") continue;
        const std::int64_t count = right.draws[0].range.count;
        for (const std::int64_t value : {count - 1, count + 1, count - 3, count + 3, count / 2,
                                         count / 3, count * 2, count * 3}) {
            Scene scene = right;
            scene.draws[0].range.count = value;
            const std::string blame = blameOf(scene);
            EXPECT_EQ(blame.find(".attribute."), std::string::npos)
                << name << " " << value << ": " << blame;
        }
    }
}

}  // namespace
}  // namespace glassbox
