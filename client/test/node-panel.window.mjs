import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { becomes, cursorGoesTo, nameFile, typeAt } from "./window.mjs";

const bot = (...command) => `dsl: 2

vars:
  tag: string = "v1"

presets:
  next:
    tag: "v2"

tool publish:
  command: |
${command.map((line) => `    ${line}\n`).join("")}
workflow main:
  entry: publish
  publish -> done
`;

const COMMAND_LINE = 12;
const HOSTILE = `<script>document.title='ran'</script><img src=x>[a](command:x)\x1b[31m\u202e`;
const KEPT = "# For the demo.\nenv:\n  UNSEEN: kept # and so is this\n";

export const files = {
  "values.bot": bot("git tag {{vars.tag}}", "touch {a,b}"),
  "follow.bot": bot("git tag {{vars.tag}}"),
  "hostile.bot": bot("echo {{vars.tag}} '<b>bold</b>'"),
  "witness.bot": bot("echo '{{!vars.tag}}'"),
  "files.bot": bot("git tag {{vars.tag}}"),
  "long.bot": bot(...Array.from({ length: 400 }, (_, line) => (line === 200 ? "echo {{vars.tag}}" : `echo ${line}`))),
  "hostile.yaml": `vars: { tag: ${JSON.stringify(HOSTILE)} }\n`,
  "kept.yaml": KEPT,
};

async function openPanel(workbench, name) {
  await workbench.open(name);
  await workbench.lens("Dry-run this node");
  const panel = workbench.webview();
  await panel.getByRole("heading", { name: "publish" }).waitFor();
  const argv = (shell, row) => () => panel.locator(`[data-shell=${shell}]`).nth(row).locator(".word").allTextContents();
  return { panel, argv, tag: panel.getByLabel("vars.tag", { exact: true }) };
}

async function load({ page }, panel, name) {
  await panel.getByRole("button", { name: "Load…" }).click();
  await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).click();
}

export const tests = {
  async "the lens shows the resolved command, and a value or a preset changes its arguments"(workbench) {
    const { panel, argv, tag } = await openPanel(workbench, "values.bot");
    assert.equal(await panel.locator(".line").first().textContent(), "git tag 'v1'");
    assert.equal(await panel.locator(".line .hole.default").textContent(), "'v1'");
    await becomes(argv("bash", 1), ["touch", "a", "b"]);
    await becomes(argv("dash", 1), ["touch", "{a,b}"]);
    assert.equal(await panel.locator(".pair.differs").count(), 1);

    // The keys go to whatever has the focus, so the second half arrives only if a refresh has left it alone.
    await tag.fill("it's");
    await becomes(argv("bash", 0), ["git", "tag", "it's"]);
    await workbench.page.keyboard.type(" done");
    await becomes(argv("bash", 0), ["git", "tag", "it's done"]);

    await panel.getByRole("button", { name: "Reset vars.tag" }).click();
    await becomes(() => tag.inputValue(), "v1");
    await panel.getByLabel("Preset").selectOption("next");
    await becomes(argv("bash", 0), ["git", "tag", "v2"]);
  },

  async "the panel follows the source, goes to a hole by keyboard, and copies the command"(workbench) {
    const { panel, argv, tag } = await openPanel(workbench, "follow.bot");
    await typeAt(workbench, COMMAND_LINE, "    git tag ".length + 1, "-f ");
    await becomes(argv("bash", 0), ["git", "tag", "-f", "v1"]);

    await workbench.goTo(1);
    await panel.locator(".line .hole").press("Enter");
    await cursorGoesTo(workbench, COMMAND_LINE);

    const { page } = workbench;
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await panel.getByRole("button", { name: "Copy" }).click();
    await becomes(() => page.evaluate(async () => (await navigator.clipboard.readText()).trimEnd()), "git tag -f 'v1'");

    await typeAt(workbench, COMMAND_LINE - 2, 1, "## ");
    await panel.getByText("the last dry run that worked").waitFor();
    assert.equal(await tag.inputValue(), "v1");
  },

  async "markup, links, escapes and direction overrides appear as text, and no other script can run"(workbench) {
    const { panel, argv, tag } = await openPanel(workbench, "hostile.bot");
    await load(workbench, panel, "hostile.yaml");
    const spelled = HOSTILE.replace("\x1b", "\\u001b").replace("\u202e", "\\u202e");
    await becomes(argv("bash", 0), ["echo", spelled, "<b>bold</b>"]);
    assert.equal(await tag.inputValue(), `"${spelled}"`);
    assert.equal(await panel.locator(".page :is(script, img, a), .line b").count(), 0);

    const ran = await panel.locator("body").evaluate((body) => {
      const script = body.ownerDocument.createElement("script");
      script.textContent = "document.body.dataset.ran = 'yes'";
      body.append(script);
      return body.dataset.ran;
    });
    assert.equal(ran, undefined);
  },

  async "a witness can be tried"(workbench) {
    const { panel } = await openPanel(workbench, "witness.bot");
    assert.equal(await panel.locator(".witness").count(), 0);
    await panel.getByRole("switch").check();
    await panel.locator(".witness", { hasText: "cannot parse" }).getByRole("button", { name: "Try it" }).click();
    await panel.getByRole("columnheader").first().getByText("does not parse").waitFor();
  },

  async "saving asks before it changes a file, and keeps what the file held"(workbench, folder) {
    const { panel, argv, tag } = await openPanel(workbench, "files.bot");
    const text = (name) => readFileSync(path.join(folder, name), "utf8");
    async function save(name, answer) {
      await panel.getByRole("button", { name: "Save…" }).click();
      await nameFile(workbench, name);
      if (answer) await workbench.page.getByRole("dialog").getByRole("button", { name: answer }).click();
    }
    await tag.fill("1.10");
    await save("kept.yaml", "Cancel");
    await save("new.yaml");
    await becomes(() => text("new.yaml"), 'vars:\n  tag: "1.10"\n');
    assert.equal(text("kept.yaml"), KEPT);

    await panel.getByText("from new.yaml").waitFor();
    await save("kept.yaml", "Update");
    await becomes(() => text("kept.yaml"), `${KEPT}vars:\n  tag: "1.10"\n`);

    await panel.getByText("from kept.yaml").waitFor();
    await panel.getByRole("button", { name: "Clear" }).click();
    await becomes(argv("bash", 0), ["git", "tag", "v1"]);
    await load(workbench, panel, "kept.yaml");
    await becomes(argv("bash", 0), ["git", "tag", "1.10"]);
  },

  async "a long body is folded around its holes"(workbench) {
    const { panel } = await openPanel(workbench, "long.bot");
    await panel.locator(".line .hole").waitFor();
    assert.ok((await panel.locator(".line").count()) < 20);
    await panel.getByRole("button", { name: "Show 190 lines" }).click();
    await panel.locator(".line", { hasText: "echo 100" }).waitFor();
  },
};
