import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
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

async function closeEditors(workbench) {
  await workbench.page.keyboard.press("Escape");
  await workbench.command("View: Close All Editor Groups");
  await workbench.page.locator("iframe.webview").first().waitFor({ state: "detached" });
}

/** A failure leaves a picture, and a window that the next test can use. */
async function failureOf(test, workbench, folder, picture) {
  try {
    await test(workbench, folder);
    await closeEditors(workbench);
    return undefined;
  } catch (error) {
    await workbench.screenshot(picture);
    await workbench.page.reload();
    await closeEditors(workbench).catch(() => undefined);
    return `${error.stack ?? error}\nSee ${picture}`;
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
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }

  const viewport = { width: 1600, height: 1000 };
  return withEditor({ folder, extension: root, settings: SETTINGS, viewport }, async (workbench) => {
    await workbench.page.locator(".explorer-item").first().waitFor();
    workbench.page.setDefaultTimeout(PATIENCE);
    const results = [];
    for (const [name, test] of topics.flatMap(({ tests }) => Object.entries(tests))) {
      const picture = path.join(root, ".cache", "failures", `${name.replace(/\W+/g, "-")}.png`);
      results.push({ name, error: await failureOf(test, workbench, folder, picture) });
    }
    return results;
  });
}
