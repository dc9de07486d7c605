import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_ENTRIES_SCANNED } from "../server/src/analysis/find-bots";
import * as shellBodies from "../server/src/embedded/shell/scanner";
import { MAX_UNOPENED_BOTS } from "../server/src/lsp/diagnostics/background";
import { MAX_DIAGNOSTICS_IN_FILE } from "../server/src/lsp/diagnostics/publisher";
import { MAX_GROUP_EXPANSION, MAX_GROUP_MEMBERS } from "../server/src/model/groups";
import { MAX_IMPORT_DEPTH } from "../server/src/model/imports";
import { MAX_INCLUDE_BYTES, MAX_INCLUDES_IN_PROMPT } from "../server/src/model/prompts";
import * as shell from "../server/src/shell/limits";
import { TALLEST_TREE } from "../server/src/syntax/expressions/expression";
import * as expressions from "../server/src/syntax/expressions/parser";
import * as syntax from "../server/src/syntax/limits";
import { MAX_YAML_ALIASED_VALUES, MAX_YAML_DEPTH, MAX_YAML_TOKENS } from "../server/src/syntax/yaml";

const UNITS: Record<string, number> = { KiB: 2 ** 10, MiB: 2 ** 20 };

test("the table of limits gives those of the code", () => {
  const rows = readFileSync(new URL("limits.md", import.meta.url), "utf8").matchAll(
    /^\| (.+?) \| ([\d,]+) ?(\w*) \|/gm,
  );
  const stated = [...rows].map(([, what, figure = "", unit = ""]) => [
    what,
    Number(figure.replaceAll(",", "")) * (UNITS[unit] ?? 1),
  ]);
  expect(Object.fromEntries(stated)).toEqual({
    "Bytes in a file": syntax.MAX_FILE_BYTES,
    "Lines in a bot file": syntax.MAX_LINES,
    "Characters on a line": syntax.MAX_LINE_LENGTH,
    "Characters in a name": syntax.MAX_NAME_LENGTH,
    "Indentation levels": syntax.MAX_LEVELS,
    "Brackets open at once": syntax.MAX_BRACKETS,
    "Nesting in an expression": expressions.DEEPEST_NESTING,
    "Operators in a row in an expression": TALLEST_TREE,
    "Depth of imports": MAX_IMPORT_DEPTH,
    "Text that groups expand to": MAX_GROUP_EXPANSION,
    "Nodes and edges that groups expand to": MAX_GROUP_MEMBERS,
    "Bytes in an included file": MAX_INCLUDE_BYTES,
    "Includes in one prompt": MAX_INCLUDES_IN_PROMPT,
    "Nesting in a shell body, for rules": shellBodies.DEEPEST_NESTING,
    "Brackets open at once in a shell body": shell.MOST_OPEN_BRACKETS,
    "Dry run: rounds of one shell loop": shell.MOST_ROUNDS,
    "Dry run: steps of a shell body": shell.MOST_STEPS,
    "Dry run: nested shell calls": shell.MOST_DEPTH,
    "Dry run: bytes in a shell value": shell.MOST_BYTES,
    "Dry run: words of a command or an array": shell.MOST_WORDS,
    "Nesting in YAML or JSON": MAX_YAML_DEPTH,
    "Values that YAML aliases unfold into": MAX_YAML_ALIASED_VALUES,
    "Values, marks and spaces in YAML or JSON": MAX_YAML_TOKENS,
    "Files and folders searched under one folder": MAX_ENTRIES_SCANNED,
    "Closed bots that the editor checks": MAX_UNOPENED_BOTS,
    "Syntax errors shown for a file": syntax.MAX_FAULTS,
    "Findings that the editor shows for a file": MAX_DIAGNOSTICS_IN_FILE,
  });
});
