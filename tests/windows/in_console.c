/* in_console COMMAND KEYS EVENT
 *
 * Starts COMMAND in a new console and types KEYS there. When standard input ends, it delivers the
 * console event with the number EVENT as Windows does, which Wine does not do for a closing console.
 * The exit status is the command's. */

#include <stdlib.h>
#include <windows.h>

enum { CANNOT_START = 98 };

int main(int count, char **arguments) {
    HANDLE self = GetCurrentProcess(), from_test;
    DuplicateHandle(self, GetStdHandle(STD_INPUT_HANDLE), self, &from_test, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    FreeConsole();
    if (count != 4 || !AllocConsole()) return CANNOT_START;

    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    DWORD access = GENERIC_READ | GENERIC_WRITE, share = FILE_SHARE_READ | FILE_SHARE_WRITE, done;
    STARTUPINFOA start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdInput = CreateFileA("CONIN$", access, share, &inherited, OPEN_EXISTING, 0, NULL);
    start.hStdOutput = CreateFileA("CONOUT$", access, share, &inherited, OPEN_EXISTING, 0, NULL);
    start.hStdError = start.hStdOutput;
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, arguments[1], NULL, NULL, TRUE, 0, NULL, NULL, &start, &child))
        return CANNOT_START;

    for (char *key = arguments[2]; *key; key++) {
        INPUT_RECORD press = {.EventType = KEY_EVENT};
        press.Event.KeyEvent = (KEY_EVENT_RECORD){
            .bKeyDown = TRUE, .wRepeatCount = 1, .wVirtualKeyCode = LOBYTE(VkKeyScanA(*key)),
            .uChar.UnicodeChar = *key};
        WriteConsoleInputW(start.hStdInput, &press, 1, &done);
    }

    char byte;
    ReadFile(from_test, &byte, 1, &done, NULL);
    UINT_PTR event = atoi(arguments[3]);
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(child.hProcess, NULL, 0, handlers, (void *)event, 0, NULL);
    WaitForSingleObject(thread, INFINITE);
    /* After a close, Windows ends the process as soon as its handler returns. The thread also
     * ends when the process is already exiting, so only the save tells the two apart. */
    if (event == CTRL_CLOSE_EVENT) TerminateProcess(child.hProcess, 0);
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &done);
    return done;
}
