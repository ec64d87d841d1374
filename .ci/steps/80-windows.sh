# shellcheck shell=bash
# Builds scn for Windows, and sets up Wine, in which tests/windows runs it.
shellcheck -x .ci/windows/build
debian x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
debian wine wine wine64
.ci/windows/build
export SCN_FOR_WINDOWS=$PWD/target/windows/x86_64-pc-windows-gnu/debug/scn.exe
