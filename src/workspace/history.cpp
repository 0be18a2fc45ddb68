#include "workspace/history.h"

#include <unordered_set>

namespace glassbox {

History::History(Scene start) { snapshots_.push_back({std::move(start)}); }

void History::push(Scene scene, Source source) {
    snapshots_.resize(position_ + 1);
    snapshots_.push_back({std::move(scene), source});
    ++position_;
    trim(kMaxSnapshots);
    while (size() > 3 && bytesHeld() > kMaxBytes) trim(size() - 1);
}

void History::amend(Scene scene) { snapshots_[position_].scene = std::move(scene); }

void History::dropIfUnchanged() {
    if (!canUndo() || canRedo() || current() != previous()) return;
    snapshots_.pop_back();
    --position_;
}

void History::undo() {
    if (canUndo()) --position_;
}

void History::redo() {
    if (canRedo()) ++position_;
}

void History::trim(std::size_t count) {
    while (size() > count && position_ > 2) {
        snapshots_.erase(snapshots_.begin() + 1);
        snapshots_[1].source.jump = true;
        --position_;
    }
}

std::size_t History::bytesHeld() const {
    std::unordered_set<const void*> counted;
    std::size_t total = 0;
    const auto countOnce = [&](const Bytes& bytes) {
        if (counted.insert(bytes.get()).second) total += bytes->size();
    };
    for (const auto& [scene, source] : snapshots_) {
        for (const Buffer& buffer : scene.buffers) countOnce(buffer.bytes());
        for (const Texture& texture : scene.textures) countOnce(texture.pixels.bytes());
        for (const Program& program : scene.programs) {
            total += program.vertex.size() + program.fragment.size();
        }
        for (const Mesh& mesh : scene.meshes)
            total += sizeof mesh + mesh.attributes.size() * sizeof(Attribute);
        for (const Draw& draw : scene.draws) total += sizeof draw * (1 + draw.uniforms.size());
        total += scene.buffers.size() * sizeof(Buffer);
    }
    return total;
}

}  // namespace glassbox
