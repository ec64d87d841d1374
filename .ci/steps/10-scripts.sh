# shellcheck shell=bash
# Lints and type-checks every shell script and Python file.
debian shellcheck shellcheck
shellcheck -x .ci/run .ci/install tests/fuzz/run .ci/tools.sh .ci/steps/*.sh

pypi 'ruff==0.14.*' 'mypy==1.18.*' 'pytest==9.*'
# Programs under tests/ are wrong on purpose, and tests need no annotations.
git ls-files -z '*.py' ':!tests/' | xargs -0 -r ruff check --no-cache
git ls-files -z '*.py' ':!tests/' | xargs -0 -r ruff format --no-cache --check
git ls-files -z '*.py' ':!tests/' | xargs -0 -r -n 1 env MYPYPATH=src/cli/starter mypy --strict --cache-dir "$TOOLS/mypy"
