import { createConnection } from "vscode-languageserver/node";
import { loadBundledGrammars } from "../host/node-grammars";
import { keepHeapSmall } from "../host/v8-flags";
import { connectionOptions } from "../lsp/lifecycle";
import { nodeHost } from "../lsp/node-host";
import { startServer } from "../lsp/server";
import { defineCommand, Exit } from "./command";
import { stdout } from "./terminal";

export const command = defineCommand({
  operands: "",
  flags: {
    stdio: { help: "Speak over the standard input and output, which is also the default" },
    clientProcessId: { value: "PID", help: "Exit when this process does" },
  },
  examples: ["botwright lsp --stdio"],

  async run() {
    keepHeapSmall();
    await loadBundledGrammars();
    // The editor has gone, and nobody is left to tell.
    const output = stdout.opened().on("error", () => process.exit(Exit.ok));
    startServer(createConnection(process.stdin, output, connectionOptions()), nodeHost);
    return Exit.ok;
  },
});
