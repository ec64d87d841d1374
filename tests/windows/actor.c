/* A program that does what the file actor.exe.orders says, and then prints 2. As arguments take the
 * place of those orders, it is also its own child, and a compiler. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define ACTS(name) (strcmp(act, name) == 0)

enum { LONG_SLEEP = 300 * 1000 };

static void start_child(const char *act) {
    char own[MAX_PATH], command[100];
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    GetModuleFileNameA(NULL, own, sizeof own);
    sprintf(command, "actor %s", act);
    if (!CreateProcessA(own, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &child))
        exit(3);
}

/* Writes the current directory to the file PATH.folder. */
static void note_folder(const char *path) {
    char name[2 * MAX_PATH], folder[MAX_PATH];
    sprintf(name, "%s.folder", path);
    GetCurrentDirectoryA(sizeof folder, folder);
    FILE *note = fopen(name, "w");
    fputs(folder, note);
    fclose(note);
}

/* Each level takes 4 KiB of stack. */
static int descend(int depth) {
    volatile char page[4096];
    page[0] = 0;
    return depth ? descend(depth - 1) + page[0] : 0;
}

int main(int count, char **words) {
    /* The orders are an act and a path, in a file because scn passes on few variables. */
    char ordered[MAX_PATH] = "", held[MAX_PATH] = "", name[2 * MAX_PATH];
    GetModuleFileNameA(NULL, name, MAX_PATH);
    FILE *orders = fopen(strcat(name, ".orders"), "r");
    if (orders && (fscanf(orders, "%s %[^\n]", ordered, held) != 2 || fclose(orders))) return 3;
    const char *act = count > 1 ? words[1] : ordered;
    if (ACTS("compile")) {
        return !CopyFileA(_pgmptr, words[2], FALSE);
    } else if (ACTS("read-file-of-source")) {
        char path[MAX_PATH];
        int side, tile;
        if (fscanf(fopen(words[2], "r"), "\"%[^\"]", path) != 1) return 3;
        /* Wine would find Linux's device, which Windows does not have. */
        FILE *input = path[0] == '/' ? NULL : fopen(path, "r");
        if (!input || fscanf(input, "%d %d", &side, &tile) != 2) return 4;
        return printf("%d\n", tile) < 0;
    } else if (ACTS("hold")) {
        /* Nothing can delete the file while this process lives. */
        CreateFileA(held, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
        Sleep(LONG_SLEEP);
    } else if (ACTS("await-release")) {
        for (int tries = 0; tries < 3000; tries++, Sleep(10))
            if (DeleteFileA(held)) return 0;
        return 3;
    } else if (ACTS("start-holder")) {
        start_child("hold");
    } else if (ACTS("leave-holder") || ACTS("leave-holder-and-sleep")) {
        note_folder(held);
        start_child("start-holder");
        while (GetFileAttributesA(held) == INVALID_FILE_ATTRIBUTES) Sleep(10);
        if (ACTS("leave-holder-and-sleep")) Sleep(LONG_SLEEP);
    } else if (ACTS("fill")) {
        for (volatile char *at = malloc(96 << 20), *end = at + (96 << 20); at < end; at += 4096) *at = 1;
        Sleep(LONG_SLEEP);
    } else if (ACTS("fill-in-two-children")) {
        start_child("fill");
        start_child("fill");
        Sleep(LONG_SLEEP);
    } else if (ACTS("spin")) {
        for (;;) {}
    } else if (ACTS("flood")) {
        static char block[1 << 16];
        for (;;) fwrite(block, 1, sizeof block, stdout);
    } else if (ACTS("complain")) {
        static char block[300 * 1000];
        memset(block, '\n', sizeof block);
        fwrite(block, 1, sizeof block, stderr);
        fputs("last words\n", stderr);
        return 5;
    } else if (ACTS("follow-null")) {
        *(volatile int *)NULL = 1;
    } else if (ACTS("recurse")) {
        descend(10 * 1000);
    }
    puts("2");
}
