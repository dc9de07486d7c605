import { readFileSync } from "node:fs";
import { becomes, typeAt } from "./window.mjs";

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
    await workbench.command("Testing: Focus on Test Explorer View");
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
    await workbench.command("View: Show Explorer");
    await workbench.command("View: Toggle Panel Visibility");
  },
};
