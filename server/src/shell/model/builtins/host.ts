import { answerOf, NOT_FOUND } from "../calls";
import type { Machine } from "../machine";
import { VAGUE } from "../state";
import { allKnown, UNKNOWN } from "../values";
import { store } from "../variables";
import { builtinNamed } from ".";
import { type Builtin, optionsOf, printUnknown } from "./builtin";

/* The builtins whose answer lies with the host. */

export const cd: Builtin = (m, call) => {
  store(m, "PWD", `/${UNKNOWN}`);
  store(m, "OLDPWD", VAGUE);
  return call.name !== "cd" || call.items[0] === "-" ? printUnknown(m) : "unknown";
};

export const pwd: Builtin = (m) => {
  m.write(1, `/${UNKNOWN}\n`);
  return 0;
};

export const wait: Builtin = (_, call) => (call.items.length === 0 && !call.open ? 0 : "unknown");

export const kill: Builtin = (m, call) => {
  const { source } = m.context;
  const aimsAtItself = call.items.includes("0") || /kill\b[^\n;]*\$\$/.test(source.text);
  if (aimsAtItself) m.mayJump("exit", "failure");
  return call.items[0] === "-l" ? printUnknown(m) : "unknown";
};

/** dash applies an alias to later lines, and the model does not follow that. */
export const alias: Builtin = (m, call) => {
  if (!call.open && !call.items.some((item) => item.includes("="))) return printUnknown(m);
  if (!m.bash || m.state.option("expand_aliases") !== false) m.runUnknownCode();
  return 0;
};

/** `command -v` and `type`. */
export const describe: Builtin = (m, call) => {
  const { given, operands, illegal } = optionsOf(call.items, call.name === "command" ? "vVp" : m.bash ? "t" : "");
  const [name] = operands;
  if (call.items.length === 0 && !call.open) return 0;
  const runsIt = call.name === "command" && !given.has("v") && !given.has("V");
  const kind =
    name === undefined || illegal || runsIt || operands.length > 1 || !allKnown(call) ? undefined : kindOf(m, name);
  if (kind === undefined) return printUnknown(m);
  if (kind === "absent") {
    if (!given.has("v") && !given.has("t")) m.write(m.bash ? 2 : 1, UNKNOWN);
    return m.bash ? 1 : NOT_FOUND;
  }
  m.write(1, `${given.has("t") ? kind : given.has("v") && kind !== "file" ? name : UNKNOWN}\n`);
  return 0;
};

function kindOf(m: Machine, name: string): "function" | "builtin" | "file" | "absent" | undefined {
  const candidates = m.state.functions.get(name);
  if (candidates) return candidates.includes(undefined) ? undefined : "function";
  if (m.state.blind || /^(?:if|then|else|elif|fi|case|esac|for|while|until|do|done|in|time|[!{}]|\[\[)$/.test(name))
    return undefined;
  if (builtinNamed(m, name)) return "builtin";
  const { status } = answerOf(m, name);
  if (status === NOT_FOUND) return "absent";
  return m.world.commands.has(name) ? "file" : undefined;
}
