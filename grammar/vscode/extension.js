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
  client = new LanguageClient("scn", "scn", server, { documentSelector: [{ language: "scn" }] });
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
