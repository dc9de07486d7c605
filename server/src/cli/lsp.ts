import { createConnection } from "vscode-languageserver/node";
import { loadBundledGrammars } from "../host/node-grammars";
import { keepHeapSmall } from "../host/v8-flags";
import { nodeHost } from "../lsp/node-host";
import { CONNECTION_OPTIONS, startServer } from "../lsp/server";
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
    startServer(createConnection(process.stdin, stdout.opened(), CONNECTION_OPTIONS), nodeHost);
    return Exit.ok;
  },
});
