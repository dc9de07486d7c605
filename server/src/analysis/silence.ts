import type { Unit } from "../model/unit";
import { familyOf, selects } from "../rules/catalogue";
import { removeLines } from "../rules/edits/lines";
import type { Finding } from "../rules/finding";
import { remove } from "../text/edits";
import { suggestion } from "../text/remedy";
import { type Location, type Site, siteIn } from "../text/site";
import { type Diagnostic, noticeOf } from "./diagnostic";
import { type Suppression, suppressionsIn } from "./suppressions";

/** A finding is silenced where it stands, or at every node that it is about: a prompt file can hold no comment. */
function suppressionsOf(unit: Unit, { code, location, about }: Diagnostic): Suppression[] {
  const covering = ({ path, start }: Location) => {
    const file = unit.file(path);
    return (file ? suppressionsIn(file).suppressions : []).filter(
      ({ selector, covers }) => covers.start <= start && start <= covers.end && selects(selector, code),
    );
  };
  const here = covering(location);
  if (here.length > 0) return here;
  const atNodes = about.map((use) => ("name" in use ? covering(unit.locate(use.declaration.site)) : []));
  return atNodes.every((list) => list.length > 0) ? atNodes.flat() : [];
}

export const isSilenced = (unit: Unit, diagnostic: Diagnostic): boolean => suppressionsOf(unit, diagnostic).length > 0;

/** With the separator before it, or if it is the first of its list, the one after it. */
function withSeparator({ anchor, start, end }: Site): Site {
  const after = /^[ \t]*,[ \t]*/.exec(anchor.text.slice(end, end + 80))?.[0].length ?? 0;
  const before = after > 0 ? 0 : (/,?[ \t]*$/.exec(anchor.text.slice(Math.max(0, start - 80), start))?.[0].length ?? 0);
  return siteIn(anchor, start - before, end + after);
}

function unused({ selector, site, comment, alone }: Suppression): Finding {
  const removal = () =>
    alone && comment.ownLine ? removeLines(comment.site) : remove(withSeparator(alone ? comment.site : site));
  return {
    at: site,
    message: `No ${selector} finding is silenced by this comment.`,
    unnecessary: true,
    remedies: () => [
      suggestion(`Remove the suppression of ${selector}`, "A later finding here is shown.", [removal()]),
    ],
  };
}

/** The diagnostics that no comment silences, and those about the comments themselves. */
export function afterSuppression(unit: Unit, diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  const comments = unit.files.map(suppressionsIn);
  if (comments.every(({ suppressions, faults }) => suppressions.length + faults.length === 0)) return diagnostics;

  const used = new Set<Suppression>();
  const isShown = (diagnostic: Diagnostic) => {
    const suppressions = suppressionsOf(unit, diagnostic);
    for (const suppression of suppressions) used.add(suppression);
    return suppressions.length === 0;
  };
  const invalid = comments.flatMap(({ faults }) => faults).map((fault) => noticeOf("suppression/invalid", fault, unit));
  const shown = [...diagnostics, ...invalid].filter(isShown);

  // A syntax error may hide the finding, and ShellCheck and dry runs do not run on each edit.
  const isWhole = unit.complete && !unit.hasSyntaxFaults;
  const runsAlways = ({ selector }: Suppression) =>
    !["shellcheck", "dry-run", "suppression"].includes(familyOf(selector) ?? selector);
  const idle = comments
    .flatMap(({ suppressions }) => suppressions)
    .filter((one) => isWhole && runsAlways(one) && !used.has(one));
  return [...shown, ...idle.map((one) => noticeOf("suppression/unused", unused(one), unit)).filter(isShown)];
}
