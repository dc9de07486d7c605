import fc from "fast-check";
import { expect, test } from "vitest";
import { filesOf, MAIN, workspaceOf } from "../testing/bots";
import { divided, NODES } from "./blocks";

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

test("a member that is replaced gets a block of its own, and the next replacement keeps every other block", () => {
  const first = divided(numbers(40), []);
  const second = divided(numbers(40).with(11, "a"), first);
  const third = divided(numbers(40).with(11, "b"), second);
  expect(second.filter((block) => !first.includes(block))).toEqual([[8, 9, 10], ["a"], [12, 13, 14, 15]]);
  expect(third.filter((block) => !second.includes(block))).toEqual([["b"]]);
});

test("a new member leaves the blocks after it as they are", () => {
  const first = divided(numbers(40), []);
  expect(divided(["a", ...numbers(40)], first).filter((block) => !first.includes(block))).toEqual([["a"]]);
});

test("whatever the changes, the blocks are the list, and stay few", () => {
  const change = fc.tuple(fc.nat(60), fc.nat(3), fc.array(fc.nat(200), { maxLength: 3 }));
  const property = fc.property(fc.array(change, { maxLength: 80, size: "max" }), (changes) => {
    let members = numbers(60);
    let blocks = [];
    for (const [at, removed, added] of changes) {
      members = members.toSpliced(at, removed, ...added);
      blocks = divided(members, blocks);
      expect(blocks.flat()).toEqual(members);
      expect(blocks.length).toBeLessThan(20 + members.length / 4);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("in a long list, an edit visits only the member that it changed, from the second keystroke on", () => {
  const visited = [];
  const names = (node) => (visited.push(node.name), [node.name]);
  const lists = [NODES.gather(names), NODES.gatherFacts((_unit, node) => names(node))];
  const workspace = workspaceOf(filesOf(""));
  workspace.snapshot().unitOf(MAIN);
  const visitedWith = (word) => {
    const tools = numbers(600).map((index) => `tool t${index}:\n  command: "echo ${index === 300 ? word : ""}"\n`);
    workspace.setText(MAIN, tools.join("\n"));
    for (const list of lists) expect(list(workspace.snapshot().unitOf(MAIN))).toEqual(numbers(600).map((n) => `t${n}`));
    return visited.splice(0);
  };
  expect(["a", "b"].map((word) => visitedWith(word).length)).toEqual([1200, 16]);
  expect(visitedWith("c")).toEqual(["t300", "t300"]);
});
