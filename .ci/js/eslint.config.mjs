import js from "@eslint/js";
import globals from "globals";

// Paths are relative to the top of the repository, from where ESLint is run.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["examples/**", "src/**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["grammar/tree-sitter/*.js"],
    languageOptions: { sourceType: "commonjs" },
    // tree-sitter provides the globals, and the type checker knows them.
    rules: { "no-undef": "off" },
  },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser, sourceType: "script" },
    // The window has hundreds of names, and a page may reuse those that it does not need.
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
