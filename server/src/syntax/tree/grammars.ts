import { Language, type Node, Parser } from "web-tree-sitter";
import { type CursorCalls, WasmCursor } from "./wasm-cursor";
import { passNumbersDirectly, passTextDirectly, type Runtime } from "./wasm-memory";

export type GrammarName = "bot" | "bash" | "python";
export type WasmName = GrammarName | "runtime";

/** Gives the bytes of a wasm file. A browser fetches them all first; Node reads each when it is asked for. */
export type WasmSource = (name: WasmName) => Uint8Array<ArrayBuffer>;

type Receiver = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;

let source: WasmSource | undefined;
let cursorCalls: CursorCalls;
let stack: { readonly pointer: WebAssembly.Global; readonly atRest: number } | undefined;
const languages = new Map<GrammarName, Language>();
const parsers = new Map<GrammarName, Parser>();

/** Must finish before anything is parsed. Each grammar is then compiled on its first use. */
export async function loadGrammars(wasm: WasmSource): Promise<void> {
  if (source) return;
  const compiled = await WebAssembly.compile(wasm("runtime"));
  // The library's own way to start the runtime would keep the stack pointer out of reach.
  const runtime = await new Promise<Runtime>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: Receiver) => {
      const pointer = imports.env?.__stack_pointer as WebAssembly.Global;
      stack = { pointer, atRest: pointer.value as number };
      passTextDirectly(options, imports.env ?? {});
      WebAssembly.instantiate(compiled, imports)
        .then((instance) => receive(instance, compiled))
        .catch(reject);
    };
    const options = { instantiateWasm } as object as Runtime;
    Parser.init(options).then(() => resolve(options), reject);
  });
  passNumbersDirectly(runtime);
  cursorCalls = runtime;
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

/** Lends a cursor at a node. `use` must ask nothing else of any tree. */
export function withCursor<Result>(node: Node, use: (cursor: WasmCursor) => Result): Result {
  const cursor = new WasmCursor(cursorCalls, node);
  try {
    return use(cursor);
  } finally {
    cursor.delete();
  }
}

/** False once a fault has damaged the runtime's memory. The library cannot start a second runtime. */
export function canParse(): boolean {
  try {
    const tree = withParser("bot", (parser) => parser.parse('tool t:\n  command: "a"\n'));
    const isSound = tree?.rootNode.hasError === false;
    tree?.delete();
    return isSound;
  } catch {
    return false;
  }
}
