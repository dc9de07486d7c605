import { expect, test } from "vitest";
import { MAIN, snapshotOf, withWorkflow } from "../testing/bots";
import { fixAll } from "./fix-all";

const fixed = (bot: string, suggestions?: "bulk" | "chosen", code?: string) =>
  fixAll(snapshotOf(withWorkflow(bot)), [MAIN], {
    suggestions,
    wanted: (diagnostic) => code === undefined || diagnostic.code === code,
  }).after.text(MAIN);

const COMMITS = `agent build:\n  backend: "claude_code"\n  user: "Change the code."\n\ntool save:\n  command: "git commit -qam work"\n`;

test("in bulk, a suggestion puts in no placeholder, though a named rule may", () => {
  expect(fixed(COMMITS, "bulk")).toBe(withWorkflow(COMMITS));
  expect(fixed(COMMITS, "chosen", "facade/unchecked-commit")).toContain("exit 1");
});

test("in bulk, an operator's override stays", () => {
  const bot = 'agent a:\n  model: "${MODEL:-anthropic/m}"\n  user: "Say hello."\n';
  expect(fixed(bot, "bulk")).toBe(withWorkflow(bot));
});

test("in bulk, a prompt keeps its blank lines", () => {
  const bot = 'prompt p:\n  One.\n\n  Two.\n\nagent a:\n  model: "anthropic/m"\n  user: p\n';
  expect(fixed(bot, "bulk")).toBe(withWorkflow(bot));
});

test("in bulk, a warning's suggestion is applied, and a plain fix leaves it", () => {
  const bot = 'vars:\n  v: string = "a"\ntool t:\n  command: `deploy "{{vars.v}}"`\n';
  expect(fixed(bot)).toBe(withWorkflow(bot));
  expect(fixed(bot, "bulk")).toContain("`deploy {{vars.v}}`");
});
