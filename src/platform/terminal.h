#pragma once

#include <string>

namespace glassbox {

/// Readies standard output and error for UTF-8. Returns false if nobody would see them: Windows
/// gives a program that is started by a double click a console of its own, which this closes.
bool openTerminal();

/// Whether standard error is a terminal, and not a file or a pipe.
bool errorsGoToTerminal();

/// Shows an error where there is no terminal, and waits until it has been read.
void showErrorBox(const std::string& message);

}  // namespace glassbox
