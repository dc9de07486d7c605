import { engineShellOf } from "../../dry-run/body-rendering";
import { shellOf } from "../../embedded/shell/shell";
import type { Body } from "../../model/bodies";
import { readScript } from "../../shell/read-script";
import { bracedFormsOf } from "../../syntax/strings/braced-forms";
import { referencesOf } from "../../syntax/strings/template";
import { applyEdits } from "../../text/edits";
import { query } from "../../incremental/query";
import { getOrAdd } from "../../text/collections";

const UNKNOWN_TEXT = "$(unknown)";

const verdicts = query<Body, Map<string | undefined, boolean>>(() => new Map());

/** Each reading takes in the whole body. */
const MOST_READINGS = 8;

/**
 * Whether a shell body fails whatever its values and its programs give, so that no fix can break it. `emptied` names
 * the variable whose `${NAME:-}` the engine replaces by nothing.
 */
export function alwaysFails(body: Body, emptied?: string): boolean {
  const known = verdicts(body);
  return (known.has(emptied) || known.size < MOST_READINGS) && getOrAdd(known, emptied, () => fails(body, emptied));
}

function fails(body: Body, emptied: string | undefined): boolean {
  const references = referencesOf(body.text);
  const forms = bracedFormsOf(body.text).filter(({ fallback }) => fallback !== undefined);
  // A postcondition decides in place of the status, and a raw reference may be any code.
  const isUndecided = body.field === "postcondition" || references.some(({ raw }) => raw);
  if (isUndecided || forms.some(({ fallback }) => fallback?.includes("{"))) return false;
  const script = applyEdits(body.text.text, [
    ...references.map(({ start, end }) => ({ start, end, text: UNKNOWN_TEXT })),
    ...forms.map(({ start, end, name, fallback }) => ({
      start,
      end,
      text: name === emptied && fallback === "" ? "" : UNKNOWN_TEXT,
    })),
  ]);
  const read = shellOf(body.text).nodes.flatMap((node) =>
    node.kind === "parameter" && /^[A-Za-z]/.test(node.name) ? [node.name] : [],
  );
  const inherited = [...new Set(read)].map((name) => `${name}=${UNKNOWN_TEXT}\n`).join("");
  const { status } = readScript(inherited + script, engineShellOf(body) ?? "bash", {
    env: new Map(),
    commands: new Map(),
  });
  return status !== undefined && status !== 0;
}
