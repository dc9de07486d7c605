import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { codeServerHome, withEditor } from "../editor/code-server.mjs";
import { packageExtension } from "../build/packages.mjs";
import { scratchFolder } from "../lib/scratch.mjs";
import { exampleProject } from "./project.mjs";

/** The line and column, from 1, of a text in a file. */
function placeOf(file, text) {
  const lines = readFileSync(file, "utf8").split("\n");
  const line = lines.findIndex((candidate) => candidate.includes(text));
  return [line + 1, lines[line].indexOf(text) + 1];
}

export async function testExtension({ test, skip }) {
  const vsix = await packageExtension(scratchFolder());
  if (!codeServerHome) return skip("installing it needs code-server (set CODE_SERVER_HOME)");

  const { folder, file } = exampleProject();
  await withEditor({ folder, file, vsix, viewport: { width: 1500, height: 1000 } }, async (workbench) => {
    const { page } = workbench;

    await test("the example's faults are underlined", () => workbench.squiggles());

    await test("the lightbulb fixes one", async () => {
      await workbench.goTo(...placeOf(file, "BRANCH}"));
      // The editor drops a request for fixes that comes while it is still asking for its own lightbulb.
      await page.locator('.monaco-editor [class*="lightbulb"]:visible').first().waitFor();
      const action = page.locator(".action-widget .monaco-list-row.action").first();
      for (let tries = 0; tries < 10 && !(await action.isVisible()); tries++) {
        await page.keyboard.press("Control+.");
        await action.waitFor({ timeout: 3000 }).catch(() => {});
      }
      assert.ok(await action.isVisible(), "No fix was offered.");
      await page.keyboard.press("Enter");
      await page.locator(".view-line", { hasText: '"$BRANCH"' }).waitFor();
      await workbench.command("File: Revert File");
    });

    await test("a click in the hover opens the catalogue at the rule", async () => {
      const hover = await workbench.hover(...placeOf(file, "input.title}}"));
      await hover.locator('a[data-href^="command:botwright.openPitfalls"]').first().click();
      const heading = workbench.webview().getByRole("heading", { name: "raw-ref/in-quotes" });
      await heading.waitFor();
      assert.ok(await heading.evaluate(scrollsIntoView), "The page did not scroll to the rule.");
    });

    await test("the walkthrough opens a copy of the example, and fixes it", async () => {
      await workbench.command("View: Close All Editor Groups");
      await page.setViewportSize({ width: 1280, height: 800 });
      await workbench.command("Welcome: Open Walkthrough");
      await page.locator(".quick-input-list .monaco-list-row", { hasText: "Get Started with Botwright" }).click();
      await page.getByRole("button", { name: "Open the Example", exact: true }).click();
      await workbench.squiggles();
      await page.getByText("Fix it", { exact: true }).click();
      await page.getByRole("button", { name: "Fix All", exact: true }).click();
      await page.locator(".view-line", { hasText: '"$BRANCH"' }).waitFor();
    });

    await test("the walkthrough goes on to a dry run and the graph, in three columns that can be read", async () => {
      await page.getByText("Dry-run a node", { exact: true }).click();
      await page.getByRole("button", { name: "Dry-Run This Node", exact: true }).click();
      const field = await workbench.webview().getByLabel("input.title", { exact: true }).boundingBox();
      assert.ok(field.width > 200, `The value's field is ${field.width} pixels wide.`);
      await page.getByText("See the graph", { exact: true }).click();
      await page.getByRole("button", { name: "Show Graph", exact: true }).first().click();
      await page.getByRole("tab", { name: /Graph: release_notes/ }).waitFor();
      assert.equal(await page.locator(".editor-group-container").count(), 3);
      await page.getByText("with each edge coloured by how well it guards").waitFor({ timeout: 10_000 });
    });

    await test("its page in the Extensions view has no link or image that leads nowhere", async () => {
      await workbench.command("View: Show Extensions");
      await page.locator(".extension-list-item", { hasText: "Botwright" }).first().click();
      const readme = workbench.webview();
      await readme.getByRole("heading", { name: "Get started" }).waitFor();
      assert.equal(await readme.locator('img:not([src^="https:"]), a:not([href^="https:"], [href="#"])').count(), 0);
    });
  });
}

/** Runs in the page. */
function scrollsIntoView(element) {
  return new Promise((resolve) => {
    new globalThis.IntersectionObserver(([entry]) => entry.isIntersecting && resolve(true)).observe(element);
    setTimeout(resolve, 20_000, false);
  });
}
