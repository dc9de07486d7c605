import type { Unit } from "../../model/unit";
import { convertText } from "../../model/values/convert";
import type { Value } from "../../model/values/value";
import { MISSING, type Resolved, secretPlaceholder } from "../../render/rendering";
import { textAt } from "../../syntax/properties";

// What only a real run knows. The engine always supplies these, so they are made up even when nothing else is.

const SECRET_FILES = "/run/iterion/secrets";

const standIn = (value: Value | undefined): Resolved => (value === undefined ? MISSING : { value, from: "invented" });

export function secretValue(unit: Unit, name: string): Resolved {
  const secret = unit.secrets.get(name);
  if (!secret && unit.complete) return MISSING;
  if (textAt(secret, "as") !== "file") return { value: secretPlaceholder(name), from: "derived", via: "placeholder" };
  const file = name.replace(/\W+/g, "_").replace(/^_+|(?<!_)_+$/g, "") || "secret";
  return { value: textAt(secret, "mount_path") ?? `${SECRET_FILES}/${file}`, from: "derived", via: "mount path" };
}

export function attachmentValue(unit: Unit, name: string, member = "path"): Resolved {
  if (!unit.attachments.has(name) && unit.complete) return MISSING;
  const members = new Map<string, Value>([
    ["path", `<attachment:${name}>`],
    ["url", `<attachment-url:${name}>`],
    ["mime", "application/octet-stream"],
    ["size", 1n],
    ["sha256", "0".repeat(64)],
  ]);
  return standIn(members.get(member));
}

const RUN_MEMBERS = new Map<string, Value>([
  ["id", "dry-run"],
  ["url", "https://iterion.example/runs/dry-run"],
  ["elapsed_seconds", 0],
  ["cost_usd", 0],
  ["tokens", 0n],
  ["iterations", 0n],
  ["max_duration_seconds", 0],
  ["max_cost_usd", 0],
  ["max_tokens", 0n],
  ["max_iterations", 0n],
  ["tree_noise", ""],
]);

/** A member of `run` at the start of a run. A limit comes from the workflow's budget. */
export function runValue(unit: Unit, member: string): Resolved {
  const start = RUN_MEMBERS.get(member);
  const written = member.startsWith("max_") ? textAt(unit.workflow, "budget", member) : undefined;
  const limit =
    written && start !== undefined ? convertText(written, typeof start === "bigint" ? "int" : "float") : undefined;
  return limit === undefined ? standIn(start) : { value: limit, from: "default", via: "budget" };
}
