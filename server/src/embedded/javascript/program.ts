import { parse } from "acorn";
import type { Program as Tree } from "estree";
import globals from "globals";
import { query } from "../../incremental/query";
import type { Code } from "../code";
import { scriptOf } from "../script/script";
import { block, type Form, formsIn, sequence } from "../summary/interpreter/form";
import {
  brokenChunk,
  cachedByText,
  type Chunk,
  chunkOf,
  maskedText,
  type Program,
} from "../summary/interpreter/program";
import { Scopes } from "./scopes";
import { isHoisted, Statements } from "./statements";

/** `node -e` has these without a `require`. */
export const NODE_MODULES = new Set(
  `assert buffer child_process crypto dns events fs http https net os path perf_hooks querystring readline stream timers
  tls tty url util v8 vm worker_threads zlib`.split(/\s+/),
);

const returns = (form: Form): boolean =>
  form.op !== "function" && ((form.op === "jump" && form.label === "return") || formsIn(form).some(returns));

function treeOf(text: string): Tree {
  const anywhere = {
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
    allowReturnOutsideFunction: true,
  };
  return parse(text, { ecmaVersion: "latest", ranges: true, ...anywhere }) as Tree;
}

const readChunk = cachedByText((text): Chunk => {
  try {
    const tree = treeOf(text);
    const at = { start: 0, end: text.length };
    const scopes = new Scopes(tree);
    const lowering = new Statements(text, scopes);
    const lowered = lowering.statements(at, tree.body);
    const [first] = tree.body;
    const last = first?.type === "ExpressionStatement" ? lowering.awaited(first.expression) : undefined;
    // A `return` at the top level ends the program.
    const ends: Form = { op: "operator", ...at, name: "end", operands: [] };
    const body = returns(lowered)
      ? block(
          at,
          "on",
          sequence(at, [block(at, "return", sequence(at, [lowered, { op: "jump", ...at, label: "on" }])), ends]),
        )
      : lowered;
    const forms = first && isHoisted(first) ? { hoisted: body, body: sequence(at, []) } : { body, asLast: last };
    const definitions = lowering.definitions.sort((a, b) => a.start - b.start);
    return chunkOf({ text, ...forms, occurrences: scopes.occurrences(), definitions, dynamic: lowering.dynamic });
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return brokenChunk(text);
    throw error;
  }
});

const isGlobal = (name: string) =>
  Object.hasOwn(globals.builtin, name) || Object.hasOwn(globals.node, name) || name === "arguments";

/** `isInline` is for a program that is not in a file. */
export const javascriptProgramOf = query((code: Code, isInline: boolean): Program => {
  const text = maskedText(code);
  const starts = scriptOf(code, "javascript").statementStarts;
  const chunks = starts?.map((start, index) => ({ start, chunk: readChunk(text.slice(start, starts[index + 1])) }));
  return {
    code,
    chunks: chunks ?? [{ start: 0, chunk: brokenChunk(text) }],
    isBuiltin: (name) => isGlobal(name) || (isInline && NODE_MODULES.has(name)),
  };
});
