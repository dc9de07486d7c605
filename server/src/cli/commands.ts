import type { Command } from "./command";

interface Entry {
  readonly name: string;
  readonly summary: string;
  /** Only the command that runs is loaded. */
  load(): Promise<{ readonly command: Command }>;
}

export const COMMANDS: readonly Entry[] = [
  { name: "check", summary: "Report what will go wrong in .bot files", load: () => import("./check") },
  { name: "fix", summary: "Apply the proven fixes in place, and name each refusal", load: () => import("./fix") },
  {
    name: "dry-run",
    summary: "Walk the workflow, or resolve one node, and run nothing",
    load: () => import("./dry-run"),
  },
  { name: "test", summary: "Run the tests of bots, and run nothing else", load: () => import("./test") },
  { name: "fmt", summary: "Tidy indentation and spacing in place", load: () => import("./fmt") },
  { name: "graph", summary: "Show the nodes, the edges and the gate strength", load: () => import("./graph") },
  { name: "explain", summary: "Show a rule's page, or list the rules", load: () => import("./explain") },
  { name: "lsp", summary: "Start the language server, for any editor", load: () => import("./lsp") },
];
