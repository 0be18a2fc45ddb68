#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/catalog.h"
#include "workspace/saved_work.h"

namespace glassbox {

/// One line of "Your work".
struct WorkItem {
    Version version;
    std::string name;
    std::string detail;  ///< Whose it is, and why it was set aside. May be empty.
};

/// The step of the catalog that a slot is for.
std::optional<StepRef> findStep(const Catalog& catalog, const Slot& slot);

/// Every scene in storage, and what can be done with them.
class WorkList {
public:
    /// Both must outlive it.
    WorkList(SavedWork& saved, const Catalog& catalog) : saved_(&saved), catalog_(&catalog) {}

    /// The latest first.
    const std::vector<WorkItem>& items();

    void rename(Version version, std::string name);
    void remove(const Version& version);
    /// The name of what undoRemove() would bring back, if anything.
    std::optional<std::string> lastRemoved() const;
    void undoRemove();

private:
    struct Removal {
        std::string name;
        std::vector<std::pair<std::string, std::string>> files;  ///< Names and texts.
        std::optional<Version> placeholder;
    };
    std::string nameOf(const Version& version) const;

    SavedWork* saved_;
    const Catalog* catalog_;
    std::vector<WorkItem> items_;
    std::optional<std::uint64_t> listedAt_;
    std::vector<Removal> removals_;
};

}  // namespace glassbox
