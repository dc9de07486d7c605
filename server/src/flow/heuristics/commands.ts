// What an argument list does. It starts with the program, less its folder, and has `UNKNOWN` for what is not known.

export type Argv = readonly string[];

const isOption = (word: string) => word.startsWith("-");

/** The words that are neither options nor the values of the options that `valued` matches. */
function operandsOf(argv: Argv, valued: RegExp): string[] {
  return argv.filter((word, index) => index > 0 && !isOption(word) && !valued.test(argv[index - 1] ?? ""));
}

/** The subcommand of `git` and its arguments, past `-C dir` and the like. Empty for another program. */
export function gitCommandOf(argv: Argv): Argv {
  if (argv[0] !== "git") return [];
  let at = 1;
  while (isOption(argv[at] ?? "")) at += /^(?:-[Cc]|--git-dir|--work-tree)$/.test(argv[at] ?? "") ? 2 : 1;
  return argv.slice(at);
}

/** `git commit`, `git push`, `git merge`, `gh pr create` or `gh pr merge`, as words for a message. */
export function landingCommandOf(argv: Argv): string | undefined {
  if (argv.some((word) => /^--(?:dry-run|abort|help|no-commit)$/.test(word))) return undefined;
  const [subcommand = ""] = gitCommandOf(argv);
  if (/^(?:commit|push|merge)$/.test(subcommand)) return `git ${subcommand}`;
  const call = argv[0] === "gh" ? ["gh", ...operandsOf(argv, /^(?:-R|--repo)$/).slice(0, 2)].join(" ") : "";
  return /^gh pr (?:create|merge)$/.test(call) ? call : undefined;
}

const CHECKERS =
  /^(?:pytest|mypy|unittest|tsc|eslint|jest|vitest|golangci-lint|shellcheck|tox|pyright|flake8|rspec|phpunit|ctest|mocha)$/;

/** Programs that check under some subcommands or targets. */
const CHECK_TARGETS: readonly (readonly [program: RegExp, target: RegExp])[] = [
  [/^go$/, /^(?:test|vet|build)$/],
  [/^cargo$/, /^(?:test|clippy|check|build|nextest)$/],
  [/^(?:npm|pnpm|yarn|bun)$/, /^(?:test|lint|build|typecheck|check)(?::|$)/],
  [/^(?:make|task|just)$/, /^(?:test|check|lint|build|verify)(?:[:_-]|$)/],
  [/^(?:mvnw?|gradlew?|dotnet)$/, /^(?:test|verify|check|build)$/],
  [/^(?:deno|mix|swift|bazel|rake|playwright)$/, /^test$/],
  [/^ruff$/, /^check$/],
];

const TAKES_SEVERAL_TARGETS = /^(?:make|task|just|mvnw?|gradlew?)$/;
const TAKES_A_VALUE = /^(?:-[CfFdw]|--(?:prefix|cwd|dir|filter|workspace|directory|manifest-path))$/;
const CHECK_SCRIPT = /(?:verify|check(?!out|sum|point|list)|(?<!la|at|con)test(?!data|net))[^/]*\.sh$/i;

