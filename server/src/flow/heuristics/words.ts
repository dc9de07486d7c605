// Words in names, prompts and programs. They add a suspicion, or keep a rule quiet. No name ever raises a grade.

const REVIEWER_WORD = /^(?:review|reviewer|verify|validate|check|audit|qa|judge|verdict)$/i;
const CHECK_WORD = /^(?:tests?|lint|gate)$/i;

const hasWord = (name: string, word: RegExp) => name.split("_").some((part) => word.test(part));

export const soundsLikeReviewer = (name: string): boolean => hasWord(name, REVIEWER_WORD);

export const soundsLikeCheck = (name: string): boolean => soundsLikeReviewer(name) || hasWord(name, CHECK_WORD);

/** Their `true` is praise wherever they stand. */
const PRAISE = "ok pass passed passing approved approve accepted valid verified green safe stable healthy live".split(
  " ",
);
/** A clean tree, or a finished task, may also be a reason to go back. */
const YES = new Set([...PRAISE, ..."clean success succeeded complete completed done converged fixed ready".split(" ")]);
/** `not_ready` and `needs_approve` say yes to the failing side. */
const INVERTING = new Set(["not", "no", "never", "need", "needs"]);

function lastWordOf(field: string): string {
  const words = field.toLowerCase().split("_");
  return words.some((word) => INVERTING.has(word)) ? "" : (words.at(-1) ?? "");
}

export const soundsLikeVerdict = (field: string): boolean => YES.has(lastWordOf(field));

export const soundsLikePraise = (field: string): boolean => PRAISE.includes(lastWordOf(field));

export const FILE_WRITER =
  /^(?:write|write_?file|file_write|edit|edit_file|file_edit|edit_mode|multiedit|(?:apply_)?patch|str_replace|search_replace|notebook_?edit)$/i;
export const SHELL_TOOL = /^(?:bash|shell|sh|run_command|run_terminal_command|diagnostic_shell)$/i;
export const CLI_BACKEND = /^(?:claude_code|codex|pi|kimi|grok|opencode)$/;

export const NEGATION = /\b(?:not|never|don['’]t)\b/i;
export const COMMIT_ORDER = /\bgit\s+commit\b|\bcommit\s+(?:it|each|every|your)\b/i;
export const PUBLISH_ORDER =
  /\bgit\s+push\b|\bpush\s+(?:it|the|this|your)\b|\b(?:open|create|raise)s?\s+(?:\w+\s+){0,2}(?:(?:pull|merge)[ -]request|PR|MR)\b|\bgh\s+pr\s+create\b/i;
export const EDIT_ORDER =
  /(?:^|[.:;]\s+|\b(?:and|then)\s+)[\s\d.*-]*(?:fix|implement|edit|refactor|rewrite|modify|repair|address|migrate|upgrade|polish|simplify|tidy|clean up)\s+(?:the|it|them|this|these|all|any|each|every|what|whatever|\{\{)/i;
export const REVIEW_ORDER = /\b(?:review|verif|validat|audit|judg|assess|evaluat|inspect)/i;
export const UNCOMMITTED_DIFF =
  /\bgit(?: +-C +\S+)? +diff(?: +--[\w-]+)*(?: +HEAD)?(?![\w^~@/-]|\.\.| +[\w-]*(?:[{$<]|\.\.|\/)| +(?:-|main|master|HEAD))/d;

/** In a program's text. */
export const WRITES_FILE =
  /(?<!std(?:out|err))\.write(?:_text|_bytes)?\(|(?:write|append)File|json\.dump\((?![^)]*stdout)/;
/** A URL, or a key of a request's body. */
export const MERGE_REQUEST = /\/merge$|^(?:\w+_)?(?:auto|arm|enable)_merge(?:_\w+)?$|^merge_(?:method|when_\w+)$/;
export const FAILS_ON_PURPOSE = /\b(?:exit(?:\s*\(\s*| +)[^0\s()]|exitCode\s*=|raise\b|assert\b|throw\b)/;
export const SHELL_TEST = /(?:^|[;&|!\n])\s*(?:test|\[\[?)\s/;
