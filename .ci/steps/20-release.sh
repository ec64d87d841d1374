# shellcheck shell=bash
# The tools that build a release, and the linters of what GitHub and pre-commit read.
pypi 'maturin==1.16.*' 'ziglang==0.15.*' 'pre-commit==4.*' 'check-jsonschema==0.*'
conda_forge actionlint actionlint
shellcheck .ci/wheel .github/actions/scn/steps.sh
actionlint .github/workflows/*.yml
check-jsonschema --quiet --builtin-schema vendor.github-actions .github/actions/scn/action.yml
pre-commit validate-manifest .pre-commit-hooks.yaml
.ci/wheel
