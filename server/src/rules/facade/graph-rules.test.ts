import { describe, expect, test } from "vitest";
import type { Fixture } from "../../testing/bots";
import { diagnosticsOf } from "../../testing/check";
import { sourceOf } from "../../text/site";
import { bot, builder, decides, prompted, REPORT_TESTS, reviewer, SAVE, tool } from "./examples";

const found = (fixture: Fixture) =>
  diagnosticsOf("facade/", fixture).map(({ code, site }) => `${code.slice("facade/".length)} «${sourceOf(site)}»`);

const BUILD = builder("complete: bool");
const TESTS = tool("tests", REPORT_TESTS, "passed: bool");
const REVIEW = reviewer(["approved: bool"]);
const ROUTER = "router route:\n  mode: condition\n";
const FAN = "router fan:\n  mode: fan_out_all\n";
const PERSON = "human owner:\n  min_answers: 1\n";
const compute = (name: string, expression: string) =>
  `schema ${name}_out:\n  go: bool\n\ncompute ${name}:\n  output: ${name}_out\n  expr:\n    go: "${expression}"\n`;

describe("self-report", () => {
  test("sees through computes, routers and vars", () => {
    const nodes = [
      BUILD,
      compute("a", "outputs.build.complete == true"),
      compute("b", "outputs.a.go && !vars.dry"),
      ROUTER,
    ];
    const edges = ["build -> a -> b", 'b -> route with { ship: "{{input.go}}" }', ...decides("route", "ship")];
    expect(found(bot(nodes, ...edges))).toEqual(["self-report «when ship»"]);
  });

  test.each([
    ["a reviewer follows", [reviewer([])], ["build -> review when complete", "review -> done"]],
    ["a person follows", [PERSON], ["build -> owner when complete", "owner -> done"]],
    [
      "the commit tests first",
      [tool("save", "make test && git commit -a")],
      ["build -> save when complete", "save -> done"],
    ],
    [
      "a gate came first",
      [TESTS],
      ["build -> tests", "tests -> fail when not passed", 'tests -> done when "outputs.build.complete"'],
    ],
    ["a subbot follows", ['subbot verify:\n  source: "v.bot"\n'], ["build -> verify when complete", "verify -> done"]],
    ["the target is undeclared", [], ["build -> tes when complete", "tes -> done"]],
    ["a var can stand in for the claim", [], ['build -> done when "complete || vars.force"']],
  ])("is silent if %s", (_, nodes, edges) => expect(found(bot([BUILD, ...nodes], ...edges))).toEqual([]));
});

