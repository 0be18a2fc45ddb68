#include "platform/terminal.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace glassbox {

bool openTerminal() {
    DWORD process = 0, mode = 0;
    const bool alone = GetConsoleProcessList(&process, 1) == 1;
    if (alone && GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode)) {
        FreeConsole();
        return false;
    }
    SetConsoleOutputCP(CP_UTF8);
    return true;
}

bool errorsGoToTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

// The manifest makes the narrow calls take UTF-8.
void showErrorBox(const std::string& message) {
    MessageBoxA(nullptr, message.c_str(), "Glassbox", MB_OK | MB_ICONERROR);
}

}  // namespace glassbox

#else

#include <unistd.h>

namespace glassbox {

bool openTerminal() { return true; }
bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }
void showErrorBox(const std::string&) {}

}  // namespace glassbox

#endif
