import { handlingOfArgument } from "./programs";
import { type Use, use, type UseKind } from "./use";

// What library calls do with a string, in Python and in JavaScript.

/** `returned`: the result holds the value. `encoded`: the result is JSON that holds it. */
type Handling = UseKind | "returned" | "encoded";

const CALLS: readonly (readonly [RegExp, Handling])[] = [
  [/^(?:print|sys\.std(?:out|err)\.write|console\.(?:log|error|warn|info)|process\.std(?:out|err)\.write)$/, "printed"],
  [/^(?:json\.dumps|JSON\.stringify)$/, "encoded"],
  [/^(?:str|String|(?:pathlib\.)?Path|(?:os\.)?path\.(?:join|resolve|abspath|basename|dirname))$/, "returned"],
  [/^(?:open|os\.(?:chdir|listdir|makedirs|mkdir|walk|path\.(?:exists|isfile|isdir)))$/, "data"],
  [/^(?:process\.chdir|(?:fs\.)?(?:readFile|readdir|exists|stat|mkdir)Sync)$/, "data"],
  [/(?:^|\.)(?:loads|parse|eval|literal_eval|exec|execSync|system|popen|split|Function)$/, "parsed"],
];

export const handlingOfCall = (callee: string): Handling =>
  CALLS.find(([pattern]) => pattern.test(callee))?.[1] ?? "unknown";

/** Methods of a string that give the same text, tidied. */
export const TIDYING_METHOD = /^(?:[lr]?strip|lower|upper|trim|toLowerCase|toUpperCase)$/;

/** An element of a list that starts a program without a shell. Unknown elements are empty. */
export function usesInArgv([program = "", ...args]: readonly string[], index: number): Use[] {
  const handling = index > 0 ? handlingOfArgument(program, args, index - 1) : "unknown";
  return use(handling === "relayed" ? "unknown" : handling, program || "a program");
}

/** For a value that is encoded or added to another before it is printed: its type then shows, and not only its text. */
export const asData = (uses: readonly Use[]): Use[] =>
  uses.map((found) => (found.kind === "printed" ? { ...found, kind: "data" } : found));

/** Beside hand-written JSON, printed text is part of it, and the engine parses it. */
export const printedBy = (callee: string, writesJson: boolean, isEncoded: boolean): Use[] =>
  writesJson && !isEncoded ? use("parsed", "hand-written JSON") : use("printed", callee);
