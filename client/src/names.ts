// The names that package.json declares.

export const ID = "botwright";
export const NAME = "Botwright";
export const LANGUAGE = "bot";

export const COMMANDS = {
  dryRunNode: "botwright.dryRunNode",
  dryRunWorkflow: "botwright.dryRunWorkflow",
  showGraph: "botwright.showGraph",
  showTestPath: "botwright.showTestPath",
  fixAll: "botwright.fixAll",
  openPitfalls: "botwright.openPitfalls",
  openExample: "botwright.openExample",
  restartServer: "botwright.restartServer",
  showLog: "botwright.showLog",
} as const;
