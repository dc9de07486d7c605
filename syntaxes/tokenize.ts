import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

// Runs our grammar as the editor does, with the editor's own grammars for the embedded languages.

const { resolve } = createRequire(import.meta.url);

const GRAMMAR_FILES = new Map([
  ["source.bot", "./bot.tmLanguage.json"],
  ["source.shell", "tm-grammars/grammars/shellscript.json"],
  ["source.python", "tm-grammars/grammars/python.json"],
  ["source.js", "tm-grammars/grammars/javascript.json"],
]);

await oniguruma.loadWASM(readFileSync(resolve("vscode-oniguruma/release/onig.wasm")));

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  async loadGrammar(scope) {
    const file = GRAMMAR_FILES.get(scope);
    return file ? JSON.parse(readFileSync(resolve(file), "utf8")) : undefined;
  },
});
const grammar = await registry.loadGrammar("source.bot");

/** Gives the scopes at an offset of the text, outermost first and without `source.bot`. */
export function tokenize(text: string): (offset: number) => readonly string[] {
  if (!grammar) throw new Error("The grammar did not load.");
  const scopes: string[][] = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const start = scopes.length;
    scopes.length += line.length + 1;
    for (const token of tokens) scopes.fill(token.scopes.slice(1), start + token.startIndex, start + token.endIndex);
    state = ruleStack;
  }
  return (offset) => scopes[offset] ?? [];
}
