import assert from "node:assert/strict";
import { becomes } from "./window.mjs";

const botOf = (command, edges = "  first -> done\n") =>
  `dsl: 2\n\ntool first:\n  command: |\n    ${command}\n\nworkflow main:\n  entry: first\n${edges}`;

const SENTENCE = `${"word ".repeat(40)}end`;
const CHAIN = Array.from({ length: 30 }, (_, step) => `step${step}`).join(" -> ");

export const files = {
  "placed.bot": botOf("echo placed"),
  "covered.bot": botOf("echo covered"),
  "wordy.bot": botOf(`names=(a b); gh pr create --body '${SENTENCE}'`),
  "tall.bot": botOf("true", `  first -> ${CHAIN} -> done\n`),
};

async function dryRun(workbench, name) {
  await workbench.open(name);
  await workbench.page
    .locator(`[data-uri$="/${name}"] .codelens-decoration a`, { hasText: "Dry-run this node" })
    .click();
  return workbench.webview();
}

export const tests = {
  async "the panel moves out of the way when its source is opened in its own group"(workbench) {
    const { page } = workbench;
    await (await dryRun(workbench, "placed.bot")).locator(".line", { hasText: "echo placed" }).waitFor();
    await page.getByRole("tab", { name: /Dry run/ }).click();
    await (await dryRun(workbench, "covered.bot")).locator(".line", { hasText: "echo covered" }).waitFor();
    assert.ok(await page.locator(".view-line", { hasText: "covered" }).isVisible());
  },

  async "a long argument opens whole, and under bash what dash would do is folded away"(workbench) {
    const panel = await dryRun(workbench, "wordy.bot");
    const last = panel.locator(".word:visible").last();
    assert.match(await last.textContent(), /…$/);
    await panel.getByRole("button", { name: "Show whole" }).click();
    await becomes(() => last.textContent(), SENTENCE);

    assert.equal(await panel.locator(":is(.notice, .card):visible").count(), 0);
    await panel.getByText("dash, which the engine does not use here, would not parse it").click();
    await panel.getByRole("heading", { name: "1 difference between bash and dash" }).waitFor();
  },

  async "the overview and the zoom buttons stand clear of the drawing"(workbench) {
    await workbench.open("tall.bot");
    await workbench.command("Botwright: Show Graph");
    const boxOf = (selector) => workbench.webview().locator(selector).boundingBox();
    const [overview, zoom, drawing] = [await boxOf(".overview"), await boxOf(".zoom"), await boxOf(".drawing")];
    assert.ok(overview.x + 1 > drawing.x + drawing.width);
    assert.ok(zoom.y + 1 > drawing.y + drawing.height);
  },
};
