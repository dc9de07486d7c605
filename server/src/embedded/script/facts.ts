import { query } from "../../incremental/query";
import { startsLine } from "../../text/lines";
import { lastAtMost } from "../../text/search";
import type { Span } from "../../text/span";
import type { Script } from "./script";
import { nestingOf, type StringToken, symbolOf, type Token } from "./tokens";

export interface Import extends Span {
  /** As written: `os.path`, `.sibling`, `node:fs`. */
  readonly module: string;
}

/** From the callee to its `(`. */
export interface Call extends Span {
  /** A name or a dotted name, such as `console.log`. */
  readonly callee: string;
  /** The token after the `(`: the `{` of `print({`. */
  readonly first?: Token;
}

/** A list, tuple or argument list that starts with string literals: those that lead it. */
export type StringList = readonly StringToken[];

export const stringsOf = query((script: Script): readonly StringToken[] =>
  script.tokens.filter((token) => token.kind === "string"),
);

/** `['git', 'commit', message]` gives its first two. So does `spawn('git', ['commit'])`. */
export const stringListsOf = query(({ tokens }: Script): readonly StringList[] => {
  const lists: StringToken[][] = [];
  let current: StringToken[] | undefined;
  tokens.forEach((token, index) => {
    const symbol = symbolOf(token);
    if (token.kind === "string") {
      if (!current && /^[[(]$/.test(symbolOf(tokens[index - 1]))) lists.push((current = []));
      current?.push(token);
    } else if (symbol !== "," && !(symbol === "[" && current?.length === 1)) current = undefined;
  });
  return lists;
});

const NOT_BEFORE_CALLEE = new Set([".", "def", "function", "class"]);

/** The calls whose callee ends in a name that matches a pattern. */
export function callsOf(script: Script, lastName: RegExp): Call[] {
  const { tokens } = script;
  return symbolsMatching(script, lastName).flatMap(({ symbol, index }) => {
    const open = tokens[index + 1];
    if (!open || symbolOf(open) !== "(") return [];
    let from = index;
    let callee = symbol;
    for (; symbolOf(tokens[from - 1]) === "." && tokens[from - 2]?.kind === "name"; from -= 2) {
      callee = `${symbolOf(tokens[from - 2])}.${callee}`;
    }
    if (NOT_BEFORE_CALLEE.has(symbolOf(tokens[from - 1]))) return [];
    return [{ start: tokens[from]?.start ?? open.start, end: open.end, callee, first: tokens[index + 2] }];
  });
}

/** The names and the punctuation that match a pattern. Searching the text first is far quicker than testing each token. */
export function symbolsMatching({ tokens, masked }: Script, pattern: RegExp): { symbol: string; index: number }[] {
  const found = [];
  for (const { 0: symbol, index: offset } of masked.matchAll(pattern)) {
    const index = lastAtMost(tokens, offset, ({ start }) => start);
    if (tokens[index]?.start === offset && symbolOf(tokens[index]) === symbol) found.push({ symbol, index });
  }
  return found;
}

export const importsOf = query((script: Script): readonly Import[] =>
  script.language === "python" ? pythonImports(script) : javascriptImports(script),
);

function pythonImports(script: Script): Import[] {
  const { tokens, masked } = script;
  return symbolsMatching(script, /\b(?:__import__|import_module|import|from)\b/g).flatMap(({ symbol, index }) => {
    const token = tokens[index] as Token;
    const argument = tokens[index + 2];
    if (/^(?:__import__|import_module)$/.test(symbol) && argument?.kind === "string") {
      return [{ ...argument.content, module: argument.text }];
    }
    if (symbol !== "import" && symbol !== "from") return [];
    if (!startsLine(masked, token.start) && !/^[;:]$/.test(symbolOf(tokens[index - 1]))) return [];
    const next = /[ \t]*(?:\\\n[ \t]*)?([\w.]+)(?:[ \t]+as[ \t]+\w+)?[ \t]*(,?)/dy;
    next.lastIndex = token.end;
    const imports: Import[] = [];
    for (let match = next.exec(masked); match?.[1]; match = match[2] ? next.exec(masked) : null) {
      const [start, end] = match.indices?.[1] ?? [token.start, token.end];
      imports.push({ start, end, module: match[1] });
    }
    return imports;
  });
}

function javascriptImports(script: Script): Import[] {
  const { tokens } = script;
  return symbolsMatching(script, /\b(?:import|require|from)\b/g).flatMap(({ symbol, index }) => {
    const isCall = symbolOf(tokens[index + 1]) === "(";
    const named = tokens[index + (isCall ? 2 : 1)];
    const imports = named?.kind === "string" && symbol !== (isCall ? "from" : "require");
    return imports ? [{ ...named.content, module: named.text }] : [];
  });
}

/** JavaScript: what `const`, `let` and `var` declare. Python: the targets of `=`, annotated or not. Scopes are not told apart. */
export const declaredNamesOf = query((script: Script): ReadonlySet<string> =>
  script.language === "python" ? pythonTargets(script) : javascriptDeclarations(script),
);

function pythonTargets({ tokens, masked }: Script): Set<string> {
  const names = new Set<string>();
  let open = 0;
  tokens.forEach((token, index) => {
    const symbol = symbolOf(token);
    open += nestingOf(token);
    const before = tokens[index - 1];
    const isAnnotated = symbol === ":" && open === 0 && before?.kind === "name" && startsLine(masked, before.start);
    if (isAnnotated && !/^(?:else|try|except|finally)$/.test(before.text)) names.add(before.text);
    if (symbol !== "=" || open > 0) return;
    const last = /^[)\]]$/.test(symbolOf(tokens[index - 1])) ? index - 2 : index - 1;
    for (let at = last; tokens[at]?.kind === "name" && symbolOf(tokens[at - 1]) !== "."; at -= 2) {
      names.add(symbolOf(tokens[at]));
      if (symbolOf(tokens[at - 1]) !== ",") break;
    }
  });
  return names;
}

function javascriptDeclarations({ tokens }: Script): Set<string> {
  const names = new Set<string>();
  /** The declarations being read, innermost last: how deep each stands, and whether it is before an `=`. */
  const declarations: { depth: number; binding: boolean }[] = [];
  let depth = 0;
  tokens.forEach((token, index) => {
    const symbol = symbolOf(token);
    depth += nestingOf(token);
    while ((declarations.at(-1)?.depth ?? -Infinity) > depth) declarations.pop();
    const current = declarations.at(-1);
    if (/^(?:const|let|var)$/.test(symbol)) {
      if (current?.depth === depth) declarations.pop();
      declarations.push({ depth, binding: true });
    } else if (current?.depth === depth && symbol === ";") declarations.pop();
    else if (current?.depth === depth && /^(?:[,=]|of|in)$/.test(symbol)) current.binding = symbol === ",";
    else if (current?.binding && token.kind === "name") {
      if (symbolOf(tokens[index + 1]) !== ":" && !/^[=.]$/.test(symbolOf(tokens[index - 1]))) names.add(symbol);
    }
  });
  return names;
}
