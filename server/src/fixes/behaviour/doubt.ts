import { excerpt } from "../../text/words";
import type { Use, UseKind } from "../uses/use";
import { json } from "../../model/values/format";
import type { Trial } from "./trials";

/** Why a fix is not shown to keep what a working bot does. */
export interface Doubt {
  readonly reason: "value-differs" | "parsed-again" | "unknown-use" | "other-shell";
  readonly detail: string;
}

export const cannotFollow = (what: string): Doubt => ({
  reason: "unknown-use",
  detail: `The value goes to ${excerpt(what, 40)}, which may rely on how it arrives now.`,
});

export const differsWith = ({ value, origin }: Trial): Doubt => ({
  reason: "value-differs",
  detail: `With ${origin}${value === undefined ? "" : `, ${excerpt(json(value), 40)}`}, the program would get something other than it does now.`,
});

/** For a value that will arrive in another form: the gravest use that is not among the harmless ones. */
export function doubtAboutUses(uses: readonly Use[], harmless: readonly UseKind[]): Doubt | undefined {
  const others = uses.filter(({ kind }) => !harmless.includes(kind));
  const parser = others.find(({ kind }) => kind === "parsed");
  if (!parser) return others[0] && cannotFollow(others[0].by);
  return {
    reason: "parsed-again",
    detail: `The value goes to ${excerpt(parser.by, 40)}, where it is parsed again and may need the quotes that it has now.`,
  };
}
