import { isTestBuiltin } from "../../../../embedded/shell/builtins";
import { contextAt } from "../../../../embedded/shell/context";
import { shellOf } from "../../../../embedded/shell/shell";
import type { Word } from "../../../../embedded/shell/tree";
import { isShell, type ToolBody } from "../../../../model/bodies";
import { isWellFormed } from "../../../../model/checked-reads";
import { referencesOf } from "../../../../syntax/strings/template";
import { sliceOf } from "../../../../text/span";
import { put } from "../../../edits/body";
import type { Finding } from "../../../finding";
import { defineEngineCheck } from "../../check";
import { warning } from "../../codes";
import { rewrite, unquote } from "../expressions/rewrite";

const VARIABLE = "ITERION_TREE_NOISE";
const QUOTED_VARIABLE = /^(["'])\$(?:ITERION_TREE_NOISE|\{ITERION_TREE_NOISE(?:[^\w}][^}]*)?\})\1$/;

function plainReference(body: ToolBody): Finding | undefined {
  const { text, field } = body;
  const reference = referencesOf(text).find((candidate) => {
    if (candidate.raw || candidate.namespace !== "run" || candidate.path.join(".") !== "tree_noise") return false;
    // In the quotes of a script, it may be data for another interpreter.
    return field !== "script" || !contextAt(shellOf(text), candidate)?.quotes;
  });
  if (!reference || !isWellFormed(text)) return undefined;
  const raw = "{{!run.tree_noise}}";
  return {
    at: text.site(reference),
    message: `${reference.source} arrives as one word, which git takes for one pathspec that excludes nothing.`,
    remedies: () =>
      rewrite(body, `Change to ${raw}`, "Each pathspec becomes a word of its own.", [put(reference, raw)]),
  };
}

/** Whether the word is one that the shell would split if it had no quotes, and whose reader needs it split. */
function needsSplitting(word: Word, quote: string): boolean {
  const { parent } = word;
  if (parent?.kind !== "command") return parent?.kind === "for";
  if (isTestBuiltin(parent.name)) return false;
  const isPipedOn = parent.parent?.kind === "pipeline" && parent.parent.stages.at(-1) !== parent;
  return !(quote === '"' && isPipedOn && (parent.name === "echo" || parent.name === "printf"));
}

function quotedVariables(body: ToolBody): readonly Finding[] {
  const { text } = body;
  return (text.text.includes(VARIABLE) ? shellOf(text).nodes : []).flatMap((word) => {
    const quote = word.kind === "word" ? QUOTED_VARIABLE.exec(sliceOf(text.text, word))?.[1] : undefined;
    if (word.kind !== "word" || !quote || !needsSplitting(word, quote)) return [];
    const outcome = quote === "'" ? "is not expanded" : "is one word instead of several pathspecs";
    return {
      at: text.site(word),
      message: `In these quotes $${VARIABLE} ${outcome}, so it excludes nothing.`,
      remedies: () => rewrite(body, "Remove the quotes", "Each pathspec becomes a word of its own.", unquote(word)),
    };
  });
}

export const treeNoise = defineEngineCheck({
  codes: {
    C157: warning("A shell body has a plain `{{run.tree_noise}}`, which arrives as one word."),
    C158: warning("A shell body has `$ITERION_TREE_NOISE` in quotes."),
  },
  checkBody(body, report) {
    if (!isShell(body)) return;
    const plain = plainReference(body);
    if (plain) report("C157", plain);
    for (const finding of quotedVariables(body)) report("C158", finding);
  },
});