/** What `npx tsc`, `python3 -m pytest`, `uv run mypy` and `sh verify.sh` go on to run. */
function launchedBy(argv: Argv): Argv | undefined {
  const [program = "", verb = ""] = argv;
  if (/^python[\d.]*$/.test(program)) return argv.includes("-m") ? argv.slice(argv.indexOf("-m") + 1) : undefined;
  const launches = /^(?:(?:uv|poetry|pipenv|pdm|devbox) run|(?:npm|pnpm|yarn|bundle) exec)$/.test(`${program} ${verb}`);
  if (!launches && !/^(?:npx|bunx|uvx|(?:ba|da)?sh)$/.test(program)) return undefined;
  if (program.endsWith("sh") && argv.some((word) => /^-[a-z]*[cn]/.test(word))) return undefined;
  const at = argv.findIndex((word, index) => index > Number(launches) && !isOption(word));
  return at < 0 ? undefined : [argv[at]?.replace(/^.*\//s, "") ?? "", ...argv.slice(at + 1)];
}

const ONLY_TELLS = /^--(?:version|help|init|collect-only|dry-run|list|listTests)$/;

/** Other options with which a program only says what it would do. */
const ONLY_TELLS_IN = new Map([
  ["make", /^(?:-[ksB]*n[ksB]*|--just-print|--recon)$/],
  ["task", /^(?:-n|--dry|--summary)$/],
  ["just", /^(?:-n|--show)$/],
  ["gradle", /^-m$/],
  ["gradlew", /^-m$/],
  ["go", /^-(?:n|list(?:=.*)?)$/],
  ["pytest", /^--(?:co|fixtures|markers)$/],
  ["ctest", /^(?:-N|--show-only)$/],
  ["tox", /^(?:-l|--listenvs)$/],
  ["tsc", /^--(?:showConfig|listFilesOnly)$/],
  ["eslint", /^--print-config$/],
]);

const checksNothing = (argv: Argv) =>
  argv.some((word) => ONLY_TELLS.test(word) || ONLY_TELLS_IN.get(argv[0] ?? "")?.test(word)) ||
  /^(?:(?:tsc|eslint) -v|golangci-lint (?:version|cache|linters|help))$/.test(argv.slice(0, 2).join(" "));

const MOST_LAUNCHERS = 4;

/** If it runs tests, a build or a linter: the words that say so, such as `go test`. */
export function checkCommandOf(argv: Argv, depth = 0): string | undefined {
  const [program = ""] = argv;
  if (checksNothing(argv)) return undefined;
  if (CHECKERS.test(program) || CHECK_SCRIPT.test(program)) return program;
  if (program === "node") return argv[1] === "--test" ? "node --test" : undefined;
  const launched = depth < MOST_LAUNCHERS ? launchedBy(argv) : undefined;
  if (launched) return checkCommandOf(launched, depth + 1);

  const targets = CHECK_TARGETS.find(([name]) => name.test(program))?.[1];
  if (!targets) return undefined;
  const operands = operandsOf(argv, TAKES_A_VALUE).filter((word) => !word.startsWith("+"));
  const leading = TAKES_SEVERAL_TARGETS.test(program) ? operands : operands.slice(0, operands[0] === "run" ? 2 : 1);
  const target = leading.find((word) => targets.test(word) || CHECKERS.test(word));
  if (target === undefined || (operands[0] === "run" && /^(?:go|cargo|dotnet)$/.test(program))) return undefined;
  return [program, ...(operands[0] === "run" ? ["run"] : []), target].join(" ");
}

export const isGrep = ([program = ""]: Argv): boolean => /^(?:[ef]?grep|rg)$/.test(program);

/** It searches a tree of files. */
export function isScan(argv: Argv): boolean {
  if (argv[0] === "rg" || argv[0] === "find" || gitCommandOf(argv)[0] === "grep") return true;
  return isGrep(argv) && argv.some((word) => /^(?:-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)$/.test(word));
}

/** It asks a package manager what the project depends on. */
export const listsDependencies = (argv: Argv): boolean =>
  /^(?:go (?:list|mod (?:why|graph))|cargo tree|(?:npm|pnpm|yarn) (?:ls|list|why)|pipdeptree|mvnw? dependency:tree)\b/.test(
    [argv[0], ...operandsOf(argv, TAKES_A_VALUE).slice(0, 2)].join(" "),
  );

const GIT_QUESTIONS =
  /^(?:diff(?:-\w+)?|status|log|show|grep|ls-\w+|rev-\w+|merge-base|cat-file|describe|check-\w+|blame|name-rev|for-each-ref|show-ref|symbolic-ref|shortlog|fsck)$/;
const ACTORS =
  /^(?:rm|rmdir|mv|cp|ln|mkdir|touch|chmod|chown|install|rsync|scp|patch|tar|unzip|kill|pkill|sleep|mktemp|gofmt|goimports|rustfmt|prettier|black|isort)$/;
const ACTING_VERBS =
  /^(?:install|ci|add|remove|update|upgrade|publish|deploy|push|apply|create|delete|edit|comment|close|merge|tidy|fmt|format)$/;
const SENDS =
  /^(?:-d|-F|-T|--data.*|--form|--json|--upload-file|--post-data.*|(?:-X|--request=?)?(?:POST|PUT|PATCH|DELETE))$/;

/** It changes something, so its status says how that went and nothing about the work. */
export function isAction(argv: Argv): boolean {
  const [program = ""] = argv;
  if (program === "git") return !GIT_QUESTIONS.test(gitCommandOf(argv)[0] ?? "");
  if (/^(?:curl|wget)$/.test(program)) return argv.some((word) => SENDS.test(word));
  if (program === "sed") return argv.some((word) => /^(?:-[a-z]*i|--in-place)/.test(word));
  if (ACTORS.test(program)) return true;
  return (
    !isTextTool(argv) &&
    operandsOf(argv, TAKES_A_VALUE)
      .slice(0, 2)
      .some((word) => ACTING_VERBS.test(word))
  );
}

const TEXT_TOOLS =
  /^(?:[ef]?grep|rg|find|ls|cat|head|tail|wc|sort|uniq|cut|tr|sed|awk|tee|xargs|jq|yq|diff|cmp|comm|test|\[|echo|printf|date|basename|dirname|realpath|stat|which|sha\d+sum|md5sum|base64)$/;

const isTextTool = ([program = ""]: Argv) => TEXT_TOOLS.test(program);

/** A program whose purpose its name does not tell us. */
export const isUnknownProgram = (argv: Argv): boolean =>
  !isTextTool(argv) && !isAction(argv) && !/^(?:git|gh|glab|curl|wget)$/.test(argv[0] ?? "");

/** Its status answers a question: is it there, are they alike, does it reply. */
export function asksByStatus(argv: Argv): boolean {
  const has = (option: RegExp) => argv.some((word) => option.test(word));
  const [program, verb] = [argv[0] ?? "", gitCommandOf(argv)[0]];
  if (verb !== undefined) return verb === "grep" || (verb.startsWith("diff") && has(/^--(?:quiet|exit-code|check)$/));
  if (program === "curl") return has(/^(?:-[a-zA-Z]*f[a-zA-Z]*|--fail.*)$/);
  return program === "jq"
    ? has(/^(?:-[a-z]*e[a-z]*|--exit-status)$/)
    : isGrep(argv) || /^(?:diff|cmp|test|\[)$/.test(program);
}

/** It may throw changes away. */
export const discards = (argv: Argv): boolean =>
  /^(?:reset|restore|checkout|stash|revert|clean)$/.test(gitCommandOf(argv)[0] ?? "");