describe("unchecked-commit", () => {
  const SAVED = ["unchecked-commit «tool save»"];

  test("finds the way round a check", () => {
    const edges = ['build -> save when "vars.fast"', "build -> tests else", "tests -> save", "save -> done"];
    expect(found(bot([builder(), tool("tests", "go test ./..."), SAVE], ...edges))).toEqual(SAVED);
  });

  test("takes the backend from the workflow and the environment's default", () => {
    const withBackend = (backend: string) =>
      bot(['agent build:\n  model: "m"\n', SAVE], "build -> save -> done") + `  default_backend: "${backend}"\n`;
    expect([found(withBackend("${B:-codex}")), found(withBackend("claw")), found(withBackend("${B}"))]).toEqual([
      SAVED,
      [],
      [],
    ]);
  });

  test("names only the first of a commit and a push", () => {
    expect(found(bot([builder(), SAVE, tool("push", "git push")], "build -> save -> push -> done"))).toEqual(SAVED);
  });

  test.each([
    ["a formatter", tool("step", "gofmt -w ."), SAVED],
    ["an unknown program that is called a check", tool("run_tests", "./ci all"), []],
    ["an assertion", tool("step", "! grep -rq oldlib ."), []],
    ["a failing exit", tool("step", "[ -s CHANGELOG.md ] || exit 1"), []],
    ["a body that is half typed", tool("step", "if go te"), []],
    ["a node that is half typed", "tool step:\n  command:\n", []],
  ])("with %s in between", (_, node, wanted) => {
    const name = /tool (\w+)/.exec(node)?.[1];
    expect(found(bot([builder(), node, SAVE], `build -> ${name} -> save -> done`))).toEqual(wanted);
  });

  test("is not mended by a later writer", () => {
    expect(
      found(
        bot(
          [builder(), SAVE, "agent announce:\n  tools: [bash]\n"],
          "build -> save -> announce -> done",
          "worktree: auto",
        ),
      ),
    ).toEqual(SAVED);
  });

  test("trusts a commit that stands behind an if", () => {
    expect(
      found(bot([builder(), tool("save", "if npm test; then git commit -a; fi")], "build -> save -> done")),
    ).toEqual([]);
  });

  test("counts a check in a parallel branch", () => {
    const nodes = [builder(), FAN, tool("tests", "go test ./..."), "agent title:\n  readonly: true\n"];
    const edges = ["build -> fan", "fan -> title -> save", "fan -> tests -> save", "save -> done"];
    expect(found(bot([...nodes, `${SAVE}  await: wait_all\n`], ...edges))).toEqual([]);
    expect(found(bot([...nodes, `${SAVE}  await: best_effort\n`], ...edges))).toEqual(SAVED);
  });

  test("takes a model's choice of route for a decision", () => {
    expect(
      found(bot([builder(), "router pick:\n  mode: llm\n", SAVE], "build -> pick -> save -> done", "pick -> fail")),
    ).toEqual([]);
  });

  test("reports a group's tool once, for the uses at fault", () => {
    const group = `group ship:\n${SAVE.replace(/^(?=.)/gm, "  ")}\nuse ship as a\nuse ship as b\n`;
    const text = bot([builder(), tool("tests", "go test ./..."), group], "build -> a.save -> tests -> b.save -> done");
    expect(diagnosticsOf("facade/", `${text}  worktree: auto\n`)).toEqual([]);
    expect(diagnosticsOf("facade/", text).map(({ message }) => message)).toEqual([
      "save runs git commit on whatever build left, with no check in between. (in a.save)",
    ]);
  });

  test("works across files, and past a missing import that hides nothing on the way", () => {
    const main = (edge: string) => `import "lib/save.bot"\nimport "lib/gone.bot"\n\n${bot([builder()], edge)}`;
    expect(found({ "main.bot": main("build -> save -> done"), "lib/save.bot": SAVE })).toEqual(SAVED);
    expect(found({ "main.bot": main("build -> gone -> save -> done"), "lib/save.bot": SAVE })).toEqual([]);
  });
});

describe("verdict-unused", () => {
  const unused = (nodes: string[], ...edges: string[]) =>
    found(bot([builder(), TESTS, ...nodes], "build -> tests", ...edges));

  test("is at the header", () => expect(unused([], "tests -> done")).toEqual(["verdict-unused «tool tests»"]));

  test.each([
    [
      "a later prompt shows the output",
      [reviewer([], ...prompted("Explain {{outputs.tests}}"))],
      ["tests -> review -> done"],
    ],
    ["an edge maps it", [PERSON], ['tests -> owner with { ok: "{{input.passed}}" }', "owner -> done"]],
    ["a contract returns it", ["contract c:\n  outputs:\n    ok: bool\n      from: tests.passed\n"], ["tests -> done"]],
    ["a condition is half typed", [], ['tests -> done when "pas &&"']],
    ["an edge is half typed", [], ["tests -> done", "tests -> fail when"]],
    ["an edge has no arrow yet", [], ["tests -> done", "tests"]],
    ["a later prompt is missing", ["agent tell:\n  user: elsewhere\n"], ["tests -> tell -> done"]],
    ["a later compute is half typed", [compute("gate", "outputs.tests.")], ["tests -> gate -> done"]],
  ])("is silent if %s", (_, nodes, edges) => expect(unused(nodes, ...edges)).toEqual([]));

  test("is not silenced by a half-typed node that comes before", () => {
    const text = bot(["tool prepare:\n  command:\n", builder(), TESTS], "prepare -> build -> tests -> done");
    expect(found(text)).toEqual(["verdict-unused «tool tests»"]);
  });
});

