import type { Diagnostic } from "../../analysis/diagnostic";
import type { Snapshot } from "../../analysis/snapshot";
import { type Body, setupBodyOf, toolBodiesOf } from "../../model/bodies";
import type { BotNode } from "../../model/graph";
import type { Unit } from "../../model/unit";
import { query } from "../../incremental/query";
import { getOrAdd } from "../../text/collections";
import type { Rewrite, SafeFix } from "../../text/remedy";
import { contains } from "../../text/span";
import { doubtAboutBash } from "./bash-for-dash";
import { cannotFollow, type Doubt } from "./doubt";
import { doubtAboutScript } from "./script-values";
import { doubtAboutShell } from "./shell-values";
import { Trials } from "./trials";

// A fix to a program is safe if, for each value with which the bot works today, either the program gets the same as
// before, or it gets the value that it was meant to get and every use of that value takes it as plain data.

const trialsIn = query<Snapshot, Map<Unit, Trials>>(() => new Map());

function bodyOf(unit: Unit, name: string | undefined, field: string): Body | undefined {
  const node = name === undefined ? undefined : unit.nodes.get(name);
  if (field === "post_create") return setupBodyOf(name === undefined ? unit.settings : node, node);
  return node && toolBodiesOf(node).find((body) => body.field === field);
}

/** In another use of a group, the parameters before a change may have another length. */
function movedTo(body: Body, from: Body, changes: Rewrite["changes"]): Rewrite["changes"] {
  if (typeof changes === "string" || body.text.text === from.text.text) return changes;
  return changes.map((change) => {
    const start = body.text.offsetAt(from.text.site(change).start) ?? body.text.text.length;
    return { start, end: start + change.end - change.start, text: change.text };
  });
}

function doubtAboutRewrite(trials: Trials, body: Body, changes: Rewrite["changes"]): Doubt | undefined {
  if (changes === "language: bash") return body.field === "post_create" ? undefined : doubtAboutBash(trials, body);
  const { language, field } = body;
  if (language === "bash" || language === "sh" || field === "post_create")
    return doubtAboutShell(trials, body, changes);
  return doubtAboutScript(trials, body, language, changes);
}

/** Why a fix may change what a working bot does. Each use of a group, and each bot that imports a file, has its own values. */
export function doubtAbout(snapshot: Snapshot, diagnostic: Diagnostic, { rewrite }: SafeFix): Doubt | undefined {
  const proposed = rewrite && diagnostic.unit && bodyOf(diagnostic.unit, rewrite.node, rewrite.field);
  if (!rewrite) return undefined;
  for (const unit of snapshot.unitsOf(diagnostic.location.path)) {
    const trials = getOrAdd(trialsIn(snapshot), unit, () => new Trials(unit));
    const uses = proposed?.node?.instance
      ? [...unit.nodes.values()].filter((node) => isCopyOf(unit, node, diagnostic))
      : [];
    for (const name of uses.length > 0 ? uses.map((node) => node.name) : [rewrite.node]) {
      const body = bodyOf(unit, name, rewrite.field);
      if (!body || !proposed) return cannotFollow("another bot's use of this text");
      const doubt = doubtAboutRewrite(trials, body, movedTo(body, proposed, rewrite.changes));
      if (doubt) return doubt;
    }
  }
  return undefined;
}

function isCopyOf(unit: Unit, { declaration }: BotNode, { location }: Diagnostic): boolean {
  const declared = unit.locate(declaration.site);
  return declared.path === location.path && contains(declared, location);
}
