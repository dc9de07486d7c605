import { readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { becomes } from "./window.mjs";

// Files that are renamed in the Explorer, or changed behind the editor's back.

const mainFor = (name) => `dsl: 2
import "lib/${name}-vars.bot"

prompt brief:
  {{include "${name}-rules.txt"}} {{vars.topic}}

agent write:
  model: "opus"
  user: brief

subbot review:
  source: "kids/${name}-kid.bot"

workflow w:
  entry: write
  write -> review
  review -> done
`;

const botFor = (name) => [
  [`${name}/${name}-main.bot`, mainFor(name)],
  [`${name}/lib/${name}-vars.bot`, 'dsl: 2\n\nvars:\n  topic: string = "a"\n  spare: int = 1\n'],
  [`${name}/${name}-rules.txt`, "Work on {{vars.topic}}.\n"],
  [`${name}/kids/${name}-kid.bot`, 'dsl: 2\n\ntool t:\n  command: "echo a"\n\nworkflow k:\n  entry: t\n  t -> done\n'],
];

export const files = Object.fromEntries(["moved", "back", "stale"].flatMap(botFor));

async function openBot(workbench, root, name) {
  const at = (file) => path.join(root, name, file);
  await workbench.command("Collapse Folders in Explorer");
  await workbench.open(`${name}-main.bot`);
  await workbench.page.locator(".codelens-decoration a").first().waitFor();
  return { at, read: (file) => readFileSync(at(file), "utf8") };
}

async function renameInExplorer({ page }, file, name, { updates = false } = {}) {
  await page.locator(".explorer-item .label-name").getByText(file, { exact: true }).last().click();
  await page.keyboard.press("F2");
  await page.locator(".explorer-item input").fill(name);
  await page.keyboard.press("Enter");
  if (updates) await page.getByRole("dialog").getByRole("button", { name: "OK" }).click();
  await page.locator(".explorer-item .label-name").getByText(path.basename(name), { exact: true }).last().waitFor();
}

async function renameTopic(workbench, name) {
  await workbench.goTo(5, 43);
  await workbench.page.keyboard.press("F2");
  await workbench.page.locator(".rename-input:visible").fill(name);
  await workbench.page.keyboard.press("Enter");
}

/** The rows of the Problems view that are about this bot: each file's name and folder, and its error codes. */
async function problemsOf(workbench, name) {
  await workbench.command("Problems: Focus on Problems View");
  const filter = workbench.page.getByPlaceholder(/^Filter \(e\.g\. text/);
  await filter.fill(`**/${name}/**`);
  return async () => {
    const rows = await workbench.page.locator(".markers-panel .monaco-list-row").allInnerTexts();
    return rows
      .filter((row) => !row.includes("hygiene/"))
      .map((row) => /\b[EC]\d{3}\b/.exec(row)?.[0] ?? row.replace(/\.bot\s*(\D+?)\s*\d*$/, ".bot $1"));
  };
}

export const tests = {
  async "renaming a fragment, an include or a child's folder in the Explorer updates the bot"(workbench, root) {
    const { read } = await openBot(workbench, root, "moved");
    let expected = mainFor("moved");
    for (const [opened, from, to] of [
      ["moved-vars.bot", "moved-vars.bot", "deep/settings.bot"],
      ["moved-rules.txt", "moved-rules.txt", "laws.txt"],
      ["moved-kid.bot", "kids", "team"],
    ]) {
      await workbench.open(opened);
      await renameInExplorer(workbench, from, to, { updates: true });
      await workbench.command("File: Save All Files");
      await becomes(() => read("moved-main.bot"), (expected = expected.replace(from, to)));
    }
  },

  async "Problems follows lib as it is renamed and renamed back, with a fragment in a background tab"(workbench, root) {
    const { at, read } = await openBot(workbench, root, "back");
    writeFileSync(at("lib/back-vars.bot"), read("lib/back-vars.bot").replace("int", "itn"));
    await workbench.open("back-vars.bot");
    await workbench.squiggles();
    await workbench.open("back-main.bot");
    const problems = await problemsOf(workbench, "back");
    await becomes(problems, ["back-vars.bot back/lib", "E021"]);
    await renameInExplorer(workbench, "lib", "old");
    await becomes(problems, ["back-main.bot back", "E046", "back-vars.bot back/old", "E021"]);
    await renameInExplorer(workbench, "old", "lib");
    await becomes(problems, ["back-vars.bot back/lib", "E021"]);

    renameSync(at("lib/back-vars.bot"), at("lib/back-var.bot"));
    await becomes(problems, ["back-main.bot back", "E046", "back-var.bot back/lib", "E021"]);
    await workbench.command("View: Focus First Editor Group");
    await workbench.goTo(2, 12);
    await workbench.page.keyboard.press("Control+.");
    await workbench.page.locator(".action-widget", { hasText: "Change to lib/back-var.bot" }).waitFor();
    await workbench.page.keyboard.press("Enter");
    await becomes(problems, ["back-var.bot back/lib", "E021"]);
    await workbench.command("View: Toggle Panel Visibility");
  },

  async "a rename fits an include that changed on disk"(workbench, root) {
    const { at, read } = await openBot(workbench, root, "stale");
    writeFileSync(at("stale-rules.txt"), "Never delete the backups.\nWork on {{vars.topic}}.\n");
    await renameTopic(workbench, "theme");
    await becomes(() => read("stale-rules.txt"), "Never delete the backups.\nWork on {{vars.theme}}.\n");
  },
};
