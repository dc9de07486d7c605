import { query } from "../../incremental/query";
import type { Code } from "../code";
import { checkPython } from "../script/python-syntax";
import { pythonTokens } from "../script/python-tokens";
import {
  brokenChunk,
  cachedByText,
  type Chunk,
  chunkOf,
  maskedText,
  type PlacedChunk,
  type Program,
} from "../summary/interpreter/program";
import { isPythonBuiltin } from "./builtins";
import { Statements } from "./statements";
import { pythonTree } from "./tree";

const readChunk = cachedByText((text): Chunk => {
  try {
    const tree = pythonTree(text);
    if (!tree) return brokenChunk(text);
    const lowering = new Statements(text);
    const body = lowering.body(tree);
    const { definitions, dynamic } = lowering;
    return chunkOf({ text, body, occurrences: lowering.scopes.resolve(), definitions, dynamic });
  } catch (error) {
    if (error instanceof RangeError) return brokenChunk(text);
    throw error;
  }
});

const STRING = String.raw`'''(?:[^\\]|\\[^])*?'''|"""(?:[^\\]|\\[^])*?"""|'(?:[^'\\\n]|\\[^])*'|"(?:[^"\\\n]|\\[^])*"`;
const NEW_STATEMENT = String.raw`\n(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)`;
/** Passes over strings, comments and continued lines, to the next bracket or line that may start a statement. */
const LANDMARK = new RegExp(String.raw`${STRING}|#.*|\\\r?\n|[()[\]{}]|${NEW_STATEMENT}`, "g");
/** No bracket can be open here, so one that is left open breaks only its own statement. */
const SURELY_STATEMENT = /(?:def|class|import|try|while|with)\b/y;

/** Where each statement of the top level starts. A decorator belongs to what follows it. */
function statementStarts(text: string): number[] {
  const starts = [0];
  let depth = 0;
  let isDecorator = text.startsWith("@");
  for (const { 0: found, index } of text.matchAll(LANDMARK)) {
    if (found === "(" || found === "[" || found === "{") depth++;
    else if (found === ")" || found === "]" || found === "}") depth--;
    else if (found === "\n") {
      SURELY_STATEMENT.lastIndex = index + 1;
      if (depth > 0 && !SURELY_STATEMENT.test(text)) continue;
      if (!isDecorator) starts.push(index + 1);
      [depth, isDecorator] = [0, text[index + 1] === "@"];
    }
  }
  return starts;
}

export const pythonProgramOf = query((code: Code): Program => {
  const text = maskedText(code);
  const starts = statementStarts(text);
  const chunks = starts.map((start, index): PlacedChunk => ({
    start,
    chunk: readChunk(text.slice(start, starts[index + 1])),
  }));
  return { code, chunks, isBuiltin: isPythonBuiltin };
});

const isSound = query(({ text }: Chunk) => checkPython(text, pythonTokens(text)).status === "ok");

/** Each statement parses by itself. After an edit, only one is looked at again. */
export const parsesByStatement = (code: Code): boolean =>
  pythonProgramOf(code).chunks.every(({ chunk }) => isSound(chunk));
