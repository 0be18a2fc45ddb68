#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace glassbox {

/// Texts that outlast the program, under names like "work/a.toml". Other windows use the same ones.
///
/// A write never fails: it can be read back at once, and stays in memory until the disk or the
/// browser has taken it.
class Storage {
public:
    static constexpr std::size_t kWhole = std::string::npos;
    using Names = std::set<std::string, std::less<>>;

    virtual ~Storage() = default;

    /// As of the last refresh(), with the changes made here since.
    const Names& names() const { return names_; }
    /// Learns what other windows have stored.
    void refresh();
    /// Goes up whenever names() changes.
    std::uint64_t revision() const { return revision_; }

    /// At most its first `most` bytes. Nothing if it is gone. Throws FileError.
    std::optional<std::string> read(const std::string& name, std::size_t most = kWhole);
    /// The `replaced` ones are removed only once the new text is safe.
    void write(const std::string& name, std::string text, std::vector<std::string> replaced = {});
    void remove(const std::string& name);

    /// Why some text is still only in memory; empty if none was refused.
    std::string failure() const;
    void retry();

    /// Keeps what is written under names with this start in memory only, in place of what was
    /// held before, which is dropped. The empty start holds nothing.
    void hold(std::string start);
    bool isHeld(std::string_view name) const { return !held_.empty() && name.starts_with(held_); }
    /// Stores what is held after all.
    void release();

    /// Where the user would find it.
    virtual std::string locate(const std::string& name) const = 0;
    /// Whether only refresh() tells of changes. Otherwise the host does.
    virtual bool needsPolling() const { return true; }
    /// Whether everything may be deleted without the user's say.
    virtual bool mayBeEvicted() const { return false; }

    /// Ends a store(), with why it failed if it did.
    void finish(const std::string& name, const std::string& failure);

protected:
    virtual std::vector<std::string> list() = 0;
    virtual std::optional<std::string> load(const std::string& name, std::size_t most) = 0;
    /// Must lead to one call of finish(), at once or later, in the order of the stores.
    virtual void store(const std::string& name, std::string_view text,
                       std::span<const std::string> replaced) = 0;
    virtual void erase(const std::string& name) = 0;

private:
    struct Unconfirmed {
        std::string text;
        std::vector<std::string> replaced;
        int underWay = 0;
        std::string failure;
    };
    void submit(const std::string& name);

    Names names_;
    std::map<std::string, Unconfirmed> unconfirmed_;
    std::string held_;
    std::uint64_t revision_ = 0;
};

/// A file for each text. The folder is made when it is first needed.
class FolderStorage final : public Storage {
public:
    explicit FolderStorage(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::string locate(const std::string& name) const override;

private:
    std::vector<std::string> list() override;
    std::optional<std::string> load(const std::string& name, std::size_t most) override;
    void store(const std::string& name, std::string_view text,
               std::span<const std::string> replaced) override;
    void erase(const std::string& name) override;

    std::filesystem::path folder_;
};

}  // namespace glassbox
