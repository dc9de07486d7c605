// Makes the pictures in docs/images from the built extension in a real editor. It needs CODE_SERVER_HOME and Chromium.
import { copyFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { withEditor } from "./code-server.mjs";
import { root } from "../lib/root.mjs";
import { build } from "../lib/run.mjs";
import { scratchFolder } from "../lib/scratch.mjs";

const IMAGES = path.join(root, "docs", "images");
const BOTS = ["examples/release-notes.bot", "client/test/triage.bot"];
const VIEWPORT = { width: 1520, height: 820 };
const SOURCE_WIDTH = 1010;
const SETTLING = 1500;
const SETTINGS = {
  "breadcrumbs.enabled": false,
  "editor.fontSize": 13,
  "editor.hover.above": false,
  "editor.inlayHints.enabled": "off",
  "editor.stickyScroll.enabled": false,
  "editor.wordWrap": "on",
  "workbench.activityBar.location": "hidden",
};

const EDITORS = ".part.editor";
const PANEL = ".editor-group-container >> nth=1";

async function shoot({ page }, part, name) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLING);
  await page.screenshot({ path: path.join(IMAGES, `${name}.png`), clip: await page.locator(part).boundingBox() });
}

async function openPanel(workbench, title) {
  await workbench.open("release-notes.bot");
  await workbench.squiggles();
  await workbench.lens("Dry-run this node");
  const panel = workbench.webview();
  await panel.getByLabel("input.title", { exact: true }).fill(title);
  await panel.locator(".line .given").waitFor();
  return panel;
}

async function openGraph(workbench, command) {
  await workbench.command("View: Close All Editor Groups");
  await workbench.open("triage.bot");
  await workbench.command(command);
  await workbench.webview().locator(".node").first().waitFor();
}

/** Makes room for a hover, which would otherwise cover the panel. */
async function widenSource({ page }) {
  const { x, y, height } = await page.locator(PANEL).boundingBox();
  await page.mouse.move(x, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(SOURCE_WIDTH, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

async function light(workbench) {
  await openPanel(workbench, "Notes for 1.4.0");
  await shoot(workbench, PANEL, "panel-light");
  await openGraph(workbench, "Botwright: Show Graph");
  await shoot(workbench, PANEL, "graph");
}

async function dark(workbench) {
  const panel = await openPanel(workbench, "Notes for 1.4.0");
  await panel.getByRole("switch").check();
  await panel.locator(".witness").first().waitFor();
  await shoot(workbench, PANEL, "panel-dark");

  await panel.getByRole("switch").uncheck();
  await panel.getByLabel("input.title", { exact: true }).fill("What's new");
  await widenSource(workbench);
  await workbench.command("View: Focus First Editor Group");
  await workbench.hover(31, 28);
  await shoot(workbench, EDITORS, "editor");

  await openGraph(workbench, "Botwright: Dry-Run the Workflow");
  await shoot(workbench, EDITORS, "workflow");
}

build();
mkdirSync(IMAGES, { recursive: true });
const folder = scratchFolder();
for (const bot of BOTS) copyFileSync(path.join(root, bot), path.join(folder, path.basename(bot)));

for (const [theme, scenes] of Object.entries({ light, dark })) {
  await withEditor({ folder, theme, extension: root, settings: SETTINGS, viewport: VIEWPORT }, async (workbench) => {
    await workbench.page.locator(".explorer-item").first().waitFor();
    await workbench.command("View: Toggle Primary Side Bar Visibility");
    await scenes(workbench);
  });
}
