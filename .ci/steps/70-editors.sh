# shellcheck shell=bash
# The editors that tests/editors.rs drives, and the VS Code extension with its grammar.
conda_forge nvim nvim
conda_forge hx helix

debian luacheck lua-check
luacheck --quiet --globals vim -- tests/editors
# shellcheck disable=SC2016
sed -n '/^```lua/,/^```$/{/^```/!p}' docs/editors.md | luacheck --quiet --globals vim -- -

debian npm nodejs npm
(
  cd grammar/vscode || exit
  npm ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
  npm run --silent lint
  npm test --silent
  npm run --silent package
)
