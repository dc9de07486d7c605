import { readScript } from "../../server/src/shell/read-script";
import type { ScriptReading, Shell, ShellCommand, ShellWord } from "../../server/src/shell/types";
import { ENVIRONMENT } from "./generate-words";
import type { RealRun } from "./real-run";

const world = {
  env: new Map(Object.entries(ENVIRONMENT)),
  commands: new Map([
    ["probe", { status: 0, stdout: "" }],
    ["oracle", {}],
    ["*", { status: 127 }],
  ]),
};

export const readGenerated = (script: string, shell: Shell): ScriptReading => readScript(script, shell, world);

export const claimsOf = ({ commands }: ScriptReading): ShellCommand[] =>
  commands.filter(({ argv }) => argv[0] === "probe");

/**
 * Whether a real run bears out a reading: the calls that always run did, in order, and any other call is one of the
 * `maybe` calls listed between its neighbours.
 */
export function bearsOut({ calls, status }: RealRun, reading: ScriptReading): boolean {
  const always: ShellCommand[] = [];
  const gaps: ShellCommand[][] = [[]];
  for (const claim of claimsOf(reading)) {
    if (claim.runs === "maybe") gaps.at(-1)?.push(claim);
    else gaps[always.push(claim)] = [];
  }
  let positions = new Set([0]);
  for (const call of calls) {
    const fits = (claim: ShellCommand | undefined) => claim !== undefined && describes(claim, call);
    const next = [...positions].flatMap((at) => [
      ...(gaps[at]?.some(fits) ? [at] : []),
      ...(fits(always[at]) ? [at + 1] : []),
    ]);
    positions = new Set(next);
  }
  return positions.has(always.length) && (reading.status ?? status) === status;
}

function describes({ argv, variadic }: ShellCommand, call: readonly string[]): boolean {
  let positions = [0];
  for (const [index, word] of argv.slice(1).entries()) {
    const first = positions[0] ?? Infinity;
    positions = variadic.includes(index + 1)
      ? [...call.keys(), call.length].filter((at) => at >= first)
      : positions.filter((at) => at < call.length && covers(word, call[at] ?? "")).map((at) => at + 1);
  }
  return positions.includes(call.length);
}

/** In an empty folder, a glob stays as it is written. */
function covers(word: ShellWord, argument: string): boolean {
  if (typeof word === "string") return word === argument;
  if ("glob" in word) return word.glob === argument;
  const escaped = (text: string) => text.replace(/[^\w\s]/g, "\\$&");
  const pattern = word.parts?.map((part) => (typeof part === "string" ? escaped(part) : ".*")).join("") ?? ".*";
  return new RegExp(`^${pattern}$`, "s").test(argument);
}
