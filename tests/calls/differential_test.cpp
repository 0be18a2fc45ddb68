// The model against real drivers: docs/testing-the-model.md.

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "calls/deviations.h"
#include "calls/players.h"
#include "format/base64.h"
#include "support/test_gpu.h"

namespace glassbox {
namespace {

using nlohmann::json;
using enum Deviation::Kind;

struct Tally {
    std::size_t cases = 0, calls = 0, errors = 0, answers = 0, pictures = 0, withContent = 0,
                crashes = 0;
    std::map<std::string_view, std::size_t> faults, otherCode, undefined, deviating;
};

/// Pixels of `ours` that the driver's picture does not have within `reach` of their place.
std::size_t countStrangers(const Image& ours, const std::string& theirs, int reach, int levels) {
    const auto [width, height] = ours.size;
    const auto isAt = [&](Rgba pixel, int x, int y) {
        const std::size_t at =
            std::size_t{4} * (std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1));
        for (std::size_t i = 0; i < 3; ++i) {
            if (std::abs(pixel[i] - static_cast<std::uint8_t>(theirs[at + i])) > levels)
                return false;
        }
        return true;
    };
    std::size_t strangers = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            bool found = false;
            for (int dy = -reach; dy <= reach; ++dy) {
                for (int dx = -reach; dx <= reach; ++dx)
                    found |= isAt(ours.at(x, height - 1 - y), x + dx, y + dy);
            }
            strangers += found ? 0 : 1;
        }
    }
    return strangers;
}

class Comparison {
public:
    Comparison(const Case& tried, const Script& script, const json& seen, Tally& tally)
        : calls_(tried.calls), script_(script), seen_(seen), tally_(tally) {}

    void run() {
        ++tally_.cases;
        // Whatever the calls do to a driver, Glassbox must survive them without an error.
        const Image picture = testGpu().replay(calls_);
        EXPECT_EQ(gl::takeDriverError(), 0U);
        compareErrors();
        if (seen_.is_null()) {
            ++tally_.crashes;
            EXPECT_FALSE(pictureIsDefined_)
                << "The driver crashed on calls that the model takes for defined.";
            return;
        }
        if (stateIsDefined_) compareState();
        if (pictureIsDefined_ && !script_.hasPointsInViewport) comparePictures(picture);
    }

private:
    void compareErrors() {
        for (std::size_t i = 0; i < script_.faults.size() && stateIsDefined_; ++i) {
            const Fault fault = script_.faults[i];
            const json& call = script_.forPlayer["calls"][i];
            const Consequence consequence = consequenceOf(fault, calls_.profile);
            if (isUndefined(consequence)) {
                ++tally_.undefined[nameOfFault(fault)];
                pictureIsDefined_ = false;
                stateIsDefined_ = call[0].get<std::string>().starts_with("Draw");
                continue;
            }
            if (seen_.is_null()) {
                if (deviationOf(fault, call[0].get<std::string>(), 1)) pictureIsDefined_ = false;
                continue;
            }
            ++tally_.calls;
            if (fault != Fault::None) ++tally_.errors, ++tally_.faults[nameOfFault(fault)];
            const int error = seen_["errors"][i];
            if (const Deviation* deviation =
                    deviationOf(fault, call[0].get<std::string>(), error)) {
                ++tally_.deviating[nameOfFault(fault)];
                pointersAreReported_ &= deviation->kind != Reported;
                if (deviation->kind == Taken || deviation->kind == MadeAnyway)
                    stateIsDefined_ = pictureIsDefined_ = false;
                // Chromium's are corner cases, which must not hide a fault that it never knows.
                if (error == 0 && deviation->ofWebGl) ++tally_.otherCode[nameOfFault(fault)];
                if (error == 0) continue;
            }
            if (error == static_cast<int>(consequence)) continue;
            // Chromium goes by the pointer that it reports.
            if (fault == Fault::ArrayWithoutBuffer && !pointersAreReported_) {
                stateIsDefined_ = pictureIsDefined_ = false;
                continue;
            }
            if (error != 0 && fault != Fault::None) {
                ++tally_.otherCode[nameOfFault(fault)];
                continue;
            }
            ADD_FAILURE() << fmt::format("call {} {}: model {} {:#x}, driver {:#x}", i, call.dump(),
                                         nameOfFault(fault), static_cast<int>(consequence), error);
            stateIsDefined_ = pictureIsDefined_ = false;
        }
    }

    const Deviation* deviationOf(Fault fault, std::string_view function, int error) const {
        const auto* found = std::ranges::find_if(kDeviations, [&](const Deviation& known) {
            return known.ofWebGl == isWebGl(calls_.profile) && fault != Fault::None &&
                   known.fault.value_or(fault) == fault &&
                   function.find(known.function) != std::string_view::npos &&
                   (known.kind <= Taken) == (error == 0);
        });
        return found == std::end(kDeviations) ? nullptr : found;
    }

