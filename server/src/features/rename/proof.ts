import type { Snapshot } from "../../analysis/snapshot";
import type { Unit } from "../../model/unit";
import { getOrAdd } from "../../text/collections";
import { type Refusal, refuse } from "../../text/remedy";
import { symbolsOfPart } from "../symbols/meanings";
import { type BotSymbol, identityOf } from "../symbols/symbol";
import { allMentions, occurrencesNamed } from "../symbols/symbol-index";
import { compiledReads } from "./compiled-reads";
import { passedToGroup } from "./obstacles";
import type { Subject } from "./subject";

/**
 * What each name means, with every symbol given as the number of its first appearance. Two programs that differ only
 * in what their symbols are called give the same.
 */
function bindingsOf(units: readonly Unit[]): { written: string; compiled: string } {
  const numbers = new Map<string, number>();
  const numbered = (unit: Unit, symbols: readonly BotSymbol[]) =>
    symbols.map((symbol) => getOrAdd(numbers, identityOf(unit, symbol), () => numbers.size));
  const written = units.map((unit) =>
    allMentions(unit).map(({ meaningsIn }) =>
      numbered(
        unit,
        meaningsIn(unit).map(({ symbol }) => symbol),
      ),
    ),
  );
  const compiled = units.map((unit) =>
    compiledReads(unit).map(({ read, head }) =>
      read.path.map((part, index) => numbered(unit, symbolsOfPart(unit, head, index, part))),
    ),
  );
  return { written: JSON.stringify(written), compiled: JSON.stringify(compiled) };
}

/** The nodes and edges that the model compiles, by position. */
function graphOf({ nodes, edges, entry }: Unit): string {
  const positions = new Map([...nodes.keys(), "done", "fail"].map((name, index) => [name, index]));
  return JSON.stringify([
    positions.get(entry ?? ""),
    edges.map(({ from, to }) => [positions.get(from), positions.get(to)]),
  ]);
}

const engineErrors = (snapshot: Snapshot, { main }: Unit) =>
  (snapshot.analysesOf(main.path)[0]?.diagnostics() ?? []).flatMap(({ engine, message }) =>
    engine.flatMap(({ code, severity }) => (severity === "error" ? { code, message } : [])),
  );

function addedError(before: Snapshot, after: Snapshot, unit: Unit) {
  const allowed = new Map<string, number>();
  for (const { code } of engineErrors(before, unit)) allowed.set(code, (allowed.get(code) ?? 0) + 1);
  return engineErrors(after, unit).find(({ code }) => {
    const left = allowed.get(code) ?? 0;
    allowed.set(code, left - 1);
    return left === 0;
  });
}

const lambdaUses = (units: readonly Unit[], name: string) =>
  units.flatMap((unit) => occurrencesNamed(unit, name)).filter(({ symbol }) => symbol.kind === "lambda-param").length;

/** Undefined if the fork holds the same program as before, under the new name. */
export function disprove(subject: Subject, name: string, snapshot: Snapshot, fork: Snapshot): Refusal | undefined {
  const before = subject.units;
  const was = bindingsOf(before);
  const after = before.flatMap(({ main }) => fork.unitOf(main.path) ?? []);
  if (after.length < before.length || after.some(({ files }) => files.some(({ faults }) => faults.length > 0))) {
    return refuse("reserved", `The engine would read ${name} as a keyword where ${subject.name} stands.`);
  }
  const is = bindingsOf(after);
  if (is.written !== was.written) {
    const isLambda = subject.start.symbol.kind === "lambda-param" || lambdaUses(after, name) > lambdaUses(before, name);
    return isLambda
      ? refuse("captured", `A lambda's parameter called ${name} would hide another ${name} that its body reads.`)
      : refuse("captured", `Somewhere ${name} would no longer mean what it means now.`);
  }
  if (is.compiled !== was.compiled) return passedToGroup(subject.name);
  if (after.map(graphOf).join() !== before.map(graphOf).join()) {
    return refuse("not-proven", "The workflow's edges would no longer join the same nodes.");
  }
  const [error] = before.flatMap((unit) => addedError(snapshot, fork, unit) ?? []);
  return error && refuse("not-proven", `The bot would no longer compile (${error.code}). ${error.message}`);
}
