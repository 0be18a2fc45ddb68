#pragma once

#include "ui/shell/host.h"

namespace glassbox {

/// Saved work, in the browser's IndexedDB.
class BrowserStorage final : public Storage {
public:
    std::string locate(const std::string& name) const override { return name; }
    bool needsPolling() const override { return false; }
    bool mayBeEvicted() const override;

private:
    std::vector<std::string> list() override;
    std::optional<std::string> load(const std::string& name, std::size_t most) override;
    void store(const std::string& name, std::string_view text,
               std::span<const std::string> replaced) override;
    void erase(const std::string& name) override;
};

class BrowserHost final : public ui::Host {
public:
    Storage& storage() override { return storage_; }
    void setFullScreen(bool fullScreen) override;
    std::filesystem::path homeFolder() const override { return "/"; }
    std::string linkPrefix() const override;
    bool exchangesFiles() const override { return true; }
    void pickFile() override;
    void download(const std::string& name, std::string_view contents) override;

private:
    BrowserStorage storage_;
};

}  // namespace glassbox
