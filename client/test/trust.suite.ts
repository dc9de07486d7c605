import { assert } from "chai";
import { DRY_RUN_NODE_REQUEST, type DryRunNodeResult } from "../../server/src/lsp/protocol/dry-run";
import { extension } from "./editor";
import { openExample } from "./example";
import { EVERY_HOST, test } from "./runner";

test(
  "a dry run works in every host, and asks a real shell only in a trusted one on Node",
  async (host) => {
    const { uri } = (await openExample()).document;
    const client = await extension().exports.client();
    const params = { uri: String(uri), node: "open_pr", values: { input: { title: "it's done" } } };
    const [body] = (await client.sendRequest<DryRunNodeResult>(DRY_RUN_NODE_REQUEST, params)).report.bodies;

    assert.include(body?.rendered, "git commit -a -m 'it's done'");
    assert.isFalse(body?.shells?.bash.parses);
    const checkedBy = body?.shells?.bash.checkedBy ?? "";
    if (host !== "trusted") assert.equal(checkedBy, "built-in");
    else if (process.platform !== "win32") assert.match(checkedBy, /^bash \d/);
  },
  EVERY_HOST,
);
