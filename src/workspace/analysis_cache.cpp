#include "workspace/analysis_cache.h"

#include <algorithm>

#include "calls/limits.h"
#include "frame/record.h"

namespace glassbox {
namespace {

bool takesLong(const Scene& scene) {
    constexpr ItemId kManyItems = 1000;
    constexpr std::int64_t kManyVertices = 5000;
    std::int64_t vertices = 0;
    for (const Draw& draw : scene.draws) {
        vertices += std::clamp<std::int64_t>(draw.range.count, 0, kMaxVerticesPerDraw);
    }
    return itemCount(scene) > kManyItems || vertices > kManyVertices;
}

}  // namespace

void AnalysisCache::edit(const Scene& scene) {
    scene_ = scene;
    ++revision_;
    animated_ = isAnimated(scene);
    large_ = takesLong(scene);
}

void AnalysisCache::replace(const Scene& scene) {
    lastLinked_.clear();
    findingsEffort_.reset();
    edit(scene);
}

const Scene& AnalysisCache::drawnScene() {
    if (standInRevision_ != revision_) {
        standInRevision_ = revision_;
        standIn_.reset();
        for (std::size_t i = 0; i < scene_.programs.size(); ++i) {
            const Program& program = scene_.programs[i];
            if (gpu_->link(program)->linked) {
                lastLinked_[program.name] = program;
            } else if (const auto last = lastLinked_.find(program.name);
                       last != lastLinked_.end()) {
                if (!standIn_) standIn_ = scene_;
                standIn_->programs[i] = last->second;
            }
        }
    }
    return standIn_ ? *standIn_ : scene_;
}

View AnalysisCache::relevant(View view) const {
    if (!animated_) view.time = 0;
    return view;
}

View AnalysisCache::wholeView() const { return relevant(viewing_->view.whole()); }

const Analysis& AnalysisCache::analysis() {
    // Only a crowd is analysed differently for the item that is chosen.
    const Key key{revision_, wholeView(), scene_.crowd ? viewing_->item : std::nullopt};
    if (!analysis_ || key != analysisKey_) {
        analysis_ = gpu_->analyse(drawnScene(), key.view, key.item);
        analysisKey_ = key;
    }
    return *analysis_;
}

std::uint64_t AnalysisCache::analysisRevision() {
    if (const Key key{revision_, wholeView(), viewing_->item}; key != explainedKey_) {
        explainedKey_ = key;
        ++analysisRevision_;
    }
    return analysisRevision_;
}

const DrawAnalysis* AnalysisCache::draw() {
    const Analysis& all = analysis();
    if (viewing_->item) return all.find(*viewing_->item);
    return all.draws.empty() ? nullptr : &all.draws.front();
}

std::optional<std::size_t> AnalysisCache::drawIndex() {
    if (scene_.draws.empty()) return std::nullopt;
    if (viewing_->item) return drawIndexOf(scene_, *viewing_->item);
    if (scene_.draws.size() == 1) return 0;
    const DrawAnalysis* first = draw();
    return first ? first->drawIndex : 0;
}

const std::shared_ptr<const Frame>& AnalysisCache::frame() {
    if (const Key key{revision_, relevant(viewing_->view)}; !frame_ || key != frameKey_) {
        frame_ = std::make_shared<const Frame>(record(drawnScene(), key.view, *gpu_));
        frameKey_ = key;
    }
    return frame_;
}

std::span<const Finding> AnalysisCache::findings() {
    const Key key{revision_, wholeView()};
    const Effort effort =
        changing_ || (large_ && viewing_->playing && animated_) ? Effort::Quick : Effort::Thorough;
    if (findingsEffort_) {
        // Findings that changed with every frame of an animation could not be read.
        const bool current = viewing_->playing ? key.revision == findingsKey_.revision &&
                                                     key.view.size == findingsKey_.view.size &&
                                                     key.view.profile == findingsKey_.view.profile
                                               : key == findingsKey_;
        if ((current && *findingsEffort_ >= effort) || (large_ && changing_)) return findings_;
    }
    const Analysis& drawn = analysis();
    findings_ = standIn_ ? diagnose(scene_, gpu_->analyse(scene_, key.view, std::nullopt), *gpu_,
                                    key.view, effort)
                         : diagnose(scene_, drawn, *gpu_, key.view, effort);
    findingsKey_ = key;
    findingsEffort_ = effort;
    return findings_;
}

const Highlight& AnalysisCache::highlight() {
    const Selection& selection = viewing_->hovered.index() ? viewing_->hovered : viewing_->selected;
    const Key key{revision_, relevant(viewing_->view), viewing_->item};
    if (selection != highlight_.selection() || key != highlightKey_) {
        highlight_ =
            selection.index() ? Highlight(selection, scene_, *frame(), draw()) : Highlight();
        highlightKey_ = key;
    }
    return highlight_;
}

}  // namespace glassbox
