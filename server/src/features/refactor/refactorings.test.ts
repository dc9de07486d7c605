import { describe, expect, test } from "vitest";
import { withCursor, workspaceOf } from "../../testing/bots";
import { applyEdits } from "../../text/edits";
import { refactoringsAt } from "./refactorings";

function offersAt(marked: string) {
  const { files, path, offset } = withCursor(marked);
  return {
    text: files.get(path)!,
    path,
    offers: refactoringsAt(workspaceOf(files).snapshot(), { path, start: offset, end: offset }),
  };
}

/** The new text, or why there is none. */
function outcome(title: string, marked: string): string {
  const { text, path, offers } = offersAt(marked);
  const result = offers.find((offer) => offer.title.includes(title))!.provenEdits();
  return "reason" in result ? `${result.reason}: ${result.detail}` : applyEdits(text, result.get(path)!);
}

function check(title: string, marked: string, expected: string): void {
  expect(outcome(title, marked)).toBe(expected);
  expect(outcome(title, marked.replaceAll("\n", "\r\n"))).toBe(expected.replaceAll("\n", "\r\n"));
}

describe("a string's form", () => {
  test("changes with its value kept", () => {
    check("raw", 'dsl: 2\ntool t:\n  command: "echo $0\\"a\\""\n', 'dsl: 2\ntool t:\n  command: `echo "a"`\n');
    check("raw", 'tool t:\n  command: "echo $0\\"a\\""\n', 'tool t:\n  command: `echo \\"a\\"`\n');
    check("raw", 'workflow w:\n  a -> b when "$0x"\n', "workflow w:\n  a -> b when `x`\n");
  });

  test("keeps a block's blank lines and its comment", () => {
    check(
      "quoted",
      "dsl: 2\ntool t:\n  $0command: | # why\n    a b\n\n  output: s\n",
      'dsl: 2\ntool t:\n  command: "a b\\n\\n" # why\n\n  output: s\n',
    );
    check(
      "block",
      "agent a:\n  user: `$0one\n two\n` # why\n\nagent b:\n  user: p\n",
      "agent a:\n  user: | # why\n    one\n     two\nagent b:\n  user: p\n",
    );
  });

  test("adds a line end to a program only, and says so", () => {
    check("adds a final line end", 'tool t:\n  command: "$0ls ."', "tool t:\n  command: |\n    ls .\n");
    expect(outcome("block", 'tool t:\n  command: "$0search"\n')).toMatch(/^string-form/);
    expect(outcome("block", 'agent a:\n  model: "$0a b"\n')).toMatch(/^string-form/);
  });

  test("is refused where the form cannot hold the value, or would take in more", () => {
    expect(outcome("raw", 'tool t:\n  command: "$0echo `a`"\n')).toMatch(/backtick/);
    expect(outcome("quoted", 'tool t:\n  command: `$0echo "a"`\n')).toMatch(/dsl: 2/);
    expect(outcome("block", 'tool t:\n  command: "$0ls ."\n      # deep\n')).toMatch(/^not-proven/);
    expect(outcome("raw", 'tool t:\n  command: "$0ls ."\ntool\n')).toMatch(/^syntax/);
  });

  test("is not offered away from a string", () => {
    expect(offersAt('tool $0t:\n  command: "ls ."\n').offers).toEqual([]);
  });
});

describe("an inline prompt", () => {
  test("moves to a declaration with a free name", () => {
    check(
      "Move to prompt a_user_2",
      'prompt a_user:\n  Old.\n\n# About a.\nagent a:\n  user: "$0Fix {{input.x}}: $& "\n',
      "prompt a_user:\n  Old.\n\nprompt a_user_2:\n  Fix {{input.x}}: $& \n\n# About a.\nagent a:\n  user: a_user_2\n",
    );
  });

  test("moves out of a block, and out of a group", () => {
    check(
      "drops the final line end",
      "dsl: 2\ngroup g:\n  agent a:\n    system: |\n      # $0One\n\n        two\n",
      "dsl: 2\nprompt a_system:\n  # One\n\n    two\n\ngroup g:\n  agent a:\n    system: a_system\n",
    );
  });

  test("stays where a declaration would lose its blank lines", () => {
    expect(outcome("Move", "agent a:\n  user: |\n    $0one\n\n    two\n")).toMatch(/loses its blank lines/);
  });
});

describe("python3 -c", () => {
  const VARS = 'vars:\n  dir: string = "."\n  n: int = 1\n  on: bool = true\n';
  const tool = (command: string) => `${VARS}tool t:\n  $0command: \`${command}\`\n`;
  const script = (value: string) => `${VARS}tool t:\n  language: python\n  script: ${value}\n`;

  test("becomes the text that Python received", () => {
    check("Python", tool('python3 -c "print(\\"a\\\\n\\$\\")"'), script('`print("a\\n$")`'));
    check("Python", tool("python3 -I -c 'import yaml\nprint(1)\n'"), script("|\n    import yaml\n    print(1)"));
  });

  test("sets the variables that the shell set", () => {
    const lines = [
      "import os",
      'os.environ["D"] = {{vars.dir}} + "/a b"',
      'os.environ["N"] = str({{vars.n}})',
      "print(1)",
    ];
    check(
      "Python",
      tool(`D={{vars.dir}}'/a b' N={{vars.n}} python3 -c "\nprint(1)\n"`),
      script(`|\n    ${lines.join("\n    ")}`),
    );
  });

  test("says when a value may be missing, and refuses one that may be no string", () => {
    const mapped = (value: string) =>
      `${tool("X={{input.x}} python3 -c 'pass'")}workflow w:\n  entry: a\n  a -> t with { x: "${value}" }\n`;
    expect(offersAt(mapped("{{vars.dir}}")).offers[0]).toMatchObject({ title: expect.stringMatching(/missing value/) });
    expect(outcome("Python", mapped("{{vars.n}}"))).toMatch(/not known to be a string/);
  });

  test.each([
    ["cd a && python3 -c 'pass'", /more than run Python/],
    ["python3 -c 'pass' | cat", /more than run Python/],
    ["python3 -c 'pass' > out", /redirection/],
    ["python3 -c 'pass' a", /arguments/],
    ["timeout 5 python3 -c 'pass'", /runs timeout/],
    ["python3 -u -c 'pass'", /option -u/],
    ['python3 -c "print("a")"', /outside its quotes/],
    ['python3 -c "print($N)"', /\$N would not/],
    ['python3 -c "print({{vars.n}})"', /vars.n}} would not/],
    ["python3 -c 'print(\"${HOME}\")'", /HOME} would not/],
    ["python3 -c 'import helper'", /where helper may not/],
    ["python3 -c 'import sys; print(sys.argv)'", /argv/],
    ["python3 -c 'print('", /does not parse/],
    ["PYTHONPATH=a python3 -c 'pass'", /before Python starts/],
    ["A=$B python3 -c 'pass'", /works out its value/],
    ["A='{{!vars.dir}}' python3 -c 'pass'", /works out its value/],
    ["A={{vars.on}} python3 -c 'pass'", /not known to be a string/],
    [String.raw`python3 -c "print('$""{B}')"`, /B} would not/],
  ])("is refused for %s", (command, reason) => expect(outcome("Python", tool(command))).toMatch(reason));
});
