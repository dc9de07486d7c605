import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { becomes, nameFile, typeAt } from "./window.mjs";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

const BOT = `dsl: 2
vars:
  tag: string = "v1"
presets:
  next:
    tag: "v2"
schema note:
  text: string
  more: string
tool build:
  input: note
  command: "make {{vars.tag}} {{input.text}} {{input.more}}"
tool ship:
  input: note
  command: "push {{vars.tag}} {{input.text}}"
workflow main:
  entry: build
  build -> ship with { text: "mapped" }
  ship -> done
`;
const [BUILD, SHIP] = [10, 13];

const REVIEW = `dsl: 2
schema verdict:
  ok: bool
prompt ask:
  {{include "rules.txt"}}
agent review:
  model: "anthropic/m"
  readonly: true
  user: ask
  output: verdict
workflow main:
  entry: review
  review -> done when ok
  review -> fail else
`;

export const files = {
  "two-nodes.bot": BOT,
  "typed.bot": BOT,
  "misspelt.yaml": "vars:\n  tga: v3\n",
  "replayed.bot": REVIEW,
  "rules.txt": "Be brief.\n",
  "answers.yaml": "review: { ok: true }\n",
};

const textOf = (panel) => () => panel.locator(".line").first().textContent();

async function openNode(workbench, line, name) {
  await workbench.command("View: Focus First Editor Group");
  await workbench.goTo(line);
  await workbench.command("Botwright: Dry-Run This Node");
  await workbench.page.locator(".tab", { hasText: `Dry run: ${name}` }).waitFor();
  const panel = workbench.webview();
  await panel.getByRole("heading", { name, exact: true }).waitFor();
  return panel;
}

async function typeValue({ page }, panel, name, text) {
  await panel.getByLabel(name, { exact: true }).click();
  // Until the editor knows that the panel has the focus, it selects all in the source.
  await page.locator(".editor-group-container.active .tab.active", { hasText: "Dry run" }).waitFor();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type(text);
}

async function pick({ page }, panel, button, name) {
  await panel.getByRole("button", { name: button, exact: true }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).click();
}

