import { expect, test } from "vitest";
import { flow } from "../../testing/flows";
import { walked } from "../../testing/workflow";
import { workflowReportText } from "./text-report";

const verdictOf = (text: string) => /^Verdict: (.*)/m.exec(workflowReportText(walked(text)))?.[1];

const BROKEN = 'tool b:\n  language: py\n  script: "print(1"\n';
const NEVER = '\n  a -> b when "1 > 2"\n  a -> done else\n  b -> done\n';

test("a bot with nothing against it is clean", () => {
  expect(verdictOf(flow("\n  a -> done\n"))).toBe("clean.");
  expect(walked(flow("\n  a -> done\n")).reservations).toBeUndefined();
});

test("an error of check on a walked node is named, and the engine's verdict stays", () => {
  const report = walked(flow("\n  a -> b\n  b -> done\n", BROKEN));
  expect(report).toMatchObject({
    clean: true,
    failing: false,
    reservations: [{ errors: [{ code: "syntax/python" }] }],
  });
  expect(workflowReportText(report)).toMatch(
    /Verdict: clean in the passes, but check finds 1 error in what was walked\.\n +\S*main.bot:4:\d+: syntax\/python/,
  );
});

test("an error in a subbot's child counts", () => {
  const child = flow("\n  a -> b\n  b -> done\n", BROKEN);
  const main = flow("\n  a -> done\n", 'subbot a:\n  source: "child.bot"\n');
  const [reservation] = walked({ "main.bot": main, "child.bot": child }).reservations ?? [];
  expect(reservation?.errors).toMatchObject([{ path: expect.stringContaining("child.bot") }]);
});

test("a node that no path reaches is named, and its errors are not counted", () => {
  expect(verdictOf(flow(NEVER, BROKEN))).toBe("clean in the passes, but b was not reached.");
});

test("says when no path reaches done", () => {
  expect(verdictOf(flow("\n  a -> fail\n"))).toBe("clean in the passes, but no path reaches done.");
});

test("a replay is not blamed for the nodes beside its path", () => {
  const text = flow("\n  a -> b when ok\n  a -> done else\n  b -> done\n");
  const short = walked(text).paths.find(({ visits }) => visits.every(({ node }) => node !== "b"));
  expect(walked(text, { fixtures: short?.fixtures }).reservations).toBeUndefined();
});
