import { isTrue, textAt } from "../../../../syntax/properties";
import { excerpt, listOf } from "../../../../text/words";
import type { Finding } from "../../../finding";
import { unknownName } from "../../../unknown-name";
import { error, warning } from "../../codes";
import type { Setting, ValueRule } from "./value-rules";

// The settings whose word the compiler checks. The words themselves are in `properties.json`.

/** The words that authors reach for when they mean one of ours. */
const SYNONYMS = new Map([
  ["true", ["on", "auto"]],
  ["yes", ["on", "auto"]],
  ["on", ["auto"]],
  ["false", ["off", "none"]],
  ["no", ["off", "none"]],
  ["off", ["none"]],
  ["none", ["off"]],
  ["javascript", ["js"]],
  ["shell", ["sh"]],
]);

function exactWord({ key, text: name, value, words }: Setting): Finding | undefined {
  if (words.includes(name)) return undefined;
  const meant = SYNONYMS.get(name.toLowerCase())?.find((word) => words.includes(word));
  const message = `${key} takes ${listOf(words, "or")}, not ${excerpt(name, 30)}.`;
  return unknownName({ at: value.site, name, known: words, meant, message, note: undefined });
}

const anyCase = (setting: Setting) =>
  setting.words.includes(setting.text.toLowerCase()) ? undefined : exactWord(setting);

const exactWordIf = (applies: (setting: Setting) => boolean) => (setting: Setting) =>
  applies(setting) ? exactWord(setting) : undefined;

const switchRule = (code: string, key: string): ValueRule => ({
  code,
  on: [key],
  fault: anyCase,
  ...error(`\`${key}:\` is not \`on\` or \`off\`.`),
});

export const WORD_RULES: readonly ValueRule[] = [
  {
    code: "C004",
    on: ["tool.language", "tool.env_expansion", "subbot.merge_strategy"],
    fault: exactWord,
    ...error("A tool's `language:` or `env_expansion:`, or a subbot's `merge_strategy:`, is an unknown word."),
  },
  {
    code: "C027",
    on: ["reasoning_effort"],
    fault: exactWordIf(({ value, text }) => value.kind === "string" && !text.includes("$")),
    ...error("A quoted `reasoning_effort:` is not a known level."),
  },
  { code: "C038", on: ["auth.type"], fault: exactWord, ...error("A server's `auth.type` is not `oauth2`.") },
  {
    code: "C044",
    on: ["sandbox", "sandbox.mode", "sandbox.host_state"],
    fault: exactWord,
    ...error("A sandbox's mode or `host_state:` is an unknown word."),
  },
  { code: "C094", on: ["secret.as"], fault: exactWord, ...error("A secret's `as:` is not `value` or `file`.") },
  { code: "C102", on: ["compress"], fault: anyCase, ...error("`compress:` is not `on`, `off` or `ultra`.") },
  {
    code: "C103",
    on: ["tool.policy"],
    fault: exactWord,
    ...error("A tool's `policy:` is not `required`, `recover` or `best_effort`."),
  },
  { code: "C110", on: ["permission"], fault: anyCase, ...error("`permission:` is not `off`, `ask` or `deny`.") },
  switchRule("C131", "auto_memory"),
  switchRule("C133", "loop_budget_guard"),
  switchRule("C134", "repo_devbox"),
  switchRule("C139", "workspace_checkpoint"),
  { code: "C142", on: ["worktree"], fault: anyCase, ...error("`worktree:` is not `auto` or `none`.") },
  {
    code: "C156",
    on: ["human.posture", "human.merge_strategy"],
    fault: exactWordIf(({ holder }) => textAt(holder, "interaction") === "review"),
    ...error("A review gate's `posture:` or `merge_strategy:` is an unknown word."),
  },
  {
    code: "C170",
    on: ["memory.visibility"],
    fault: exactWordIf(({ holder }) => isTrue(holder, "enabled")),
    ...error("Enabled memory has an unknown `visibility:`."),
  },
  {
    code: "C175",
    on: ["fallback.on"],
    fault: exactWord,
    ...warning("A fallback's `on:` lists an unknown kind of failure."),
  },
  {
    code: "C184",
    on: ["ambient_context"],
    fault: anyCase,
    ...error("`ambient_context:` is not `none`, `workspace`, `operator` or `all`."),
  },
  { code: "C311", on: ["budget.on_exceeded"], fault: exactWord, ...error("`on_exceeded:` is not `fail` or `pause`.") },
  { code: "C322", on: ["secret.sinks"], fault: exactWord, ...error("A secret's `sinks:` lists an unknown sink.") },
  { ...switchRule("C337", "codemode"), on: ["codemode", "codemode.mode"] },
  { ...switchRule("C354", "defer"), on: ["codemode.defer"] },
];
