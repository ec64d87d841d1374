# shellcheck shell=bash
# The editors that tests/testsuite/lsp/editors.rs drives, the tree-sitter grammar, and the VS Code extension.
conda_forge nvim nvim
conda_forge hx helix
conda_forge tree-sitter tree-sitter-cli

debian luacheck lua-check
luacheck --quiet --globals vim -- tests/editors
# shellcheck disable=SC2016
sed -n '/^```lua/,/^```$/{/^```/!p}' docs/guides/editors.md | luacheck --quiet --globals vim -- -

debian npm nodejs npm
npm ci --prefix .ci/js --silent --no-audit --no-fund --ignore-scripts --prefer-offline
.ci/js/node_modules/.bin/eslint --config .ci/js/eslint.config.mjs --max-warnings 0 grammar/tree-sitter
.ci/js/node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2022 \
  .ci/js/node_modules/tree-sitter-cli/dsl.d.ts grammar/tree-sitter/grammar.js

(
  cd grammar/vscode || exit
  npm ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
  npm run --silent lint
  npm test --silent
  npm run --silent package
)
