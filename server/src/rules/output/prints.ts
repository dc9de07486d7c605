import { ancestorsOf } from "../../embedded/shell/tree";
import type { Exit, Print } from "../../embedded/summary/summary";
import { sketchOf, textPartsOf } from "../../embedded/summary/values/texts";
import { type Located, optionsOf, typeOf } from "../../embedded/summary/values/values";
import { argvOfCommand, placeOfCommand } from "../../flow/tools/runs";
import { summaryOf } from "../../flow/tools/summary";
import type { ToolBody } from "../../model/bodies";
import type { Unit } from "../../model/unit";
import { sliceOf } from "../../text/span";
import { shellCommandAt } from "../edits/located";
import { followsOr, promisedFields } from "./printing";

/** The exits whose stdout the engine must read as a JSON object: a node that exits non-zero fails whatever it printed. */
export const answeringExitsOf = (unit: Unit, body: ToolBody): Exit[] =>
  promisedFields(unit, body) ? summaryOf(body).exits.filter(({ succeeds }) => succeeds) : [];

export const placeOfPrint = ({ command, at }: Print): Located => (command ? placeOfCommand(command) : at);

/** `echo`, `print` or `console.log`. */
export const printerAt = (at: Located): string => /^[\w.]+/.exec(sliceOf(at.text.text, at))?.[0] ?? "This";

/** It is the JSON, or may well be. */
export function mayBeAnswer({ command, value }: Print): boolean {
  if (command)
    return (
      /^(?:jq|python[\d.]*|node(?:js)?|cat)$/.test(argvOfCommand(command)[0] ?? "") &&
      !argvOfCommand(command).includes("-m")
    );
  return optionsOf(value).some((option) => {
    const [first] = textPartsOf(option.value);
    return (first?.kind === "encoded" && first.format === "json") || /^\s*\{/.test(sketchOf(option.value, "_"));
  });
}

/** The program's own words or figures, which are no part of any JSON. */
export const isPlainText = ({ command, value }: Print): boolean =>
  !command &&
  optionsOf(value).some((option) => {
    const [first] = textPartsOf(option.value);
    if (first?.kind === "encoded") return first.format === "display" && typeOf(first.value) !== undefined;
    const words =
      first?.kind === "choice" ? first.options.map((one) => sketchOf(one.value, "\0")) : [sketchOf(option.value, "\0")];
    return words.some((text) => /^\s*(?!\[iterion\]|null\s*$)[^\s\0{}\]",:]/.test(text));
  });

/** `cmd || echo …` prints only when something has gone wrong, and then failing the node may be meant. */
export function isFailureMessage(body: ToolBody, print: Print): boolean {
  const command = print.command ? undefined : shellCommandAt(body, print.at);
  return command !== undefined && [command, ...ancestorsOf(command)].some(followsOr);
}

/** Keeps the first of the things that stand at each place. */
export function onePerPlace<Thing>(things: readonly Thing[], placeOf: (thing: Thing) => Located): Thing[] {
  const seen = new Set<number>();
  return things.filter((thing) => {
    const at = placeOf(thing);
    const { start } = at.text.site(at);
    return !seen.has(start) && seen.add(start);
  });
}
