#pragma once

#include <map>
#include <string>

#include "workspace/storage.h"

namespace glassbox {

/// Storage that a test can look into, damage and fill up.
class MemoryStorage final : public Storage {
public:
    std::map<std::string, std::string> texts;
    bool full = false, evictable = false;

    std::string locate(const std::string& name) const override { return name; }
    bool needsPolling() const override { return false; }
    bool mayBeEvicted() const override { return evictable; }

private:
    std::vector<std::string> list() override {
        std::vector<std::string> names;
        names.reserve(texts.size());
        for (const auto& entry : texts) names.push_back(entry.first);
        return names;
    }
    std::optional<std::string> load(const std::string& name, std::size_t most) override {
        const auto text = texts.find(name);
        return text == texts.end() ? std::nullopt : std::optional(text->second.substr(0, most));
    }
    void store(const std::string& name, std::string_view text,
               std::span<const std::string> replaced) override {
        if (full) return finish(name, "No space left on device");
        texts[name] = text;
        for (const std::string& old : replaced) texts.erase(old);
        finish(name, "");
    }
    void erase(const std::string& name) override { texts.erase(name); }
};

}  // namespace glassbox
