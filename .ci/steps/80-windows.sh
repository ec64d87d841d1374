# shellcheck shell=bash
# Builds scn for Windows, and sets up Wine, in which tests/testsuite/windows runs it.
shellcheck -x .ci/windows/build
debian x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
debian wine wine wine64
# The preloader reserves the addresses that Windows fixes. Without it Linux now and then puts the
# heap there, and that process can't start.
debian /usr/lib/wine/wine64-preloader wine64-preloader
.ci/windows/build
export SCN_FOR_WINDOWS=$PWD/target/windows/x86_64-pc-windows-gnu/debug/scn.exe
