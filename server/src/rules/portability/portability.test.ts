import { expect, test } from "vitest";
import { checkFix, checkRefusal, diagnosticsOf } from "../../testing/check";
import { sourceOf } from "../../text/site";
import { commandTool, scriptTool } from "../examples";

const sh = (body: string) => scriptTool("sh", body);
const marked = (bot: string) => diagnosticsOf("portability/", bot).map(({ site }) => sourceOf(site));
const setup = (text: string) =>
  `tool t:\n  command: "ls -l"\n\nworkflow w:\n  sandbox:\n    image: "x"\n    post_create: \`${text}\`\n  entry: t\n  t -> done\n`;

test.each([
  ["cat <<<x", "<<<x"],
  ["a=(1 2)", "a=(1 2)"],
  ["diff <(a) b", "<(a)"],
  ["function f { :; }", "function"],
  ['echo "${x^^}"', "${x^^}"],
  ["echo ${x:1:1} ${y/a/b}", "${x:1:1}"],
  ["echo ${x//a/b}", "${x//a/b}"],
  ["echo ${!x}", "${!x}"],
  ["echo ${x[0]}", "${x[0]}"],
  ["set -euo pipefail", "pipefail"],
  ['[ "$a" == b ]', "=="],
  ["((n++))", "((n++))"],
  ["for ((i=0; i<3; i++)); do :; done", "((i=0; i<3; i++))"],
  ["x+=y", "x+=y"],
  ["IFS=$'\\t' read a", "$'\\t'"],
  ["for i in {1..3}; do :; done", "{1..3}"],
  ["mkdir -p out/{a,b}", "{a,b}"],
  ["X=$(pushd a)", "pushd"],
])("in %j the bashism is %s", (body, wanted) => {
  expect(marked(sh(body))).toEqual([wanted]);
});

test.each([
  "echo '${x/a/b} <<< {1..3}' \"a==b [[\" # source x",
  "echo ${x:-a} ${x:+b} ${x#a} ${#x} $! $((a == b))",
  "cat <<'EOF'\n[[ ${a[0]} ]]\nEOF",
  "bash -c '[[ -n a ]]'",
  "find . -exec rm {} +; jq {a,b} f; X={1..3}",
  'source() { . "$1"; }\nsource ./a',
  'if [ -n "$BASH_VERSION" ]; then set -o pipefail; fi',
  "awk '$1 == 2' f; [ \"$a\" = == ]",
])("is quiet on %j", (body) => {
  expect(marked(sh(body))).toEqual([]);
});

test("post_create is read too, less the forms that the engine replaces", () => {
  expect(marked(setup("cd ${localEnv:HOME} && source .env; echo -e a"))).toEqual(["source", "echo"]);
  checkRefusal("portability/bashism", setup("source .env"), "post-create");
});

test("the language is set, above script: where there was none", () => {
  const bot = (line: string) => `tool t:\n${line}    script: "source a"\n`;
  checkFix("portability/", bot(""), bot("    language: bash\n"));
});

test("each refusal has its reason, and a way forward", () => {
  checkRefusal("portability/", sh("#!/usr/bin/env sh\nsource a"), "sh-shebang");
  checkRefusal("portability/bashism", sh("source a\necho 'a\\nb'"), "other-shell");
  checkRefusal("portability/", commandTool("sh -c 'source a'"), "sh-c");
  checkFix("portability/", commandTool("sh -c 'source a'"), commandTool("bash -c 'source a'"), /bash/);
  checkRefusal("portability/", sh("echo -e 'a\\tb'"), "escapes-may-be-meant");
  checkFix("portability/", sh("echo -e 'a\\tb'"), sh("printf '%b\\n' 'a\\tb'"), /printf/);
  const split = commandTool('echo {\\"a\\":$N,\\"b\\":2}');
  checkRefusal("portability/", split, "not-literal-json");
  checkFix("portability/", split, commandTool('echo \\{\\"a\\":$N,\\"b\\":2\\}'), /Escape/);
});

test("literal JSON with an escape goes to printf", () => {
  checkFix("portability/", sh(`echo '{"a":"x\\ny"}'`), sh(`printf '%s\\n' '{"a":"x\\ny"}'`));
});

test("JSON that dash prints rightly is only a warning in an sh script", () => {
  const severities = (body: string) => diagnosticsOf("portability/", sh(body)).map(({ severity }) => severity);
  expect([severities('echo {\\"a\\":1,\\"b\\":2}'), severities('echo {"a":1,"b":2}')]).toEqual([
    ["warning"],
    ["error"],
  ]);
});
