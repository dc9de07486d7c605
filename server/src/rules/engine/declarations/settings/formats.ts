import { byDefault } from "../../../../render/vars";
import { textAt } from "../../../../syntax/properties";
import { excerpt } from "../../../../text/words";
import { respell, unknownName } from "../../../unknown-name";
import { error, warning } from "../../codes";
import { durationSign } from "./durations";
import { isBranchName, isHost, isMountPath, isRelativeFile, isWebAddress, permissionRuleProblem } from "./notations";
import type { Setting, ValueRule } from "./value-rules";

// The settings whose value must have some form, or lie in some range.

const CAPABILITY = /^[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)?$/;
const CAPABILITIES = [
  ..."read create move assign label close comment".split(" ").map((verb) => `board.${verb}`),
  "watch.subscribe",
  "watch.unsubscribe",
  "runs.read",
  "connectors",
];

const FAILURE_CODE = /^[A-Z][A-Z0-9_]*$/;
const ENGINE_FAILURE_CODES = new Set(
  `AUTH_FAILED BUDGET_EXCEEDED CANCELLED CONTEXT_LENGTH_EXCEEDED DLQ_PARKED EXECUTION_FAILED EXPRESSION_FAILED FAIL_NODE
  INTERRUPTED JOIN_FAILED LAUNCH_FAILED LOOP_EXHAUSTED NETWORK_TRANSIENT NODE_NOT_FOUND NO_OUTGOING_EDGE PROCESS_ORPHANED
  QUEUE_SCHEMA_MISMATCH RATE_LIMITED RESUME_INVALID SANDBOX_CAPACITY SANDBOX_SETUP_TIMEOUT SCHEMA_VALIDATION TIMEOUT
  TOOL_FAILED_PERMANENT TOOL_FAILED_TRANSIENT USAGE_LIMIT_BLOCKED WORKSPACE_SAFETY`.split(/\s+/),
);

/** The fault of a text that fails a test. `wanted` completes "… is not". */
const mustBe =
  (wanted: string, test: RegExp | ((text: string) => boolean)) =>
  ({ text }: Setting) =>
    (test instanceof RegExp ? test.test(text) : test(text)) ? undefined : `"${excerpt(text, 40)}" is not ${wanted}.`;

const onAction = (fault: ValueRule["fault"]) => (setting: Setting) =>
  textAt(setting.holder, "action") ? fault(setting) : undefined;

const duration = mustBe('a duration such as "30s" or "1h30m"', (text) => durationSign(text) !== undefined);

const timeLimit = mustBe('a duration above zero, such as "30s" or "1h30m"', (text) => {
  const value = byDefault(text);
  return value === undefined || durationSign(value) === 1;
});

function unknownCapability({ text: name, value }: Setting) {
  if (!CAPABILITY.test(name) || CAPABILITIES.includes(name)) return undefined;
  return unknownName({ at: value.site, name, known: CAPABILITIES, message: `The engine has no capability ${name}.` });
}

function malformedFailureCode({ text, value }: Setting) {
  if (FAILURE_CODE.test(text)) return undefined;
  const upper = text.toUpperCase().replace(/[^A-Z0-9]+/g, "_");
  return {
    at: value.site,
    message: `A failure code is written like PLAN_REJECTED, and "${excerpt(text, 40)}" is not.`,
    remedies: () => (FAILURE_CODE.test(upper) ? [respell(value.site, upper)] : []),
  };
}

