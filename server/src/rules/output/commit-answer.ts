import { argvOf } from "../../embedded/shell/invocation";
import { shellOf } from "../../embedded/shell/shell";
import { ancestorsOf } from "../../embedded/shell/tree";
import type { Print } from "../../embedded/summary/summary";
import { outputFieldsOf } from "../../flow/roles";
import type { ToolBody } from "../../model/bodies";
import type { Slot } from "../../model/types";
import type { Unit } from "../../model/unit";
import { applyEdits, replace } from "../../text/edits";
import { type Suggestion, suggestion } from "../../text/remedy";
import { bodySuggestion, putAt } from "../edits/body";
import { shellCommandAt } from "../edits/located";

const isHash = ({ name, type }: Slot) => type === "string" && /(?:^|_)(?:sha|hash|commit)$/.test(name);

/** Undefined for a field whose value only the author knows. */
function valueFor(slot: Slot): string | undefined {
  if (slot.type === "bool") return /^(?:ok|success|succeeded)$/.test(slot.name) ? "true" : undefined;
  return slot.type === "string" && !slot.values ? `"${isHash(slot) ? "%s" : ""}"` : undefined;
}

/** For a body that ends with `git commit`: logs what that prints, and prints the answer after it. */
export function answerAfterCommit(unit: Unit, body: ToolBody, { at }: Print): Suggestion[] {
  const command = shellCommandAt(body, at);
  const verb = command?.name === "git" ? command.words[argvOf(command).indexOf("commit")] : undefined;
  const last = command && shellOf(body.text).root.statements.at(-1);
  if (
    !command ||
    !verb ||
    !last ||
    command.redirections.length > 0 ||
    ![command, ...ancestorsOf(command)].includes(last)
  )
    return [];
  const slots = outputFieldsOf(unit, body.node);
  if (slots.some((slot) => valueFor(slot) === undefined)) return [];
  const head = ` "$(${body.text.text.slice(command.start, verb.start)}rev-parse HEAD)"`;
  const answer = ` && printf '{${slots.map((slot) => `"${slot.name}":${valueFor(slot)}`).join(",")}}'${head.repeat(slots.filter(isHash).length)}`;
  const edits =
    command.end === last.end
      ? [putAt(last.end, ` >&2${answer}`)]
      : [putAt(command.end, " >&2"), putAt(last.end, answer)];
  const title = "Send git commit to stderr, and print the JSON after it";
  const changes = "The node answers when the commit succeeds. Its texts are empty, but for a commit's hash.";
  const inPlace = bodySuggestion(body, title, changes, edits);
  // A string in double quotes may have no way to hold one.
  const text = applyEdits(body.text.text, edits);
  return inPlace.length > 0 || !body.literal || /[`\n]/.test(text)
    ? inPlace
    : [suggestion(title, changes, [replace(body.literal.site, `\`${text}\``)])];
}
