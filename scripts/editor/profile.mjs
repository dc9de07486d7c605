import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "../lib/scratch.mjs";

/** Nothing that asks, advertises or goes online. */
const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

/** Makes an empty editor profile, and gives its folder and the flags that select it. */
export function createProfile({ trusted, settings }) {
  const home = scratchFolder();
  const data = path.join(home, "data");
  mkdirSync(path.join(data, "User"), { recursive: true });
  writeFileSync(path.join(data, "User", "settings.json"), JSON.stringify({ ...QUIET, ...settings }));
  const flags = ["--user-data-dir", data, "--extensions-dir", path.join(home, "extensions")];
  return { home, flags: trusted ? [...flags, "--disable-workspace-trust"] : flags };
}