export const FORMAT_RULES: readonly ValueRule[] = [
  {
    code: "C004",
    on: ["subbot.merge_into"],
    fault: mustBe("none, current or the name of a branch", isBranchName),
    ...error("A subbot's `merge_into:` is not a valid branch name."),
  },
  {
    code: "C038",
    on: ["auth.auth_url", "auth.token_url", "auth.revoke_url"],
    fault: mustBe("an http or https address with a host", isWebAddress),
    ...error("An address in `auth:` is not http or https."),
  },
  {
    code: "C043",
    on: ["compaction.threshold"],
    fault: mustBe("a fraction of the context, such as 0.85", (text) => Number(text) <= 1),
    ...error("`compaction.threshold` is above 1."),
  },
  {
    code: "C052",
    on: ["attachment.accept_mime"],
    fault: mustBe("a media type such as image/png or image/*", /^[^/]+\/./s),
    ...error("An `accept_mime:` entry is not `type/subtype`."),
  },
  {
    code: "C080",
    on: ["capabilities"],
    fault: unknownCapability,
    ...warning("A capability is not one that the engine has."),
  },
  {
    code: "C081",
    on: ["capabilities"],
    fault: mustBe(
      "a capability, which is one or two lower-case words such as board.read",
      (text) => !text || CAPABILITY.test(text),
    ),
    ...error("A capability is not one or two lower-case words joined by a dot."),
  },
  {
    code: "C092",
    on: ["secret.hosts"],
    fault: mustBe("a bare host name or IP address: leave out any scheme, port, path or *", isHost),
    ...error("A secret's `hosts:` entry is not a host name or an IP address."),
  },
  {
    code: "C094",
    on: ["secret.mount_path"],
    fault: mustBe("an absolute path to a file, free of ., .. and doubled or final slashes", isMountPath),
    ...error("Its `mount_path:` is not a clean absolute path."),
  },
  {
    code: "C094",
    on: ["secret.env"],
    fault: mustBe("the name of an environment variable", /^[A-Za-z_]\w*$/),
    ...error("Its `env:` is not a variable name."),
  },
  {
    code: "C122",
    on: ["agent.timeout", "judge.timeout"],
    fault: timeLimit,
    ...error("An agent's or judge's `timeout:` is not a positive duration."),
  },
  {
    code: "C154",
    on: ["allow", "ask", "deny"],
    fault: ({ text }) => permissionRuleProblem(text),
    ...error("A permission rule is not `Tool`, `Tool(pattern)` or a known `class:`."),
  },
  {
    code: "C191",
    on: ["supervisor.cooldown"],
    fault: duration,
    ...warning("A supervisor's `cooldown:` is not a duration."),
  },
  {
    code: "C194",
    on: ["resources.*"],
    fault: ({ key, value }) =>
      value.kind === "number" && value.value === 0
        ? `${key} has no capacity, so no node could ever get it.`
        : undefined,
    ...error("A resource's capacity is below 1."),
  },
  { code: "C197", on: ["wait.timeout"], fault: timeLimit, ...error("A wait's `timeout:` is not a positive duration.") },
  {
    code: "C199",
    on: ["skills"],
    fault: mustBe("the name of a skill, which has letters, digits, ., - and _ and no dot in front", /^[\w-][\w.-]*$/),
    ...warning("A `skills:` entry is not a valid name."),
  },
  {
    code: "C241",
    on: ["await_answers.timeout"],
    fault: timeLimit,
    ...error("The `timeout:` of an await_answers is not a positive duration."),
  },
  {
    code: "C247",
    on: ["fail.code"],
    fault: malformedFailureCode,
    ...error("A fail node's `code:` is not in UPPER_SNAKE case."),
  },
  {
    code: "C248",
    on: ["fail.code"],
    fault: ({ text }) =>
      ENGINE_FAILURE_CODES.has(text)
        ? `The engine keeps the code ${text} for its own failures; choose another.`
        : undefined,
    ...error("A fail node's `code:` is one of the engine's own."),
  },
  {
    code: "C260",
    on: ["tool.action"],
    fault: mustBe(
      "an action, which has three lower-case parts such as forge.issue.comment",
      /^[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*){2,}$/,
    ),
    ...error("`action:` is not three or more lower-case words joined by dots."),
  },
  {
    code: "C261",
    on: ["tool.connection"],
    fault: onAction(
      mustBe("the plain name of a connection: references are not filled in here", (text) => !text.includes("{{")),
    ),
    ...error("An action's `connection:` holds a reference."),
  },
  {
    code: "C265",
    on: ["tool.timeout"],
    fault: onAction(duration),
    ...error("An action's `timeout:` is not a duration."),
  },
  {
    code: "C265",
    on: ["tool.retry"],
    fault: onAction(mustBe("a number of further attempts, such as 3", /^\d+$/)),
    ...error("Or its `retry:` is not a count."),
  },
  {
    code: "C305",
    on: ["subbot.source"],
    fault: mustBe(
      "a bot that can run: name the .bot that is made from this draft",
      (text) => !/\.bot\.ya?ml$/i.test(text),
    ),
    ...error("A subbot's `source:` is a `.bot.yaml` draft."),
  },
  {
    code: "C317",
    on: ["deliverables"],
    fault: mustBe("the path of a file inside the workspace", isRelativeFile),
    ...error("A `deliverables:` entry is empty, absolute, a folder, or outside the workspace."),
  },
];
