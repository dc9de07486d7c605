import { excerpt } from "../../../../text/words";

// Small notations that the engine checks. Its paths are POSIX paths on every host.

const LONGEST_HOST_NAME = 253;
const HOST_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;

export function isHost(text: string): boolean {
  const host = text.trim();
  if (host.includes(":")) return /^[\da-f:.]+$/i.test(host) && URL.canParse(`http://[${host}]`);
  return host.length <= LONGEST_HOST_NAME && host.split(".").every((label) => HOST_LABEL.test(label));
}

export const isWebAddress = (text: string): boolean => /^https?:\/\/[^\s/?#]/i.test(text);

export function isMountPath(text: string): boolean {
  const [beforeSlash, ...parts] = text.split("/");
  return beforeSlash === "" && parts.every((part) => !["", ".", ".."].includes(part));
}

export function isRelativeFile(text: string): boolean {
  const path = text.trim();
  let depth = 0;
  for (const part of path.split("/")) {
    if (part !== "" && part !== ".") depth += part === ".." ? -1 : 1;
    if (depth < 0) return false;
  }
  return depth > 0 && !path.startsWith("/") && !path.endsWith("/");
}

/** By git's rules. A text with a reference or a variable in it is known only at run time. */
export const isBranchName = (text: string): boolean =>
  /\{\{|\$/.test(text) || !/^[-/.]|[\s~^:?*[\\]|\.\.|\/[/.]|@\{|(\/|\.|\.lock)$|^@$/.test(text);

const TOOL_CLASSES = ["shell"];

/** The `Bash` of `Bash(git *)`. */
export const toolOfRule = (rule: string): string => (rule.split("(", 1)[0] ?? "").trim();

export function permissionRuleProblem(rule: string): string | undefined {
  const tool = toolOfRule(rule);
  if (tool === "") return "A permission rule starts with the name of a tool, as in Bash(git *).";
  if (rule.includes("(") && !rule.trimEnd().endsWith(")"))
    return `The ( of the rule "${excerpt(rule, 40)}" is never closed.`;
  const [, name] = /^class:(.*)/is.exec(tool) ?? [];
  if (name === undefined || TOOL_CLASSES.includes(name.trim().toLowerCase())) return undefined;
  return `The engine has no class of tools called "${excerpt(name, 30)}"; it has ${TOOL_CLASSES.join(", ")}.`;
}