export const tests = {
  async "values for two nodes, saved under a preset, come back after a reload"(workbench, folder) {
    const { page } = workbench;
    const commands = { build: "make 'v2' 'one' 'x'", ship: "push 'v2' 'two'" };
    await workbench.open("two-nodes.bot");
    let panel = await openNode(workbench, BUILD, "build");
    await panel.getByLabel("Preset").selectOption("next");
    await typeValue(workbench, panel, "input.text", "one");
    await becomes(textOf(panel), commands.build);
    await panel.getByRole("button", { name: "Save…" }).click();
    await nameFile(workbench, "both.yaml");
    await panel.getByText("from both.yaml").waitFor();

    await openNode(workbench, SHIP, "ship");
    await becomes(textOf(panel), "push 'v2' 'mapped'");
    await typeValue(workbench, panel, "input.text", "two");
    await becomes(textOf(panel), commands.ship);
    await panel.getByRole("button", { name: "Save…" }).click();
    await nameFile(workbench, "both.yaml");
    await page.getByRole("dialog").getByRole("button", { name: "Update" }).click();
    await panel.getByRole("button", { name: "Reset input.text" }).waitFor({ state: "detached" });

    await Promise.all([page.waitForEvent("load"), workbench.command("Developer: Reload Window")]);
    await page.locator(".codelens-decoration a").first().waitFor({ timeout: 120_000 });
    panel = await openNode(workbench, SHIP, "ship");
    await becomes(textOf(panel), "push 'v1' 'mapped'");
    await pick(workbench, panel, "Load…", "both.yaml");
    await becomes(textOf(panel), commands.ship);
    assert.equal(await panel.getByLabel("Preset").inputValue(), "next");
    await openNode(workbench, BUILD, "build");
    await becomes(textOf(panel), commands.build);

    for (const [node, command] of Object.entries(commands)) {
      const args = [CLI, "dry-run", "two-nodes.bot", "--node", node, "--values", "both.yaml", "--format", "json"];
      assert.equal(JSON.parse(execFileSync(process.execPath, args, { cwd: folder })).bodies[0].rendered, command);
    }
  },

  async "a typed value outlasts a failed Load, a step of a path and a rename; a step is saved as it is"(
    workbench,
    folder,
  ) {
    const { page } = workbench;
    const [typed, atStep] = ["make 'v1' 'mine' 'x'", "make 'v1' {{input.text}} {{input.more}}"];
    await workbench.open("typed.bot");
    await workbench.command("Botwright: Dry-Run the Workflow");
    const graph = workbench.webview(0);
    await graph.getByRole("radio").last().check();
    await becomes(() => graph.locator(".paths .mark.warning").count(), 2);
    await becomes(() => graph.locator(".node.met-warning .name").allTextContents(), ["build"]);

    const panel = await openNode(workbench, BUILD, "build");
    await typeValue(workbench, panel, "input.text", "mine");
    await pick(workbench, panel, "Load…", "misspelt.yaml");
    await page.locator(".notification-toast", { hasText: "misspelt.yaml:2" }).waitFor();
    await workbench.command("Notifications: Clear All Notifications");
    await becomes(textOf(panel), typed);

    await graph.getByLabel("Steps").getByRole("button", { name: "build" }).click();
    await becomes(textOf(panel), atStep);
    await panel.getByRole("button", { name: "Save…" }).click();
    await nameFile(workbench, "step.yaml");
    await becomes(() => readFileSync(path.join(folder, "step.yaml"), "utf8").includes("invent: false"), true);
    await panel.getByRole("button", { name: "My values" }).click();
    await becomes(textOf(panel), typed);

    await pick(workbench, panel, "Load…", "step.yaml");
    await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    await typeAt(workbench, BUILD, "tool ".length + 1, "re");
    await panel.getByRole("heading", { name: "rebuild" }).waitFor();
    assert.equal(await textOf(panel)(), typed);

    await page.keyboard.press("Backspace");
    await page.keyboard.press("Backspace");
    await panel.getByRole("heading", { name: "build", exact: true }).waitFor();
    await pick(workbench, panel, "Load…", "step.yaml");
    await page.getByRole("dialog").getByRole("button", { name: "Discard" }).click();
    await becomes(textOf(panel), atStep);
  },

  async "a typed value outlasts saving an untitled bot"(workbench, folder) {
    const { page } = workbench;
    await workbench.command("Botwright: Open the Example");
    await workbench.lens("Dry-run this node");
    const panel = workbench.webview();
    await panel.locator("textarea").first().fill("mine");
    await panel.locator(".line", { hasText: "mine" }).first().waitFor();

    await workbench.command("View: Focus First Editor Group");
    await workbench.command("File: Save As");
    await page.locator(".quick-input-list .monaco-list-row", { hasText: "answers.yaml" }).waitFor();
    await page.locator(".quick-input-box input").fill(path.join(folder, "kept.bot"));
    await page.keyboard.press("Enter");
    await panel.getByRole("button", { name: /^kept\.bot:/ }).waitFor();
    assert.equal(await panel.locator("textarea").first().inputValue(), "mine");
  },

  async "a fixtures file and an included file change between two runs"(workbench, folder) {
    const write = (name, text) => writeFileSync(path.join(folder, name), text);
    await workbench.open("replayed.bot");
    await workbench.command("Botwright: Dry-Run the Workflow");
    const graph = workbench.webview(0);
    const steps = () => graph.getByLabel("Steps").getByRole("listitem").allTextContents();
    const stale = graph.getByText("stale");
    await pick(workbench, graph, "Fixtures…", "answers.yaml");
    await graph.getByRole("button", { name: "answers.yaml" }).waitFor();
    await becomes(steps, ["review", "done"]);

    write("answers.yaml", "review: { ok: false }\n");
    await graph.getByRole("button", { name: "Run again" }).click();
    await becomes(steps, ["review", "fail"]);

    write("unrelated.md", "Nothing reads this.\n");
    const panel = await openNode(workbench, 6, "review");
    await becomes(textOf(panel), "Be brief.");
    assert.equal(await stale.count(), 0);
    write("rules.txt", "Be thorough.\n");
    await becomes(textOf(panel), "Be thorough.");
    await stale.waitFor();
  },
};
