import { describe, expect, test } from "vitest";
import { tokenize } from "./tokenize";

const REFERENCE = "meta.template.expression.bot";

/** The scopes of the character after the one `^` in the text. */
function scopesAt(marked: string): string {
  return tokenize(marked.replace("^", ""))(marked.indexOf("^")).join(" ");
}

const tool = (...lines: string[]) => `tool t:\n${lines.map((line) => `  ${line}\n`).join("")}`;

/** A property in each form of string that can hold the text. */
function inEachForm(key: string, text: string): string[] {
  const block = `${key}: |\n    ${text.replaceAll("\n", "\n    ")}`;
  const raw = [`${key}: \`${text}\``, `${key}: \`\n${text}\n\``];
  return [block, ...raw, ...(/["\n]/.test(text) ? [] : [`${key}: "${text}"`])];
}

describe("by position", () => {
  test.each([
    ["^dsl: 2", "storage.type"],
    ['^import "lib/a.bot"', "keyword.control.import"],
    ["^vars:\n  a: int", "storage.type"],
    ["vars:\n  ^string: string", "variable.other"],
    ["vars:\n  a: string^[]", "support.type.primitive"],
    ['vars:\n  a: string [^enum: "x"]', "storage.modifier"],
    ["schema s:\n  file: ^file", "support.type.primitive"],
    ["tool ^true:", "entity.name.function"],
    ["agent ^été2:", "entity.name.function"],
    ["agent a:\n  session: ^fresh", "constant.language"],
    ["agent a:\n  output: ^verdict # why", "entity.name.type"],
    ["agent a:\n  ^newer_than_us: 1", "variable.other.property"],
    ["agent a:\n  model: x^#why", "comment.line"],
    ["group g(a):\n  ^tool t:", "storage.type"],
    ["use g ^as p with { a: 1 }", "keyword.control"],
    ["workflow w:\n  ^entry -> done", "entity.name.function"],
    ["workflow w:\n  ^tool -> done", "entity.name.function"],
    ["workflow w:\n  a -> ^when when ok", "entity.name.function"],
    ["workflow w:\n  a -> b -> ^done", "constant.language"],
    ["workflow w:\n  a -> b when ^not ok", "keyword.control"],
    ["workflow w:\n  a -> b as ^retry(3)", "entity.name.label"],
    ['workflow w:\n  a -> b when "^length(x) > 0"', "support.function.builtin"],
    ['workflow w:\n  a -> b with {\n    x: "1"\n  } ^when ok', "keyword.control"],
    ['compute c:\n  expr:\n    n: "^outputs.a.n + 1"', "support.class.namespace"],
    ["prompt p:\n  ^# Title", "markup.heading"],
    ["prompt p:\n^# why\n  text", "comment.line"],
    ["prompt p:\n  a `\n\n  ^tool t:", "string.unquoted.prompt"],
    ['agent a:\n  description: "a \\\n^b"', "string.quoted.double"],
  ])("%j is %s", (text, scope) => expect(scopesAt(text)).toContain(scope));
});

describe("embedded code", () => {
  test.each(inEachForm("command", "^git status"))("finds the command in %j", (line) => {
    expect(scopesAt(tool(line))).toContain("entity.name.command.shell");
  });

  test.each([
    [tool("script: |", "  ^ls"), "shellscript"],
    [tool("postcondition: `^ls -l`"), "shellscript"],
    [tool("language: py", "# why", "output: s", "script: `\n^import os\n`"), "python"],
    [tool("language: node", "script: |", "  ^const a = 1"), "javascript"],
    [tool("language: js", "postcondition: `^ls -l`"), "shellscript"],
    [tool("language: js") + tool("script: `^ls`"), "shellscript"],
    ["group g:\n  tool t:\n    command: `^ls -l`", "shellscript"],
    ['workflow w:\n  sandbox:\n    post_create: "^ls -l"', "shellscript"],
  ])("%j is %s", (text, language) => expect(scopesAt(text)).toContain(`meta.embedded.block.${language}`));

  test.each([
    'agent a:\n  command: "^claude"',
    tool("command: `ls -l`") + 'mcp_server s:\n  command: "^npx"',
    tool("params:", '  command: "^ls"'),
  ])("%j is not code", (text) => expect(scopesAt(text)).not.toContain("meta.embedded"));

  test("an indented terminator ends a heredoc", () => {
    const lines = ["command: |", "  cat <<'EOF'", "  it's", "  EOF", "  git status"];
    expect(scopesAt(tool(...lines).replace("it's", "^it's"))).toContain("heredoc");
    expect(scopesAt(tool(...lines).replace("git", "^git"))).toContain("entity.name.command.shell");
  });

  test("a shift opens no heredoc", () => {
    expect(scopesAt(tool("command: |", "  (( n = 1 << bits ))", "  ^git status"))).not.toContain("heredoc");
  });
});

describe("nothing leaks out of a string", () => {
  const unclosed = {
    sh: ["echo 'a", 'echo "a', "echo $(a", "cat <<EOF\na", "case a in", "echo ${a", "ls\necho 'a\nb", "ls # a"],
    py: ["'''a", "f(a,", "# a"],
    js: ["/* a", "f({", "// a"],
  };
  const cases = Object.entries(unclosed).flatMap(([language, texts]) =>
    texts.flatMap((text) => inEachForm("script", text)).map((line) => tool(`language: ${language}`, line)),
  );

  test.each([...cases, tool("command: \"echo 'a"), tool('description: "a')])("%j", (text) => {
    expect(scopesAt(`${text}  ^output: s`)).toBe("variable.other.property.bot");
    expect(scopesAt(`${text}\n^agent a:`)).toBe("storage.type.declaration.bot");
  });

  test("nor out of an unclosed mapping", () => {
    expect(scopesAt("workflow w:\n  a -> b with {\n^agent a:")).toBe("storage.type.declaration.bot");
  });
});

describe("references stand out", () => {
  const shell = [
    "echo {{^vars.a}}",
    "echo '{{^vars.a}}'",
    'echo "x {{ ^vars.a }}"',
    "ls --dir=a/{{^vars.a}}/b",
    "ls -C{{^vars.a}}",
    "ls >out/{{^vars.a}}",
    "./bin/{{^vars.a}} x",
    "A=x{{^vars.a}} ls",
    "{{!^input.cmd}} x",
    "ls # see {{^vars.a}}",
    "[ -n x{{^vars.a}} ]",
    "for f in a/{{^vars.a}}; do :; done",
    "cat <<'EOF'\n{{^vars.a}}\nEOF",
  ];
  const scripts = ["x = {{^vars.a}}", "x = 'a {{^vars.a}}'", "x = 1 # {{^vars.a}}", "x = 1 // {{^vars.a}}"];

  test.each([
    ...shell.flatMap((text) => inEachForm("command", text)).map((line) => tool(line)),
    ...["py", "js"].flatMap((name) => scripts.map((text) => tool(`language: ${name}`, `script: \`${text}\``))),
    ...inEachForm("user", "See {{^input.a}}.").map((line) => `agent a:\n  ${line}`),
    "prompt p:\n  See {{^outputs.a.b}}.",
    "prompt p:\n  # On {{^params.a}}",
    'prompt p:\n  {{^include "a.md"}}',
    'prompt p:\n  {{^"{{"}}',
    'workflow w:\n  a -> b with { x: "{{^input.a}}" }',
  ])("%j", (text) => expect(scopesAt(text)).toContain(REFERENCE));

  test("the bang of a raw one has its own scope", () => {
    expect(scopesAt(tool("command: `echo {{^!vars.a}}`"))).toContain("keyword.control.raw-reference");
  });

  test.each(["# {{^vars.a}}", tool("command: `docker ps --format {{^.Names}}`")])("%j is none", (text) => {
    expect(scopesAt(text)).not.toContain(REFERENCE);
  });
});
