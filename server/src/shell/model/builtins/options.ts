import type { Machine } from "../machine";
import { allKnown, integerOf, isKnown, knownPrefix } from "../values";
import { type Builtin, doubtful, misuse, optionsOf, printUnknown } from "./builtin";
import { loseOptionPlace } from "./getopts";

/** Each option of `set`, as its letter (if any), a colon and its name. */
const SHARED_OPTIONS =
  "a:allexport b:notify C:noclobber e:errexit f:noglob m:monitor n:noexec u:nounset v:verbose x:xtrace p:privileged :emacs :ignoreeof :nolog :vi";
const BASH_OPTIONS =
  "B:braceexpand E:errtrace T:functrace h:hashall H:histexpand k:keyword P:physical t:onecmd :history :interactive-comments :pipefail :posix";
// dash's -E turns on emacs editing, and has nothing to do with ERR traps.
const DASH_OPTIONS = "E:emacs I:ignoreeof V:vi i:interactive s:stdin :debug";

const SHOPT_OPTIONS =
  /^(?:dotglob|expand_aliases|extglob|failglob|globstar|inherit_errexit|lastpipe|nocaseglob|nocasematch|nullglob|patsub_replacement|xpg_echo)$/;

/** The name of an option of `set`, given its letter or its name. Undefined when the shell has none such. */
export function setOption(word: string, bash: boolean): string | undefined {
  const options = `${SHARED_OPTIONS} ${bash ? BASH_OPTIONS : DASH_OPTIONS}`
    .split(" ")
    .map((option) => option.split(":"));
  return options.find((option) => option[word.length === 1 ? 0 : 1] === word)?.[1];
}

export const set: Builtin = (m, call) => {
  const { items, open } = call;
  if (items.length === 0 && !open) return printUnknown(m);
  const changes: [string, boolean][] = [];
  let index = 0;
  let replacesArguments = false;
  for (let item = items[0]; item !== undefined && /^[-+]/.test(item); item = items[index]) {
    index++;
    replacesArguments = item === "--";
    if (item === "--" || item === "-") break;
    for (const letter of item.slice(1)) {
      const word = letter === "o" ? items[index++] : letter;
      if (word === undefined) return printUnknown(m);
      if (!isKnown(word)) return unknownOptions(m);
      const option = letter === "o" && word.length === 1 ? undefined : setOption(word, m.bash);
      if (option === undefined) {
        // bash checks the letters before it applies any, and the names as it goes.
        if (letter === "o") apply(m, changes);
        return misuse(m, call, `illegal option ${letter === "o" ? "-o " : "-"}${word}`);
      }
      changes.push([option, item.startsWith("-")]);
    }
  }
  const rest = items.slice(index);
  const mayBeOptions = rest[0] === undefined ? open : rest[0] !== "" && knownPrefix(rest[0]) === "";
  if (mayBeOptions && !replacesArguments) return unknownOptions(m);
  if (replacesArguments || rest.length > 0) {
    m.state.positional = { items: rest, open };
    loseOptionPlace(m);
  }
  apply(m, changes);
  return 0;
};

function apply(m: Machine, changes: readonly [string, boolean][]): void {
  for (const [option, on] of changes) {
    m.state.options.set(option, on || undefined);
    // These change how the rest is read in ways that the model does not follow.
    if (on && /^(?:noexec|onecmd|keyword|posix)$/.test(option)) m.runUnknownCode();
  }
}

function unknownOptions(m: Machine): "unknown" {
  m.runUnknownCode();
  return "unknown";
}

export const shopt: Builtin = (m, call) => {
  const { given, operands, illegal } = optionsOf(call.items, "suqpo");
  if (!allKnown(call)) return unknownOptions(m);
  if (illegal || operands.length === 0 || given.has("s") === given.has("u")) return printUnknown(m);
  apply(
    m,
    operands.map((option) => [option, given.has("s")]),
  );
  return operands.every((option) => SHOPT_OPTIONS.test(option)) ? 0 : "unknown";
};

export const shift: Builtin = (m, call) => {
  const { items, open } = m.state.positional;
  if (!allKnown(call)) {
    m.state.positional = { items: [], open: true };
    return doubtful(m, call);
  }
  const count = integerOf(call.items[0] ?? "1");
  if (count === undefined || count < 0n) return misuse(m, call, `${call.items[0]}: illegal number`, 1);
  if (count > items.length && !open) return m.bash ? 1 : misuse(m, call, "can't shift that many");
  m.budget.scan(items.length);
  loseOptionPlace(m);
  m.state.positional = { items: count > items.length ? [] : items.slice(Number(count)), open };
  return count > items.length ? doubtful(m, call) : 0;
};
