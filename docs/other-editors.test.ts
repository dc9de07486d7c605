import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { root } from "../scripts/lib/root.mjs";
import { findOnPath } from "../scripts/lib/run.mjs";

// Follows the page in a new home folder, with the built program on the PATH.

const page = readFileSync(path.join(root, "docs", "other-editors.md"), "utf8");
const home = mkdtempSync(path.join(tmpdir(), "botwright-"));
afterAll(() => rmSync(home, { recursive: true }));

function blockOf(section: string, language: string): string {
  return new RegExp(`^## ${section}$[^]*?^\`\`\`${language}\n([^]*?)^\`\`\``, "m").exec(page)![1]!;
}

function write(name: string, text: string): string {
  const file = path.join(home, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

function run(program: string, ...args: string[]): string {
  const launcher = write("bin/botwright", `#!/usr/bin/env node\nrequire(${JSON.stringify(`${root}dist/cli.js`)});\n`);
  chmodSync(launcher, 0o755);
  const env = { HOME: home, PATH: `${path.dirname(launcher)}${path.delimiter}${process.env.PATH}`, NO_COLOR: "1" };
  return execFileSync(program, args, { cwd: root, env, encoding: "utf8", timeout: 100_000 });
}

const lacks = (...programs: string[]) => process.platform === "win32" || programs.some((name) => !findOnPath(name));

describe.skipIf(lacks("nvim"))("Neovim (skipped without nvim)", () => {
  /** Runs Lua on a copy of the example, and gives the value that it returns. */
  function inNeovim(lua: string): unknown {
    const init = write(".config/nvim/init.lua", blockOf("Neovim", "lua"));
    const file = path.join(home, "notes.bot");
    copyFileSync(path.join(root, "examples", "release-notes.bot"), file);
    const script = write("test.lua", `vim.cmd.edit(arg[1])\nio.write(vim.json.encode((function() ${lua} end)()))`);
    return JSON.parse(run("nvim", "--headless", "-n", "-u", init, "-l", script, file));
  }

  test("shows a finding, and applies its quick fix", () => {
    const result = inNeovim(`
      local function finding()
        return vim.iter(vim.diagnostic.get(0)):find(function(d) return d.code == "braced-env/shadowed-local" end)
      end
      assert(vim.wait(40000, function() return finding() ~= nil end), "no finding came")
      local at = finding()
      local underlined = vim.api.nvim_buf_get_text(0, at.lnum, at.col, at.end_lnum, at.end_col, {})[1]

      vim.api.nvim_win_set_cursor(0, { at.lnum + 1, at.col })
      vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
      assert(vim.wait(40000, function() return finding() == nil end), "the finding stayed")
      return { underlined = underlined, line = vim.trim(vim.api.nvim_get_current_line()) }
    `);
    expect(result).toEqual({ underlined: "${BRANCH}", line: 'git switch -c "$BRANCH"' });
  });

  test.skipIf(lacks("cc"))("colours a bot with the grammar (skipped without cc)", () => {
    run("sh", "-ec", blockOf("Neovim", "sh"));
    const captures = inNeovim(`
      vim.treesitter.get_parser():parse(true)
      vim.fn.search("^tool")
      return vim.treesitter.get_captures_at_cursor()
    `);
    expect(captures).toContainEqual(expect.stringMatching(/^keyword/));
  });
});

test.skipIf(lacks("hx", "cc"))(
  "Helix finds the server, the grammar and the queries (skipped without hx and cc)",
  () => {
    write(".config/helix/languages.toml", blockOf("Helix", "toml"));
    run("sh", "-ec", blockOf("Helix", "sh"));
    const health = run("hx", "--health", "bot");
    for (const found of [/✓.*botwright/, /Tree-sitter parser.*✓/, /Highlight queries.*✓/])
      expect(health).toMatch(found);
  },
);
