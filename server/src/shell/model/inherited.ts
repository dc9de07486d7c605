import { getOrAdd } from "../../text/collections";
import type { Shell } from "../types";
import { UNSET, VAGUE, type Variable } from "./state";
import { SOLID, toBytes, UNKNOWN } from "./values";

export const DEFAULT_IFS = " \t\n";

/** Variables that bash sets and dash does not. */
export const isBashVariable = (name: string): boolean =>
  /^(?:BASH(?:OPTS|PID|_(?:ARG[CV]0?|COMMAND|EXECUTION_STRING|LINENO|REMATCH|SOURCE|SUBSHELL|VERSINFO|VERSION))?|DIRSTACK|EPOCH(?:REALTIME|SECONDS)|E?UID|FUNCNAME|GROUPS|HOST(?:NAME|TYPE)|LINENO|MACHTYPE|OSTYPE|PIPESTATUS|S?RANDOM|SECONDS|SHELLOPTS)$/.test(
    name,
  );

/** An assignment to one of these does not decide what bash reads from it next. */
export const isVolatile = (name: string): boolean => /^(?:_|S?RANDOM|SECONDS|LINENO|BASHPID|EPOCH\w+)$/.test(name);

/** The variables that a shell starts with: its environment, and those that it sets itself. */
export function inheritedVariables(shell: Shell, env: ReadonlyMap<string, string>): (name: string) => Variable {
  const variables = new Map<string, Variable>();
  return (name) => getOrAdd(variables, name, () => initial(shell, name, env.get(name)));
}

function initial(shell: Shell, name: string, given: string | undefined): Variable {
  const holding = (content: Variable["content"], flags = ""): Variable => ({ content, flags });
  if (name === "IFS") return holding(DEFAULT_IFS);
  if (name === "OPTIND") return holding("1");
  if (name === "PPID") return holding(SOLID);
  if (name === "PWD") return holding(`/${UNKNOWN}`);
  if (shell === "bash") {
    if (name === "SHLVL" || (isVolatile(name) && name !== "_")) return holding(SOLID);
    if (name === "_" || (name === "OLDPWD" && given !== undefined)) return holding(VAGUE);
  }
  if (given !== undefined) return holding(toBytes(given));
  if (name === "PATH") return holding(UNKNOWN);
  if (name === "PS4") return holding("+ ");
  if (shell === "dash") return /^(?:PS[12]|LINENO)$/.test(name) ? holding(VAGUE) : UNSET;
  if (/^(?:BASH_REMATCH|FUNCNAME)$/.test(name)) return UNSET;
  if (/^E?UID$/.test(name)) return holding(SOLID, "r");
  if (/^(?:BASH|BASH_VERSION|HOSTNAME|OSTYPE|OPTERR|SHELL|TERM)$/.test(name)) return holding(SOLID);
  return isBashVariable(name) ? holding(VAGUE) : UNSET;
}
