# shellcheck shell=bash
# Other people's readers for our reports, and what the page on CI is checked with.
pypi 'junitparser==4.*' 'jsonschema==4.*' 'markdown-it-py==4.*' 'check-jsonschema==0.*'
debian prove perl
debian git git
conda_forge actionlint actionlint
command -v cargo-nextest >/dev/null || conda_forge cargo-nextest cargo-nextest
