# shellcheck shell=bash
# tests/html.rs opens the HTML report in a real browser.
debian chromium chromium fonts-dejavu-core
