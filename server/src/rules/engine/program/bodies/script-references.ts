import { isArithmetic, isCode, isCommandName, isVariableName } from "../../../../embedded/shell/code-places";
import { type ShellReference, shellReferencesOf } from "../../../../embedded/shell/context";
import { shellOf } from "../../../../embedded/shell/shell";
import { isShell, type ToolBody } from "../../../../model/bodies";
import { isWellFormed } from "../../../../model/checked-reads";
import { scriptPositions } from "../../../../render/script-positions";
import { textAt } from "../../../../syntax/properties";
import { type Reference, referencesOf } from "../../../../syntax/strings/template";
import { getOrAdd } from "../../../../text/collections";
import { excerpt } from "../../../../text/words";
import type { Finding } from "../../../finding";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { rewrite, unquote } from "../expressions/rewrite";

type PlaceCode = "C342" | "C343" | "C344" | "C345" | "C346";

interface Misplacement {
  readonly code: PlaceCode;
  /** Follows the reference in the message. */
  readonly problem: string;
  readonly note?: string;
}

/** The credential that the server makes for a run, and hands only to a command. */
const MINTED_VAR = "forge_publish_token";

function unexpandedPlace({ inComment, quotes, heredoc }: ShellReference): string | undefined {
  if (quotes?.kind === "single-quoted") return "single quotes";
  return heredoc?.quoted ? "a quoted heredoc" : inComment ? "a comment" : undefined;
}

function misplacementOf(body: ToolBody, found: ShellReference): Misplacement | undefined {
  const { raw, namespace } = found.reference;
  if (raw || namespace === "each") return undefined;
  const place = unexpandedPlace(found);
  const unexpanded = `stands in ${place}, where the shell expands nothing, so its value never arrives.`;
  if (namespace === "secrets") return place && !found.inComment ? { code: "C342", problem: unexpanded } : undefined;
  if (isCode(found)) {
    const note = "Put the code in single quotes, or pass the value as an argument.";
    return place ? undefined : { code: "C346", problem: "is put into text that a shell then runs as code.", note };
  }
  if (place) return { code: "C343", problem: unexpanded };
  const note = "A value such as a[$(command)] runs that command.";
  if (isArithmetic(shellOf(body.text), found))
    return { code: "C344", problem: "is evaluated as arithmetic, so it must be an integer.", note };
  if (isVariableName(found))
    return { code: "C344", problem: "is taken for the name of a variable, so it must be a plain name.", note };
  return isCommandName(found) ? { code: "C345", problem: "chooses the program that runs." } : undefined;
}

/** Each spelling of a reference gets each code once. */
function misplacedIn(body: ToolBody) {
  const found = new Map<string, { code: PlaceCode; reference: Reference; finding: Finding }>();
  const { text, language } = body;
  let positions: ReturnType<typeof scriptPositions> | undefined;
  for (const placed of shellReferencesOf(text)) {
    const misplacement = misplacementOf(body, placed);
    if (!misplacement) continue;
    positions ??= scriptPositions(text.text, language === "bash" ? "bash" : "sh");
    if (positions.get(placed.reference.start) === "unplaced") continue;
    const { code, problem, note } = misplacement;
    const { reference, quotes, hugged } = placed;
    const bare = hugged && quotes?.kind === "single-quoted" && !quotes.dollar ? unquote(quotes) : [];
    const remedies = () => rewrite(body, "Remove the quotes", "The value arrives, as one word.", bare);
    const finding = {
      at: text.site(reference),
      message: `${excerpt(reference.source)} ${problem}`,
      note,
      remedies,
    };
    getOrAdd(found, `${code} ${reference.source}`, () => ({ code, reference, finding }));
  }
  return [...found.values()];
}

const mintedReferenceIn = (body: ToolBody) =>
  referencesOf(body.text).find(({ raw, namespace, path }) => !raw && namespace === "vars" && path[0] === MINTED_VAR);

export const scriptReferences = defineEngineCheck({
  codes: {
    C331: warning("A script reads the credential that the server makes for the run."),
    C342: warning("In a shell script, a secret stands in single quotes or a quoted heredoc."),
    C343: warning("In a shell script, a reference stands where the shell expands nothing."),
    C344: warning("In a shell script, a reference is evaluated as arithmetic or as a variable's name."),
    C345: warning("In a shell script, a reference is part of a command's name."),
    C346: warning("In a shell script, a reference is put into text that a shell runs as code."),
  },
  checkBody(body, report, unit) {
    if (body.field !== "script" || !isWellFormed(body.text)) return;
    const minted = mintedReferenceIn(body);
    if (minted) {
      const message = `The server makes ${MINTED_VAR} for the run, and a script gets only a placeholder for it.`;
      const note = "Read it in a command:, or from the environment.";
      report("C331", { at: body.text.site(minted), message, note });
    }
    for (const { code, reference, finding } of isShell(body) ? misplacedIn(body) : []) {
      const secret = unit.secrets.get(reference.path[0] ?? "");
      if (code !== "C342" || (secret && textAt(secret, "as") !== "file")) report(code, finding);
    }
  },
});
