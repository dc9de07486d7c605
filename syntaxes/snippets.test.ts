import { expect, test } from "vitest";
import { plainTextOf } from "../server/src/features/vocabulary/snippets";
import { withWorkflow } from "../server/src/testing/bots";
import { diagnosticsOf } from "../server/src/testing/check";
import snippets from "./snippets.json";

const expand = (name: keyof typeof snippets) => plainTextOf(snippets[name].body.join("\n")).replaceAll("\t", "  ");

const findingsOf = (text: string) => diagnosticsOf(/./, text);

test("the gated workflow has no finding", () => {
  expect(findingsOf(expand("Gated workflow"))).toEqual([]);
});

test("the workflow and its gate fit the nodes that the other snippets make", () => {
  const nodes = [expand("Check"), expand("Agent").replaceAll("work", "implement")].join("\n\n");
  const workflow = expand("Workflow").replaceAll("start", "implement").replace("done", "test");
  expect(findingsOf(`dsl: 2\n\n${nodes}\n\n${workflow}\n${expand("Gate").replace(/^/gm, "  ")}\n`)).toEqual([]);
});

test.each(["Agent", "Judge", "Tool", "Check", "Python tool", "JavaScript tool", "Schema", "Prompt", "Vars"] as const)(
  "%s brings no error or warning",
  (name) => {
    const bot = withWorkflow(`dsl: 2\n\n${expand(name)}\n\ntool last:\n  command: "git status"\n`);
    expect(findingsOf(bot).filter(({ severity }) => severity === "error" || severity === "warning")).toEqual([]);
  },
);
