import { expect, test, vi } from "vitest";
import { Workspace } from "../../analysis/workspace";
import { MAIN, withWorkflow } from "../../testing/bots";
import { TestClient } from "../../testing/lsp-client";

test("a bot that rests after it is opened is prepared for edits, with nothing more sent", async () => {
  const prepared = vi.spyOn(Workspace.prototype, "prepareForEdits");
  const client = await TestClient.start();
  await client.open("main.bot", withWorkflow('tool t:\n  command: "cd ${PWD}"\n'));
  await expect.poll(() => prepared.mock.calls, { timeout: 20_000 }).toEqual([[MAIN]]);
  expect([prepared.mock.contexts[0].isUnprepared(MAIN), client.published.length]).toEqual([false, 1]);
});
