import { shellOf } from "../../embedded/shell/shell";
import { writesOf } from "../../embedded/shell/variables";
import { isShell, type ToolBody, toolBodiesOf } from "../../model/bodies";
import { toJsonData } from "../../model/values/json-data";
import { isBashVariable, isVolatile } from "../../shell/model/inherited";
import type { BodyReport, ValueReport } from "../report";
import type { NodeValues, ValueRead } from "./node-values";

/** All that a user could give to change a finished dry run: what references read, then the environment. */
export function valueReports(values: NodeValues, bodies: readonly BodyReport[]): ValueReport[] {
  const { reads, node } = values;
  const environment = new Set([
    ...reads.flatMap(({ names = [] }) => names),
    ...bodies.flatMap(({ holes }) => holes.flatMap(({ name }) => name ?? [])),
    ...toolBodiesOf(node).filter(isShell).flatMap(inheritedNames),
  ]);
  return [...reads.map(readReport), ...[...environment].map((name) => environmentReport(values, name))];
}

/** The variables that a shell body reads and never sets. */
function inheritedNames({ text }: ToolBody): string[] {
  const shell = shellOf(text);
  const isOwn = (name: string) => writesOf(shell).has(name) || isBashVariable(name) || isVolatile(name);
  return shell.nodes.flatMap((node) =>
    node.kind === "parameter" && /^[A-Za-z_]/.test(node.name) && !isOwn(node.name) ? [node.name] : [],
  );
}

const readReport = ({ keys, slot, value, from, via }: ValueRead): ValueReport => ({
  name: keys.join("."),
  keys,
  type: slot?.type,
  choices: slot?.values,
  value: value === undefined ? undefined : toJsonData(value),
  from,
  via,
});

function environmentReport({ launch, sources }: NodeValues, name: string): ValueReport {
  const value = launch.environment.get(name);
  const from = value === undefined ? "missing" : "given";
  const via = value === sources.given.env.get(name) ? undefined : "it holds a secret";
  return { name: `env.${name}`, keys: ["env", name], type: "string", value, from, via };
}
