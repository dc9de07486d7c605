import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { INTERPRETERS } from "../../dry-run/body-rendering";
import { randomTools } from "../../testing/random-tools";
import { hasInterpreters, StubbedRuns } from "../../testing/stubbed-runs";
import { shownExit } from "../../testing/summaries";
import { MappedText } from "../../text/mapped-text";
import { codeOf } from "../code";
import { summarize } from "./summarize";
import { allOf, ALWAYS, and, canBoth, not, or } from "./values/conditions";
import { snapshot } from "./values/snapshots";
import { textPartsOf } from "./values/texts";
import { isSure, stringOf, typeOf } from "./values/values";

// Runs generated tools for real, with each stub passing and failing, and looks for each run among the exits.

const RUNS = Number(process.env.PROPERTY_RUNS ?? 200);

const stub = (name: string) => `case "$FAILING" in *${name}*) exit 2;; esac; echo "one two"`;
const stubs = hasInterpreters("jq") ? new StubbedRuns({ alpha: stub("alpha"), beta: stub("beta") }) : undefined;
afterAll(() => stubs?.dispose());

const kindOf = (data) => (data === null ? "null" : Array.isArray(data) ? "list" : typeof data);

function admits(value, data): boolean {
  if (value.kind === "choice") return value.options.some((option) => admits(option.value, data));
  if (value.kind === "constant") return value.value === data;
  if (value.kind === "text")
    return typeof data === "string" && textPartsOf(value).every((part) => data.includes(stringOf(part) ?? ""));
  if (value.kind !== "object") return (typeOf(value)?.replace("integer", "number") ?? kindOf(data)) === kindOf(data);
  const hasAll = [...value.entries].every(([key, entry]) =>
    key in data ? admits(entry.value, data[key]) : entry.when !== ALWAYS,
  );
  return hasAll && (value.more !== undefined || Object.keys(data).every((key) => value.entries.has(key)));
}

function objectIn(stdout: string) {
  try {
    const data = JSON.parse(stdout);
    return kindOf(data) === "object" ? data : undefined;
  } catch {
    return undefined;
  }
}

function isExit({ status, succeeds, output, when }, run, known): boolean {
  if (!canBoth(when, known) || !admits(status, run.status) || succeeds === (run.status !== 0)) return false;
  const object = objectIn(run.stdout);
  if (output.kind === "unknown") return true;
  if (output.kind !== "object") return !object && (output.kind === "blank") === (run.stdout.trim() === "");
  return object ? admits(snapshot(output.answer, and(when, known)), object) : output.others.length > 0;
}

const isCall = ({ argv }, words) =>
  !argv.every(isSure) ||
  (argv.length === words.length && argv.every(({ value }, index) => admits(value, words[index])));

const nameOf = ({ argv }) => stringOf(argv[0]?.value) ?? "";

test.runIf(stubs)(
  "every real run is among the exits, with its keys, constants, status and argv",
  { timeout: 120_000 + RUNS * 1000 },
  () => {
    const counts = { runs: 0, exact: 0 };
    const property = fc.property(randomTools, ({ language, text }) => {
      const summaryOf = (assumptions?) =>
        summarize(
          { code: codeOf(MappedText.detached(text)), interpreter: language },
          /sh$/.test(language) ? "shell" : language,
          assumptions,
        );
      const open = summaryOf();
      const used = ["alpha", "beta"].filter((name) => text.includes(name));
      for (const failing of used.reduce((sets, name) => sets.flatMap((set) => [set, set + name]), [""])) {
        const run = stubs!.run({ interpreter: INTERPRETERS[language], field: "script", rendered: text } as never, {
          FAILING: failing,
        });
        const result = (name) =>
          failing.includes(name)
            ? { status: 2, stdout: "", stderr: "" }
            : { status: 0, stdout: "one two\n", stderr: "" };
        const assumed = summaryOf({
          command: ([name]) => (used.includes(name) ? result(name) : undefined),
          environment: () => null,
        });
        const outcomes = open.commands.filter((command) => used.includes(nameOf(command)));
        const asRun = allOf(
          outcomes.map((command) =>
            or(not(command.when), failing.includes(nameOf(command)) ? not(command.succeeds) : command.succeeds),
          ),
        );
        for (const [summary, known] of [
          [open, asRun],
          [assumed, ALWAYS],
        ] as const) {
          const about = `${text}\n\nfailing: ${failing}, ${JSON.stringify(run)}\n${summary === open ? "open" : "assumed"}: ${summary.exits.map(shownExit).join("\n")}`;
          expect(
            summary.exits.some((exit) => isExit(exit, run, known)),
            about,
          ).toBe(true);
          const missed = run.calls.filter((words) => !summary.commands.some((command) => isCall(command, words)));
          expect(summary.unread.length > 0 ? [] : missed, about).toEqual([]);
        }
        counts.runs++;
        counts.exact += Number(assumed.exits.length === 1 && assumed.exits[0].output.kind !== "unknown");
      }
    });
    fc.assert(property, { seed: 18, numRuns: RUNS, endOnFailure: true });
    if (process.env.PROPERTY_RUNS) console.log(counts);
    // A summary that knows nothing would pass all the rest.
    expect(counts.exact / counts.runs).toBeGreaterThan(0.7);
  },
);
