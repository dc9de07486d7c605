import { expect, test } from "vitest";
import { botwright, scratchFolder } from "../testing/cli";
import { workflowFixture } from "../testing/workflow";

test("exit statuses, and a path that is printed and replayed", { timeout: 120_000 }, () => {
  const folder = scratchFolder({
    "a.bot": workflowFixture("only-the-search.bot"),
    "b.bot": "workflow w:\n  entry: x\n",
  });
  const run = (args: string, input = "") => botwright(folder, ["dry-run", ...args.split(" ")], { input });
  const report = run("a.bot --strict --format json");
  expect([report.status, JSON.parse(report.stdout)]).toMatchObject([0, { clean: true, search: { failing: true } }]);
  const saved = run("a.bot --strict-search --path 3");
  expect(saved.status).toBe(1);
  expect(run("a.bot --strict --fixtures -", saved.stdout)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("a.bot:21:25: hotfix [unresolved_ref]"),
  });
  expect(run("b.bot")).toMatchObject({ status: 1, stdout: expect.stringContaining("does not compile") });
  expect(run("a.bot --fixtures absent.json")).toMatchObject({ status: 2, stdout: "" });
});
