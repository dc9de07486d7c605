import { expect, test } from "vitest";
import { dryRun } from "../../testing/dry-run";
import type { Style, Styles } from "../text-writer";
import { nodeReportText } from "./text-report";

const marking = (style: Style) => [style, (text: string) => `<${style}>${text}`];
const STYLES = Object.fromEntries((["heading", "faint", "error", "warning", "info"] as const).map(marking)) as Styles;
const linesOf = (bot: string) =>
  nodeReportText(dryRun(bot), STYLES)
    .split("\n")
    .map((line) => line.trim());

test("where the engine uses bash, all that dash has to say is faint, and says that it does not apply", () => {
  const lines = linesOf("tool t:\n  command: |\n    names=(a b)\n");
  const ofDash = lines.slice(lines.findIndex((line) => line.includes("dash"))).filter(Boolean);
  expect(ofDash[0]).toMatch(/dash \(which the engine does not use here\): does not parse/);
  expect(ofDash.length).toBeGreaterThan(2);
  expect(ofDash.filter((line) => !line.startsWith("<faint>"))).toEqual([]);
});

test("where the engine uses dash, its objection is an error", () => {
  const lines = linesOf("tool t:\n  language: sh\n  script: |\n    names=(a b)\n");
  const verdict = lines.findIndex((line) => line.startsWith("<heading>dash (the engine's shell): does not parse"));
  expect(lines[verdict + 1]).toMatch(/^<error>/);
});
