import { Language, type Node, Parser, type Tree, type TreeCursor } from "web-tree-sitter";

export type GrammarName = "bot" | "bash" | "python";
export type WasmName = GrammarName | "runtime";

/** Gives the bytes of a wasm file. A browser fetches them all first; Node reads each when it is asked for. */
export type WasmSource = (name: WasmName) => Uint8Array<ArrayBuffer>;

type Receiver = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;

let source: WasmSource | undefined;
let stack: { readonly pointer: WebAssembly.Global; readonly atRest: number } | undefined;
const languages = new Map<GrammarName, Language>();
const parsers = new Map<GrammarName, Parser>();

/** Must finish before anything is parsed. Each grammar is then compiled on its first use. */
export async function loadGrammars(wasm: WasmSource): Promise<void> {
  if (source) return;
  const compiled = await WebAssembly.compile(wasm("runtime"));
  // The library's own way to start the runtime would keep the stack pointer out of reach.
  await new Promise<void>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: Receiver) => {
      const pointer = imports.env?.__stack_pointer as WebAssembly.Global;
      stack = { pointer, atRest: pointer.value as number };
      WebAssembly.instantiate(compiled, imports)
        .then((instance) => receive(instance, compiled))
        .catch(reject);
    };
    Parser.init({ instantiateWasm }).then(resolve, reject);
  });
  source = wasm;
}

function languageOf(name: GrammarName): Language {
  if (!source) throw new Error("loadGrammars() has not finished.");
  const language = languages.get(name) ?? Language.loadSync(new WebAssembly.Module(source(name)));
  languages.set(name, language);
  return language;
}

/** Lends the parser of a grammar. One that throws may be left in any state, so the next caller gets a new one. */
export function withParser<Result>(name: GrammarName, use: (parser: Parser) => Result): Result {
  // A throw through wasm leaves its frames on the runtime's small stack, which a few dozen would use up.
  if (stack) stack.pointer.value = stack.atRest;
  const parser = parsers.get(name) ?? new Parser().setLanguage(languageOf(name));
  parsers.delete(name);
  try {
    const result = use(parser);
    if (!parsers.has(name)) parsers.set(name, parser);
    return result;
  } finally {
    // One that ran out of memory holds it all.
    if (parsers.get(name) !== parser) parser.delete();
  }
}

const CHUNK_LENGTH = 256;

/**
 * Each time that the parser jumps, the text from there on is copied into wasm memory: 5,000 characters of it, unless
 * fewer are offered. A chunk never ends inside a surrogate pair.
 */
const chunksOf = (text: string) => (start: number) => {
  const end = start + CHUNK_LENGTH;
  return text.slice(start, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
};

/** The caller deletes the tree: it lives in wasm memory, which no garbage collector frees. */
export function parse(name: GrammarName, text: string, edited?: Tree): Tree {
  const tree = withParser(name, (parser) => parser.parse(chunksOf(text), edited));
  if (!tree) throw new Error(`The ${name} parser gave no tree.`);
  return tree;
}

/** Lends the root of a text's tree. */
export function withTree<Result>(name: GrammarName, text: string, use: (root: Node) => Result): Result {
  const tree = parse(name, text);
  try {
    return use(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/** Lends a cursor at a node. */
export function withCursor<Result>(node: Node, use: (cursor: TreeCursor) => Result): Result {
  const cursor = node.walk();
  try {
    return use(cursor);
  } finally {
    cursor.delete();
  }
}

/** False once a fault has damaged the runtime's memory. The library cannot start a second runtime. */
export function canParse(): boolean {
  try {
    return withTree("bot", 'tool t:\n  command: "a"\n', (root) => !root.hasError);
  } catch {
    return false;
  }
}
