import { expect, test } from "vitest";
import { MAIN, snapshotOf } from "../../testing/bots";
import { vectors } from "../../testing/vectors";
import type { EngineSeverity } from "./check";

test.each(vectors<{ id: string; bot: string; errors: string[]; warnings: string[] }>("validate"))(
  "$id",
  ({ bot, errors, warnings }) => {
    const verdicts = snapshotOf(bot)
      .diagnostics(MAIN)
      .flatMap(({ engine }) => engine);
    const codes = (wanted: EngineSeverity) =>
      [...new Set(verdicts.filter(({ severity }) => severity === wanted).map(({ code }) => code))].sort();
    expect({ errors: codes("error"), warnings: codes("warning") }).toEqual({ errors, warnings });
  },
);
