/* Runs the rest of its command line, and exits with the code that Windows gives for that.
 *
 * Wine may crash while it ends the threads of a program that has exited. Linux then has a signal in
 * place of the code, but a parent in Windows still gets it. This one has no other threads. */
#include <windows.h>
#include <shlwapi.h>

enum { NOT_STARTED = 127 };

int main(void) {
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    DWORD code = NOT_STARTED;
    WCHAR *command = PathGetArgsW(GetCommandLineW());
    if (CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &code);
    }
    return (int)code;
}
