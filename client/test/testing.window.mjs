import { readFileSync } from "node:fs";
import { becomes, nameFile, typeAt } from "./window.mjs";

const BOT = readFileSync(new URL("stale.bot", import.meta.url), "utf8");
const lineOf = (text) => BOT.slice(0, BOT.indexOf(text)).split("\n").length;

const SUITE = `version: 1
tests:
  - name: red tests fail
    outputs: {tests: {passed: false}}
    expect: {ends: fail}
  - name: mended work is tested again
    outputs: {tests: {passed: true}, review: [{approved: false}, {approved: true}]}
    expect: {visits: {tests: 2}}
`;

export const files = { "tested.bot": BOT, "tested.test.yaml": SUITE };

export const tests = {
  async "the Testing view runs a passing and a failing test, and follows an edit of the bot"(workbench) {
    const { page } = workbench;
    await workbench.open("tested.bot");
    await page
      .locator(".activitybar")
      .getByRole("tab", { name: /^Testing/ })
      .click();
    await page.locator(".test-explorer .monaco-list-row", { hasText: "tested.test.yaml" }).waitFor();
    await workbench.command("Test: Run All Tests");
    const summary = async () =>
      (await page.locator(".test-explorer .result-summary").textContent()).match(/\d\/\d/)?.[0];
    await becomes(summary, "1/2");

    await page
      .locator(".composite.title")
      .getByRole("button", { name: /Continuous Run/ })
      .click();
    await workbench.open("tested.bot");
    await typeAt(workbench, lineOf("mend -> gate"), "  mend -> ".length + 1, "tests # ");
    await becomes(summary, "2/2");
    await page
      .locator(".composite.title")
      .getByRole("button", { name: /Continuous Run/ })
      .click();

    await page.locator(".test-explorer .monaco-tl-twistie.collapsed").click();
    const row = page.locator(".test-explorer .monaco-list-row", { hasText: "red tests fail" });
    await row.hover();
    await row.getByRole("button", { name: "Show the Test's Path" }).click();
    const view = workbench.webview();
    await becomes(
      () => view.getByRole("list", { name: "Steps" }).getByRole("listitem").allTextContents(),
      ["build", "tests", "gate", "fail"],
    );
    await view.getByRole("button", { name: "Save as test…" }).click();
    await nameFile(workbench, "more.test.yaml");
    await page.locator(".test-explorer .monaco-list-row", { hasText: "more.test.yaml" }).waitFor();
    await typeAt(workbench, 9, 1, "      visits: { ");
    await page.locator(".squiggly-error").first().waitFor();
    await page.keyboard.press("Control+Space");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "review" }).waitFor();
    await page
      .locator(".part.panel")
      .getByRole("button", { name: /^Hide Panel/ })
      .click();
    await page.keyboard.press("Escape");
    await workbench.command("File: Save All Files");
    await workbench.command("View: Show Explorer");
  },
};
