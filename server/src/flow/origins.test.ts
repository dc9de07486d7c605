import { expect, test } from "vitest";
import { toolBodiesOf } from "../model/bodies";
import { bodyScope } from "../model/resolve";
import { referencesOf } from "../syntax/strings/template";
import { filesOf, MAIN, unitOf, workspaceOf } from "../testing/bots";
import { conditionsOf } from "./guards";
import { freeTextOriginsOf, isClosed, isNodeOrigin, originsOf } from "./origins";

const PLAN = `
vars:
  base: string = "main"

schema answer:
  title: string
  size: string [enum: "s", "l"]
  items: string[]

agent plan:
  output: answer
  publish: planned
`;

/** What is known of the one reference in a tool, `run`. */
function trace(reference: string, rest: string) {
  const unit = unitOf(`${PLAN}\ntool run:\n  command: "echo {{${reference}}}"\n\n${rest}`);
  const body = toolBodiesOf(unit.nodes.get("run")!)[0]!;
  const place = [unit, bodyScope(body), referencesOf(body.text)[0]!] as const;
  const origins = originsOf(...place).map((origin) =>
    isNodeOrigin(origin) ? `${origin.kind} ${origin.node.name}.${origin.field}` : origin.kind,
  );
  return { origins: origins.sort(), closed: isClosed(...place), free: freeTextOriginsOf(...place).length > 0 };
}

const workflow = (...edges: string[]) => `workflow w:\n  entry: plan\n${edges.map((edge) => `  ${edge}\n`).join("")}`;
const computed = (expression: string) =>
  `compute c:\n  expr:\n    x: "${expression}"\n\n${workflow("plan -> c -> run")}`;
const TITLE = { origins: ["model plan.title"], closed: false, free: true };

test("follows outputs, artifacts, mappings and routers", () => {
  expect(trace("outputs.plan.title", workflow("plan -> run"))).toEqual(TITLE);
  expect(trace("artifacts.planned.title", workflow("plan -> run"))).toEqual(TITLE);
  const routed = workflow('plan -> r with { t: "{{input.title}}" }', 'r -> run with { x: "Re: {{input.t}}" }');
  expect(trace("input.x", `router r:\n  mode: condition\n\n${routed}`)).toEqual(TITLE);
});

test("takes every incoming mapping", () => {
  const edges = workflow(
    'plan -> run with { x: "{{input.title}}" }',
    'run -> run as again(2) with { x: "{{vars.base}}" }',
  );
  expect(trace("input.x", edges).origins).toEqual(["model plan.title", "var"]);
});

test("finds the item of a fan-out in its collection", () => {
  const router = 'router r:\n  mode: fan_out_each\n  over: "{{outputs.plan.items}}"\n  as: job\n\n';
  expect(trace("outputs.r.job", router + workflow("plan -> r -> run")).origins).toEqual(["model plan.items"]);
  expect(trace("outputs.r.index", router + workflow("plan -> r -> run")).origins).toEqual(["engine"]);
});

test("an enum stays closed through an input", () => {
  const edges = workflow('plan -> run with { x: "{{input.size}}" }');
  expect(trace("input.x", edges)).toEqual({ origins: ["model plan.size"], closed: true, free: false });
});

test("text that a compute only tests does not arrive", () => {
  expect(trace("outputs.c.x", computed("'fix: ' + outputs.plan.title"))).toEqual(TITLE);
  expect(trace("outputs.c.x", computed("if(outputs.plan.title == '', 'a', 'b')"))).toEqual({ ...TITLE, free: false });
});

test("ends on a compute that reads itself", () => {
  expect(trace("outputs.c.x", computed("outputs.c.x + outputs.plan.title"))).toEqual(TITLE);
});

test("what is missing or half typed is unknown", () => {
  const unknown = { origins: ["unknown"], closed: false, free: false };
  expect(trace("input.x", workflow("plan -> run"))).toEqual(unknown);
  expect(trace("outputs.nobody.x", workflow("plan -> run"))).toEqual(unknown);
  expect(trace("outputs.c.x", computed("outputs.plan.title +"))).toEqual(unknown);
});

test("follows a chain of thousands of computes", () => {
  const chain = Array.from(
    { length: 3000 },
    (_, n) => `compute c${n}:\n  expr:\n    title: "outputs.${n ? `c${n - 1}` : "plan"}.title"\n\n`,
  );
  expect(trace("outputs.c2999.title", chain.join("") + workflow("plan -> run"))).toEqual(TITLE);
});

test("origins outlast an edit to the body of their tool, and not one to its output", () => {
  const bot = (body: string, output: string) =>
    `schema a:\n  ok: bool\n\nschema b:\n  ok: int\n\ntool plan:\n  command: "${body}"\n  output: ${output}\n\n` +
    workflow("plan -> done when ok");
  const workspace = workspaceOf(filesOf(""));
  workspace.snapshot().unitOf(MAIN);
  const conditionIn = (text: string) => {
    workspace.setText(MAIN, text);
    return [...conditionsOf(workspace.snapshot().unitOf(MAIN)!).values()][0]!;
  };
  const first = conditionIn(bot("make a", "a"));
  expect(conditionIn(bot("make b", "a"))).toBe(first);
  expect([first, conditionIn(bot("make b", "b"))].map(({ requires }) => requires.length)).toEqual([1, 0]);
});
