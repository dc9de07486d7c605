import type { Shell } from "../../embedded/shell/shell";
import { ancestorsOf, type Redirection, type Statement } from "../../embedded/shell/tree";
import { type Argv, checkCommandOf, gitCommandOf, isGrep } from "../../flow/heuristics/commands";
import { destinationOf } from "../../flow/tools/emitters";
import { programArgvOf } from "../../flow/tools/status";

// Whether what a captured pipeline prints may hold a quote or a line end.

const ID_FORMAT = /^--(?:format|pretty)=(?:t?format:)?%(?:[HhTtPp]|[ac][tIs])$/;

const copies = ([program = ""]: Argv) => /^(?:cat|tail|head|tee)$/.test(program);

/** It picks or orders whole lines. */
const selects = (argv: Argv) =>
  /^(?:sort|uniq)$/.test(argv[0] ?? "") ||
  (isGrep(argv) && !argv.some((word) => /^(?:-[a-zA-Z]*[coq]|--(?:count|only|quiet))/.test(word)));

/** `tail -20`, but not `head -1` or `head -c 8`, which pick out a name or an id. */
const keepsSeveralLines = (argv: Argv) =>
  /^(?:head|tail)$/.test(argv[0] ?? "") && !/^ (?:-(?:n ?)?1|-c ?\d\d?)$/.test(argv.join(" ").slice("head".length));

function printsLittle(argv: Argv): boolean {
  const [git = "", ...options] = gitCommandOf(argv);
  if (/^rev-(?:parse|list)$/.test(git) || options.some((option) => ID_FORMAT.test(option))) return true;
  const isQuiet = argv.some((word) => /^(?:-[a-zA-Z]*q[a-zA-Z]*|--quiet)$/.test(word));
  return (isGrep(argv) && !selects(argv)) || (git !== "" && isQuiet);
}

const joinsStderr = ({ descriptor, target }: Redirection) => descriptor === "2" && target.value === "1";

/** It, or a block around it within the substitution, has `2>&1`. */
function takesStderr(stage: Statement): boolean {
  const around = [stage, ...ancestorsOf(stage)];
  const inside = around.slice(
    0,
    around.findIndex(({ kind }) => kind === "substitution"),
  );
  return inside.some((node) => "redirections" in node && node.redirections.some(joinsStderr));
}

/** The stage that a log, a diff or a file comes from. What a filter that rewrites lines leaves is not known. */
export function roughSourceOf(shell: Shell, stages: readonly Statement[]): Statement | undefined {
  const [first, ...filters] = stages;
  const last = filters.at(-1) ?? first;
  if (!first || !last) return undefined;
  // In `2>&1 >/dev/null`, the errors alone are captured.
  const keepsErrors = last.redirections.slice(0, 1).some(joinsStderr);
  if (destinationOf(shell, last) !== "captured" && !keepsErrors) return undefined;

  const source = programArgvOf(first);
  const later = filters.map(programArgvOf);
  if (printsLittle(source) || !later.every((argv) => copies(argv) || selects(argv))) return undefined;
  if (takesStderr(first) || later.slice(-1).some(keepsSeveralLines)) return first;
  const isText =
    copies(source) || /^(?:log|diff|status|show)$/.test(gitCommandOf(source)[0] ?? "") || checkCommandOf(source);
  return isText && later.every(copies) ? first : undefined;
}
