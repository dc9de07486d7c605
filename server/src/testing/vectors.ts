import { readFileSync } from "node:fs";

/** The cases of `test-fixtures/vectors/NAME.json`. */
export const vectors = <Case>(name: "pitfalls" | "render" | "shell" | "validate"): Case[] =>
  JSON.parse(readFileSync(new URL(`../../../test-fixtures/vectors/${name}.json`, import.meta.url), "utf8")) as Case[];
