import { shellCodeWordsOf } from "../../embedded/shell/consumers";
import { invocationOf } from "../../embedded/shell/invocation";
import { type Shell, shellOf } from "../../embedded/shell/shell";
import { type Command, type Hole, piecesOf, type Word } from "../../embedded/shell/tree";
import { assignedValueOf } from "../../embedded/shell/variables";
import type { ToolBody } from "../../model/bodies";
import type { Reference } from "../../syntax/strings/template";
import { afterAgent, commandTool, withVar } from "../examples";
import { HEADINGS } from "../headings";
import { authorsOf, referencesInShell } from "../references";
import { defineRule } from "../rule";

const check = (body: string) => afterAgent("check: string", commandTool(body));

export const reparsed = defineRule({
  id: "raw-ref/reparsed",
  severity: "warning",
  certainty: "decided",
  summary: "Text from a model or a person is handed to `eval` or `sh -c`.",
  why: "The engine quotes the value, and then a shell parses it all the same. It is a raw reference in disguise.",
  mend:
    "Let the model choose from an enum, and map each choice to a command. If the value is data, pass it as an " +
    "argument: `bash -c 'wc -l \"$1\"' _ {{input.file}}`.",
  overlaps: ["C346"],
  upstreamHeading: HEADINGS.rawForm,
  examples: () => ({
    flagged: [check("bash -c {{outputs.plan.check}}"), check('CHECK={{outputs.plan.check}}\neval "$CHECK"')],
    quiet: [
      afterAgent('check: string [enum: "test", "lint"]', commandTool("make {{outputs.plan.check}}")),
      check("bash -c 'echo \"$1\"' _ {{outputs.plan.check}}"),
      withVar('check: string = "make test"', commandTool("bash -c {{vars.check}}")),
    ],
  }),
  checkBody(body, report, unit) {
    for (const { command, word, references } of reparsedIn(body)) {
      for (const reference of references) {
        const authors = authorsOf(unit, body, reference);
        if (!authors) continue;
        const start = invocationOf(command)?.word.start ?? command.start;
        report({
          at: body.text.site({ start, end: word.end }),
          message: `This command parses ${reference.source} as shell code, so it runs what ${authors.names} writes.`,
          note: "With the value $(rm -r src), the shell runs rm.",
          related: authors.related,
        });
        break;
      }
    }
  },
});

interface Reparsed {
  readonly command: Command;
  /** The last word that is code. */
  readonly word: Word;
  readonly references: readonly Reference[];
}

function reparsedIn(body: ToolBody): Reparsed[] {
  if (referencesInShell(body).length === 0) return [];
  const shell = shellOf(body.text);
  return shell.commands.flatMap((command) => {
    const words = shellCodeWordsOf(command);
    const word = words.at(-1);
    const references = words.flatMap((code) => holesReaching(shell, code)).flatMap((hole) => referenceOf(body, hole));
    return word && references.length > 0 ? [{ command, word, references }] : [];
  });
}

/** The holes of a word, and those of the variables that it reads. */
function holesReaching(shell: Shell, word: Word): Hole[] {
  return piecesOf(word)
    .flatMap((piece) => (piece.kind === "parameter" ? piecesOf(assignedValueOf(shell, piece) ?? piece) : [piece]))
    .filter((piece) => piece.kind === "hole");
}

/** In single quotes of a script, a plain reference is a read that the inner shell makes, and stays data. */
function referenceOf({ field }: ToolBody, { template, parent }: Hole): Reference[] {
  if (template?.kind !== "reference") return [];
  return field === "script" && !template.raw && parent?.kind === "single-quoted" ? [] : [template];
}
