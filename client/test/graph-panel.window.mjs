import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { becomes, cursorGoesTo, nameFile, typeAt } from "./window.mjs";

const BOT = readFileSync(new URL("triage.bot", import.meta.url), "utf8");
const lineOf = (text) => BOT.slice(0, BOT.indexOf(text)).split("\n").length;

const STALE = readFileSync(new URL("stale.bot", import.meta.url), "utf8");

export const files = { "stale.bot": STALE, "graph.bot": BOT, "beside.bot": BOT, "workflow.bot": BOT };

async function openGraph(workbench, name, command) {
  await workbench.open(name);
  await workbench.command(command);
  const view = workbench.webview();
  await view.getByRole("heading", { name: "triage" }).waitFor();
  return view;
}

const namesOf = (view, selector) => async () => (await view.locator(`${selector} .name`).allTextContents()).sort();

export const tests = {
  async "the graph picks out the weakest path, goes to the source, and keeps its view through an edit"(workbench) {
    const view = await openGraph(workbench, "graph.bot", "Botwright: Show Graph");
    await becomes(namesOf(view, ".node"), ["commit", "done", "fail", "mend", "quarantine", "run_tests"]);
    assert.ok((await namesOf(view, ".node.picked")()).includes("mend"));
    assert.deepEqual(
      await view.locator(".edge", { hasText: "retry" }).locator("[role=button] > text").allTextContents(),
      ["not flaky", "↻ retry(2)"],
    );

    await view.getByRole("button", { name: "tool quarantine" }).click();
    await cursorGoesTo(workbench, lineOf("tool quarantine"));

    const transform = () => view.locator(".drawing > g").getAttribute("transform");
    for (const key of ["+", "ArrowDown"]) {
      const before = await transform();
      await view.locator(".drawing").press(key);
      await becomes(async () => (await transform()) === before, false);
    }
    const moved = await transform();
    await typeAt(workbench, lineOf("commit -> done"), "  commit -> ".length + 1, "nowhere -> ");
    await becomes(namesOf(view, ".kind-undeclared"), ["nowhere"]);
    await view.locator(".badge.error").first().waitFor({ state: "attached" });
    assert.equal(await transform(), moved);
  },

  async "one click replays the way by which bad work lands, and the path can be saved"(workbench, folder) {
    await workbench.open("stale.bot");
    await workbench.command("Botwright: Show Graph");
    const view = workbench.webview();
    await view.getByText("mend edits after tests ran; gate reads the old result").first().waitFor();
    await view.getByRole("button", { name: "Show the way through" }).first().click();
    const steps = () => view.getByRole("list", { name: "Steps" }).getByRole("listitem").allTextContents();
    await becomes(steps, "build tests gate review mend gate review done".split(" "));
    await view.getByRole("button", { name: "Save as fixtures…" }).click();
    await nameFile(workbench, "bad.fixtures.json");
    await workbench.page.locator(".tab", { hasText: "bad.fixtures.json" }).waitFor();
    assert.deepEqual(JSON.parse(readFileSync(path.join(folder, "bad.fixtures.json"), "utf8")).review, [
      { approved: false },
      { approved: true },
    ]);
  },

  async "a node's dry run leaves the graph in view, though the bot has the focus"(workbench) {
    await openGraph(workbench, "beside.bot", "Botwright: Show Graph");
    await workbench.webview(0).getByRole("button", { name: "tool quarantine" }).click();
    await cursorGoesTo(workbench, lineOf("tool quarantine"));
    await workbench.command("View: Focus First Editor Group");
    await workbench.command("Botwright: Dry-Run This Node");
    await becomes(() => workbench.page.locator("iframe.webview:visible").count(), 2);
  },

  async "a dry run shows where a path dies, opens a step, saves fixtures, and goes stale"(workbench, folder) {
    const view = await openGraph(workbench, "workflow.bot", "Botwright: Dry-Run the Workflow");
    await becomes(namesOf(view, ".node.dead"), ["quarantine"]);

    await view.getByRole("button", { name: "Save as fixtures…" }).click();
    await nameFile(workbench, "dies.json");
    const saved = () => JSON.parse(readFileSync(path.join(folder, "dies.json"), "utf8")).run_tests;
    await becomes(saved, { passed: false, flaky: true });

    await view.locator(".node.dead .box").click({ position: { x: 6, y: 20 } });
    await becomes(() => workbench.page.locator("iframe.webview").count(), 2);
    assert.equal(await workbench.webview(1).locator(".line .hole.given").textContent(), "'true'");

    const graph = workbench.webview(0);
    await graph.getByRole("radio").first().check();
    await becomes(namesOf(graph, ".node.picked"), ["commit", "done", "mend", "run_tests"]);
    await graph.getByText("fails beyond the two passes").waitFor();

    await workbench.command("View: Focus First Editor Group");
    await workbench.open("workflow.bot");
    await typeAt(workbench, 1, 4, "It ");
    await graph.getByText("stale").waitFor();
  },
};
