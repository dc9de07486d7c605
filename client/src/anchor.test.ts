import { expect, test } from "vitest";
import { anchorOf } from "./anchor";

const page = ["# Rules", "```bot", "## botwright: ignore a/b", "```", "### a/b-c", "### `a/b` (warning)"].join("\r\n");

test.each([
  ["a/b-c", "ab-c"],
  ["a/b", "ab-warning"],
  ["a/z", undefined],
])("the anchor of %s is %s", (id, anchor) => expect(anchorOf(page, id)).toBe(anchor));
