#pragma once

#include "workspace/storage.h"

namespace glassbox {

/// Turns saved work of format 1 into versions. An old file goes only once its version is stored,
/// and two windows that do this at once, or one that is killed halfway, end with the same files.
void migrateSavedWork(Storage& storage);

}  // namespace glassbox