    void compareState() {
        for (std::size_t i = 0; i < script_.answers.size(); ++i) {
            if (!pointersAreReported_ && script_.forPlayer["probes"][i][0] == "attribute") continue;
            const std::vector<double>& ours = script_.answers[i];
            const json& theirs = seen_["answers"][i];
            bool same = theirs.size() >= ours.size();
            for (std::size_t c = 0; same && c < ours.size(); ++c) {
                same = theirs[c].is_null()
                           ? !std::isfinite(ours[c])
                           : theirs[c] == ours[c] ||
                                 theirs[c].get<float>() == static_cast<float>(ours[c]);
            }
            ++tally_.answers;
            EXPECT_TRUE(same) << fmt::format("probe {}: model {}, driver {}",
                                             script_.forPlayer["probes"][i].dump(), ours,
                                             theirs.dump());
        }
    }

    /// Mesa draws both pictures of the desktop. A browser has another rasterizer, which breaks ties
    /// at edges and rounds in its own way.
    void comparePictures(const Image& picture) {
        const std::string theirs = fromBase64(seen_["pixels"].get<std::string>(), kBase64);
        ++tally_.pictures;
        tally_.withContent +=
            std::ranges::count(picture.pixels, picture.pixels[0]) < std::ssize(picture.pixels) ? 1
                                                                                               : 0;
        if (isWebGl(calls_.profile)) {
            EXPECT_LE(countStrangers(picture, theirs, 1, 8), picture.pixels.size() / 50)
                << "pixels";
        } else {
            EXPECT_EQ(countStrangers(picture, theirs, 0, 1), 0U) << "pixels";
        }
    }

    const CallList& calls_;
    const Script& script_;
    const json& seen_;
    Tally& tally_;
    bool pointersAreReported_ = true, stateIsDefined_ = true, pictureIsDefined_ = true;
};

Tally compareWithDriver(std::span<const Case> cases, Profile profile) {
    constexpr std::size_t kBatch = 150;
    Tally tally;
    for (; !cases.empty(); cases = cases.subspan(std::min(kBatch, cases.size()))) {
        std::vector<Script> scripts;
        for (const Case& tried : cases.first(std::min(kBatch, cases.size())))
            scripts.push_back(scriptOf(tried.calls));
        const std::vector<json> seen = playOnDriver(scripts, profile);
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            SCOPED_TRACE(cases[i].name);
            Comparison(cases[i], scripts[i], seen.at(i), tally).run();
        }
    }
    fmt::print(
        "{} cases, {} calls of which {} wrong, {} pieces of state, {} pictures ({} not blank), {} "
        "crashes\n  wrong: {}\n  another error code: {}\n  undefined: {}\n  the driver deviates: "
        "{}\n",
        tally.cases, tally.calls, tally.errors, tally.answers, tally.pictures, tally.withContent,
        tally.crashes, tally.faults, tally.otherCode, tally.undefined, tally.deviating);
    return tally;
}

std::vector<Case> randomCases(Profile profile, unsigned count) {
    std::vector<Case> cases;
    for (unsigned seed = 1; seed <= count; ++seed) cases.push_back(randomCase(profile, seed));
    return cases;
}

void expectAgreement(const std::vector<Case>& cases, Profile profile) {
    const Tally tally = compareWithDriver(cases, profile);
    // Of a call that is wrong in two ways, a driver may name either. A wrong code in the model's
    // table would differ every time.
    for (const auto& [fault, count] : tally.otherCode)
        EXPECT_LE(count, tally.faults.at(fault) / 2 + 3) << fault;
    EXPECT_GT(tally.withContent, cases.size() / 4);
    EXPECT_GT(tally.errors, cases.size() / 4);
}

constexpr std::size_t kSampleStride = 53;
constexpr unsigned kSampleSeeds = 60, kAllSeeds = 1000;

class LessonCalls : public testing::TestWithParam<Profile> {};
class RandomCalls : public testing::TestWithParam<Profile> {};

TEST_P(LessonCalls, ASampleDoesWhatTheDriverDoes) {
    expectAgreement(lessonCases(GetParam(), kSampleStride), GetParam());
}
TEST_P(LessonCalls, DISABLED_AllDoWhatTheDriverDoes) {
    expectAgreement(lessonCases(GetParam(), 1), GetParam());
}
TEST_P(RandomCalls, ASampleDoesWhatTheDriverDoes) {
    expectAgreement(randomCases(GetParam(), kSampleSeeds), GetParam());
}
TEST_P(RandomCalls, DISABLED_AllDoWhatTheDriverDoes) {
    expectAgreement(randomCases(GetParam(), kAllSeeds), GetParam());
}

std::string profileName(const testing::TestParamInfo<Profile>& info) {
    return info.param == Profile::Desktop  ? "Desktop"
           : info.param == Profile::WebGl2 ? "WebGl2"
                                           : "WebGl1";
}

// The lessons use vertex arrays, which WebGL 1 lacks.
INSTANTIATE_TEST_SUITE_P(, LessonCalls, testing::Values(Profile::Desktop, Profile::WebGl2),
                         profileName);
INSTANTIATE_TEST_SUITE_P(, RandomCalls,
                         testing::Values(Profile::Desktop, Profile::WebGl2, Profile::WebGl1),
                         profileName);

}  // namespace
}  // namespace glassbox