describe("exhausted-to-done", () => {
  test("finds the verdict on another node of the cycle", () => {
    const edges = [
      "tests -> done when passed",
      "tests -> build else",
      "build -> tests as retry(3)",
      "build -> done else",
    ];
    expect(found(bot([builder(), TESTS], ...edges))).toEqual(["exhausted-to-done «build -> done else»"]);
  });

  test("is silent where only passing work goes round", () => {
    const items = [
      "build -> review",
      ...decides("review", "approved", "next"),
      "next -> build as items(9)",
      "next -> done",
    ];
    expect(found(bot([builder(), REVIEW, tool("next", "./advance now")], ...items))).toEqual([]);
    const soak = ["tests -> fail when not passed", "tests -> tests when passed as soak(3)", "tests -> done"];
    expect(found(bot([TESTS], ...soak))).toEqual([]);
  });

  test("is silent on a person's verdict, and on a foreach", () => {
    const person = "schema answer:\n  approved: bool\n\nhuman owner:\n  output: answer\n";
    expect(
      found(
        bot([builder(), person], "build -> owner", "owner -> build when not approved as again(3)", "owner -> done"),
      ),
    ).toEqual([]);
    const each = [
      "build -> review",
      "review -> done when approved",
      'review -> build as foreach f(x in "{{vars.xs}}")',
      "review -> done",
    ];
    expect(found(bot([builder(), REVIEW], ...each))).toEqual([]);
  });
});

describe("fail-open-fallback", () => {
  test("takes a quoted test of the field for `when f`", () => {
    expect(
      found(bot([TESTS], "tests -> fail when not passed", 'tests -> done when "passed == true"', "tests -> done")),
    ).toEqual([]);
  });

  test("is silent when it is the `when not` edge that commits", () => {
    const status = tool("status", "./status --json", "clean: bool");
    expect(found(bot([status, SAVE], "status -> save when not clean", "status -> done", "save -> done"))).toEqual([]);
  });
});

describe("either-or-gate", () => {
  const gated = (expression: string, edge = "gate -> done when go") =>
    found(bot([BUILD, TESTS, compute("gate", expression)], "build -> tests -> gate", edge));

  test.each([
    ["outputs.build.complete or outputs.tests.passed", ["either-or-gate «or»"]],
    ["vars.force || outputs.tests.passed || outputs.build.complete", ["either-or-gate «||»"]],
    ["outputs.tests.passed || outputs.build.complete || outputs.build.complete", ["either-or-gate «||»"]],
    ["outputs.tests.passed || (vars.lax && outputs.build.complete)", []],
    ["!(outputs.tests.passed || outputs.build.complete)", ["inverted-gate «when go»"]],
  ])("%s", (expression, wanted) => expect(gated(expression)).toEqual(wanted));

  test("follows two negations", () => {
    expect(gated("!(outputs.tests.passed || outputs.build.complete)", "gate -> done when not go")).toEqual([
      "either-or-gate «||»",
    ]);
  });

  test("is silent when an earlier edge has required the verdict", () => {
    const nodes = [BUILD, TESTS, compute("gate", "outputs.tests.passed || outputs.build.complete")];
    expect(found(bot(nodes, "build -> tests", ...decides("tests", "passed", "gate"), "gate -> done when go"))).toEqual(
      [],
    );
  });
});

