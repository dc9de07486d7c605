import { expect, test } from "vitest";
import { dryRun } from "../testing/dry-run";
import { vectors } from "../testing/vectors";

interface RenderCase {
  id: string;
  bot: string;
  field: string;
  values: object;
  rendered: string;
  data?: Record<string, string>;
}

test.each(vectors<RenderCase>("render"))("$id", ({ bot, field, values, rendered, data }) => {
  const body = dryRun({ "main.bot": bot }, { values, invent: false }).bodies.find((found) => found.field === field)!;
  expect({ rendered: body.rendered, data: body.data ?? {} }).toEqual({ rendered, data: data ?? {} });
  for (const { text, offset } of body.holes) expect(rendered.slice(offset, offset + text.length)).toBe(text);
});
