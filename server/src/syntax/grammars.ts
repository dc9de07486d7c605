import { Language, Parser } from "web-tree-sitter";

export const GRAMMARS = ["bot", "bash", "python", "javascript"] as const;
export type GrammarName = (typeof GRAMMARS)[number];
export type WasmName = GrammarName | "runtime";

/** Gives the bytes of a wasm file. A browser fetches them all first; Node reads each when it is asked for. */
export type WasmSource = (name: WasmName) => Uint8Array<ArrayBuffer>;

let source: WasmSource | undefined;
const languages = new Map<GrammarName, Language>();
const parsers = new Map<GrammarName, Parser>();

/** Must finish before anything is parsed. Each grammar is then compiled on its first use. */
export async function loadGrammars(wasm: WasmSource): Promise<void> {
  if (source) return;
  await Parser.init({ wasmBinary: wasm("runtime").buffer });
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
  const parser = parsers.get(name) ?? new Parser().setLanguage(languageOf(name));
  parsers.delete(name);
  const result = use(parser);
  if (parsers.has(name)) parser.delete();
  else parsers.set(name, parser);
  return result;
}
