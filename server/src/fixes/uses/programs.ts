import type { UseKind } from "./use";

// What programs do with their arguments. A program that is not listed may do anything with them.

const names = (list: string) => new Set(list.trim().split(/\s+/));

/** They print what they are given, as arguments or on stdin. */
const RELAYS = names("echo printf cat head tail sort uniq grep egrep fgrep rg basename dirname realpath readlink");

const TAKE_DATA = names(`
  : true cd pushd exit sleep ls stat file du df wc diff cmp mkdir rmdir rm cp mv ln touch chmod chown mktemp tee
  sha256sum sha1sum md5sum gzip gunzip unzip curl wget pytest mypy ruff tsc eslint prettier jest vitest shellcheck
  gofmt golangci-lint`);

const SUBCOMMANDS = new Map(
  Object.entries({
    git: `add apply blame branch cat-file checkout cherry-pick clean clone commit describe diff fetch grep init log
      ls-files ls-remote merge merge-base mv pull push remote reset restore rev-list rev-parse revert rm show show-ref
      stash status switch tag worktree`,
    gh: "api issue label pr release repo run",
    go: "build fmt get install list mod test vet",
    cargo: "add build check clippy fmt test update",
    npm: "audit ci install ls outdated uninstall update view",
    pnpm: "add install remove update",
    yarn: "add install remove up upgrade",
    pip: "install show uninstall",
    pip3: "install show uninstall",
    docker: "build images inspect logs pull push rm rmi stop tag",
    kubectl: "apply delete describe get logs rollout",
  }).map(([program, list]) => [program, names(list)]),
);

/** Options of the programs above that take a command, a query or further options. */
const TAKES_CODE = /^-(?:-?(?:exec|toolexec|\w+flags|jq|template|pre|config|\w+-pack|\w+-program|json|data\S*)(?:=|$))/;

const PARSERS = names(`
  eval source . trap alias let sh bash dash zsh ssh su watch xargs parallel make awk sed perl ruby python python3 node
  jq yq psql mysql sqlite3`);

/** `relayed` is printed again, so what matters is where the program's output goes. */
type Handling = UseKind | "relayed";

export function handlingOfArgument(program: string, args: readonly string[], index: number): Handling {
  if (program === "jq" && args[index - 2] === "--arg") return "relayed";
  if (PARSERS.has(program)) return "parsed";
  if (program === "printf" && args[0] === "-v") return "unknown";
  if (program === "echo" || program === "printf") return "relayed";
  const options = [args[index] ?? "", args[index - 1] ?? ""];
  const isQuery = /^(?:gh -q|curl -d)$/.test(`${program} ${options[1]}`);
  if (isQuery || options.some((option) => TAKES_CODE.test(option))) return "parsed";
  if (RELAYS.has(program)) return "relayed";
  const subcommand = args[program === "git" && args[0] === "-C" ? 2 : 0] ?? "";
  return TAKE_DATA.has(program) || SUBCOMMANDS.get(program)?.has(subcommand) ? "data" : "unknown";
}

export function handlingOfInput(program: string): Handling {
  if (program === "wc") return "data";
  return RELAYS.has(program) ? "relayed" : PARSERS.has(program) ? "parsed" : "unknown";
}
