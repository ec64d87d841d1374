# shellcheck shell=bash
# tests/testsuite/report/html opens the HTML report in a real browser.
debian chromium chromium fonts-dejavu-core
