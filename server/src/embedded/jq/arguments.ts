import { isSure, type Item, stringOf } from "../summary/values/values";

export interface JqArguments {
  /** The short options, and the long ones by their letter. */
  readonly flags: string;
  /** Each with the option that passes it, such as `--arg`. */
  readonly variables: ReadonlyMap<string, { readonly option: string; readonly given: Item }>;
  readonly filter: Item;
  readonly files: readonly Item[];
}

const LETTERS = new Map(
  Object.entries({
    "null-input": "n",
    slurp: "s",
    "raw-input": "R",
    "exit-status": "e",
    "raw-output": "r",
    "compact-output": "c",
    "sort-keys": "S",
    "join-output": "j",
    tab: "",
  }).map(([name, letter]) => [`--${name}`, letter]),
);

/** Undefined if an option is not known, or may be any. */
export function jqArgumentsOf(args: readonly Item[]): JqArguments | undefined {
  let flags = "";
  const variables = new Map<string, { option: string; given: Item }>();
  const operands: Item[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] as Item;
    const text = stringOf(word.value) ?? "";
    if (/^--(?:arg|argjson|slurpfile|rawfile)$/.test(text)) {
      const [name, given] = [stringOf(args[++index]?.value), args[++index]];
      if (name === undefined || !given) return undefined;
      variables.set(name, { option: text, given });
    } else if (/^-[nsRercSjaM]+$/.test(text) || LETTERS.has(text)) flags += LETTERS.get(text) ?? text;
    else if (/^-./.test(text) || (operands.length === 0 && !isSure(word))) return undefined;
    else operands.push(word);
  }
  const [filter, ...files] = operands;
  return filter && { flags, variables, filter, files };
}
