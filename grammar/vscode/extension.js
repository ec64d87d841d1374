// Starts `scn lsp` for .scn files. All the work is the server's.
"use strict";

const { homedir } = require("node:os");
const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function activate() {
  const command = workspace.getConfiguration("scn").get("path", "scn");
  // Not in the project's folder, where Windows would look for the program first.
  const server = { command, args: ["lsp"], options: { cwd: homedir() } };
  // An old version in a diff view has no folder, so the files that it uses could not be found.
  const documentSelector = [
    { language: "scn", scheme: "file" },
    { language: "scn", scheme: "untitled" },
  ];
  client = new LanguageClient("scn", "scn", server, { documentSelector });
  try {
    await client.start();
  } catch {
    client = undefined;
    window.showErrorMessage(`"${command} lsp" did not start. Put scn on the PATH, or set scn.path.`);
  }
}

/** @returns {Promise<void> | undefined} */
function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