describe("rules that read prompts", () => {
  const reviewing = (prompt: string, ...fields: string[]) =>
    found(
      bot(
        [builder(), reviewer(["clean: bool", ...fields], ...prompted(prompt))],
        "build -> review",
        ...decides("review", "clean"),
      ),
    );

  test.each([
    [
      "Read `git -C {{vars.dir}} diff --stat HEAD~1..HEAD`.",
      ["wrong-diff «git -C {{vars.dir}} diff --stat HEAD~1..HEAD»"],
    ],
    ["Read git show HEAD: it has the work.", ["wrong-diff «git show HEAD»"]],
    ["Compare with git show HEAD:go.mod.", []],
    ["Look at git diff HEAD~12 for context.", []],
    ["Avoid this:\n\ngit show HEAD", []],
    [
      "Set clean if `rg oldlib -g '!legacy/**'` prints nothing.",
      ["model-scanner «judge review»", "scoped-scan «rg oldlib -g '!legacy/**'»"],
    ],
    [
      "Set clean if this is empty:\ngit grep 'oldlib' -- \\\n  ':!compat'",
      ["model-scanner «judge review»", "scoped-scan «git grep 'oldlib' -- \\\n      ':!compat'»"],
    ],
    ["Set clean if you find no mistakes, and find the time to grep around.", []],
    ["Do not count the files; set clean from the log.", []],
    ["Count the files.\na\nb\nc\nSet clean.", []],
  ])("%j", (prompt, wanted) => expect(reviewing(prompt)).toEqual(wanted));

  test("reads a bundle's prompt file", () => {
    const main = bot(
      [builder(), reviewer(["approved: bool"], "user: brief")],
      "build -> review",
      ...decides("review", "approved"),
    );
    expect(found({ "main.bot": main, "prompts/brief.md": "# Review\n\nRun git show HEAD.\n" })).toEqual([
      "wrong-diff «git show HEAD»",
    ]);
  });
});

describe("a way round a check", () => {
  const SHIP = tool("ship", "git push");
  const round = (nodes: string[], ...edges: string[]) =>
    found(bot([BUILD, TESTS, SHIP, ...nodes], "build -> tests", "tests -> ship when passed", ...edges, "ship -> done"));

  test("is reported where a model waves failed work through", () => {
    expect(round([REVIEW], "tests -> review when not passed", ...decides("review", "approved", "ship"))).toEqual([
      "bypassed-check «tests -> review when not passed»",
    ]);
  });

  test.each([
    ["a var", [], ['tests -> ship when "vars.force"', "tests -> fail"]],
    [
      "a var further on",
      [ROUTER],
      ["tests -> route when not passed", 'route -> ship when "vars.force"', "route -> fail"],
    ],
    ["a person", [PERSON], ["tests -> owner when not passed", "owner -> ship"]],
    [
      "a push to elsewhere",
      [tool("park", "git push origin HEAD:wip")],
      ["tests -> park when not passed", "park -> done"],
    ],
    ["a reset", [tool("undo", "git reset --hard")], ["tests -> undo when not passed", "undo -> ship"]],
  ])("is a choice with %s", (_, nodes, edges) => expect(round(nodes, ...edges)).toEqual([]));

  test("is reported for either of two checks", () => {
    const lint = tool("lint", REPORT_TESTS.replace("go test", "go vet"), "passed: bool");
    const gate = (operator: string) => `lint -> done when "passed ${operator} outputs.tests.passed"`;
    const findings = (operator: string) =>
      found(bot([builder(), TESTS, lint], "build -> tests -> lint", gate(operator)));
    expect([findings("||"), findings("&&")]).toEqual([["either-or-gate «||»"], []]);
  });
});

test("a verdict that only a timeout can make false is reported", () => {
  const body = (passed: string) =>
    tool(
      "tests",
      `import json, subprocess\ntry:\n    done = subprocess.run(['./ci'], stdout=2, timeout=9)\n    ok = ${passed}\nexcept Exception:\n    ok = False\nprint(json.dumps({'passed': ok}))`,
      "passed: bool",
    ).replace("command: |", "language: py\n  script: |");
  const codes = (passed: string) =>
    diagnosticsOf("facade/constant", bot([builder(), body(passed)], "build -> tests", ...decides("tests", "passed")))
      .length;
  expect([codes("True"), codes("done.returncode == 0"), codes("done.returncode in (0, 1)")]).toEqual([1, 0, 0]);
});

test("a yes that starts the work on each item is no inverted gate", () => {
  const edges = ["review -> build when approved", "review -> done", "build -> review as items(9)", "build -> done"];
  expect(found(bot([builder(), REVIEW], ...edges))).toEqual([]);
});
