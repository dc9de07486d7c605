import { describe, expect, test } from "vitest";
import { fixAll } from "../fixes/fix-all";
import { MAIN, snapshotOf } from "../testing/bots";
import { diagnosticsOf } from "../testing/check";
import { vectors } from "../testing/vectors";
import { RULES } from ".";
import type { Example } from "./rule";

const cases = vectors<{ id: string; rule: string; bot: string; line: number | null; fixed?: string; refuses?: true }>(
  "pitfalls",
);

describe.each(RULES)("$id", (rule) => {
  const codesIn = (example: Example) =>
    new Set(diagnosticsOf(new RegExp(`^${rule.id}$|^E00`), example).map(({ code }) => code));

  test("flags its flagged examples", () => {
    expect(rule.examples().flagged).not.toEqual([]);
    for (const example of rule.examples().flagged)
      expect(codesIn(example), JSON.stringify(example)).toEqual(new Set([rule.id]));
  });

  test("is quiet on its quiet examples", () => {
    expect(rule.examples().quiet).not.toEqual([]);
    for (const example of rule.examples().quiet) expect(codesIn(example), JSON.stringify(example)).toEqual(new Set());
  });

  test.each(cases.filter((vector) => vector.rule === rule.id))("vector $id", ({ bot, line, fixed, refuses }) => {
    const snapshot = snapshotOf(bot);
    const wanted = ({ code }: { code: string }) => code === rule.id;
    const lineOf = (offset: number) => snapshot.lines(MAIN).positionAt(offset).line + 1;
    const found = snapshot.diagnostics(MAIN).filter(wanted);
    expect(found.map(({ location }) => lineOf(location.start))).toEqual(line === null ? [] : [line]);

    const { after, refused } = fixAll(snapshot, [MAIN], { wanted });
    expect(after.text(MAIN), refused[0]?.refusal.detail).toBe(fixed ?? bot);
    if (refuses) expect(refused).toHaveLength(1);
  });
});
