#pragma once

#include <sstream>

#include <gtest/gtest.h>

#include "app/commands.h"
#include "format/files.h"
#include "support/scratch_folder.h"
#include "support/test_gpu.h"

namespace glassbox {

/// Runs commands in this process, with a folder for their files.
class CommandTest : public testing::Test {
protected:
    int run(const std::vector<std::string>& arguments) {
        std::ostringstream outStream, errStream;
        const int status = runCommandLine(arguments, outStream, errStream, &testGpu());
        out = outStream.str();
        err = errStream.str();
        return status;
    }
    std::string file(std::string_view name) const { return toUtf8(folder / name); }

    ScratchFolder folder;
    std::string out, err;
};

}  // namespace glassbox
