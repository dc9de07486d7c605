import fc from "fast-check";
import { REPORT_TESTS, tool } from "../rules/facade/examples";

// Small workflows of writers, checks and a judge, wired at random. Each node that answers has the one bool `f`.

const MODEL = 'backend: claude_code\n  model: "m"\n  user: "Go."';

export const WRITERS = ["w1", "w2"];
/** `f` is the status of the tests. */
export const REPORTERS = ["t1", "t2"];
/** It fails the run when the tests do. */
export const LIVE_CHECK = "live";

const ORDER = ["w1", "t1", "w2", "t2", "j", LIVE_CHECK, "g", "ship"];
const READS = ["outputs.w1.f", "outputs.t1.f", "outputs.t2.f", "outputs.j.f", "vars.v"];

const literal = fc.tuple(fc.constantFrom("", "", "", "!"), fc.constantFrom(...READS)).map((parts) => parts.join(""));

const formula = fc.oneof(
  literal,
  fc.tuple(literal, fc.constantFrom("&&", "&&", "||"), literal).map((parts) => parts.join(" ")),
  fc.tuple(literal, literal, literal).map((parts) => `if(${parts.join(", ")})`),
);

const branch = fc.record({
  when: fc.oneof(
    fc.constantFrom("f", "f", "not f"),
    formula.map((text) => `"${text}"`),
  ),
  /** How far ahead it leads, or how far back. */
  step: fc.integer({ min: -4, max: 4 }),
});

const wiring = fc.record({
  isUsed: fc.boolean(),
  branches: fc.array(branch, { maxLength: 2 }),
  otherwise: fc.constantFrom("next", "next", "fail", "fail", "none"),
});

export const randomWorkflows = fc
  .tuple(fc.array(wiring, { minLength: ORDER.length, maxLength: ORDER.length }), formula)
  .map(([wirings, gate]) => {
    const used = ORDER.filter((name, index) => wirings[index]?.isUsed || name === "w1" || name === "t1");
    let loops = 0;
    const edges = used.flatMap((name, index) => {
      const { branches = [], otherwise } = wirings[ORDER.indexOf(name)] ?? {};
      const ahead = (step: number) => used[index + step] ?? "done";
      const answers = name !== LIVE_CHECK && name !== "ship";
      const tested = (answers ? branches : []).map(({ when, step }) =>
        step > 0 || loops >= 2
          ? `${name} -> ${ahead(Math.max(1, step))} when ${when}`
          : `${name} -> ${used[Math.max(0, index + step)]} when ${when} as loop${++loops}(1)`,
      );
      const last = tested.length === 0 || otherwise === "next" ? ahead(1) : otherwise;
      return [...tested, ...(last === "none" ? [] : [`${name} -> ${last}`])];
    });
    return [
      "vars:\n  v: bool = false\n\nschema flag:\n  f: bool\n",
      ...WRITERS.map((name) => `agent ${name}:\n  ${MODEL}\n  tools: [write_file]\n  output: flag\n`),
      ...REPORTERS.map((name) => tool(name, REPORT_TESTS.replaceAll("passed", "f"), "f: bool")),
      `judge j:\n  ${MODEL}\n  output: flag\n`,
      tool(LIVE_CHECK, "go test ./..."),
      `compute g:\n  output: flag\n  expr:\n    f: "!(!(${gate}))"\n`,
      tool("ship", "git push"),
      `workflow main:\n  entry: w1\n${edges.map((edge) => `  ${edge}\n`).join("")}`,
    ].join("\n");
  });
