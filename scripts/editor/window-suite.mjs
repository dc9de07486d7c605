import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../lib/root.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { withEditor } from "./code-server.mjs";

// Runs client/test/*.window.mjs from outside the editor, which is the only place from which a webview can be seen.
// Each exports the `files` that it needs, by name, and its `tests`, which are given the Workbench and the folder.

const TOPICS = path.join(root, "client", "test");
const PATIENCE = 45_000;

/** Saving at once, and asking in the page, keep dialogs from blocking the next test. */
const SETTINGS = { "files.autoSave": "onFocusChange", "window.dialogStyle": "custom" };

async function failureOf(test, workbench, folder) {
  try {
    await test(workbench, folder);
    return undefined;
  } catch (error) {
    return String(error.stack ?? error);
  }
}

/** Gives `{name, error?}` for each test. */
export async function runWindowSuite(words) {
  const names = readdirSync(TOPICS)
    .filter((file) => file.endsWith(".window.mjs"))
    .filter((file) => words.length === 0 || words.some((word) => file.includes(word)));
  if (names.length === 0) return [];
  const topics = await Promise.all(names.map((file) => import(pathToFileURL(path.join(TOPICS, file)))));
  const folder = scratchFolder();
  for (const [name, text] of topics.flatMap(({ files }) => Object.entries(files))) {
    writeFileSync(path.join(folder, name), text);
  }

  const viewport = { width: 1600, height: 1000 };
  return withEditor({ folder, extension: root, settings: SETTINGS, viewport }, async (workbench) => {
    await workbench.page.locator(".explorer-item").first().waitFor();
    workbench.page.setDefaultTimeout(PATIENCE);
    const results = [];
    for (const [name, test] of topics.flatMap(({ tests }) => Object.entries(tests))) {
      results.push({ name, error: await failureOf(test, workbench, folder) });
      await workbench.page.keyboard.press("Escape");
      await workbench.command("View: Close All Editor Groups");
      await workbench.page.locator("iframe.webview").first().waitFor({ state: "detached" });
    }
    return results;
  });
}
