// Starts `tabard lsp`, which does all the work.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
async function deactivate() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

/** @returns {Promise<void>} */
async function restart() {
  await deactivate();
  const settings = vscode.workspace.getConfiguration("tabard");
  const command = settings.get("path", "tabard");
  const documentSelector = [{ scheme: "file", pattern: settings.get("files", "**") }];
  client = new LanguageClient("tabard", "Tabard", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const open = "Open the Setting";
    const message = `Tabard cannot run "${command}". Install it, or set tabard.path to where it is.`;
    vscode.window.showErrorMessage(message, open).then((choice) => {
      if (choice === open) vscode.commands.executeCommand("workbench.action.openSettings", "tabard.path");
    });
  }
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("tabard.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("tabard") && restart()),
  );
  await restart();
}

module.exports = { activate, deactivate };
