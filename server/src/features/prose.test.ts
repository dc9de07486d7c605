import { expect, test } from "vitest";
import { MAIN, snapshotOf } from "../testing/bots";
import { isProseLine } from "./prose";

const BOT = `prompt p:
## why
  prose
  ## prose

    tool prose:

agent a:
  system: |
    prose
  user: \`one
prose
  prose\`
  ## why
tool t:
  description: |
    prose
  command: |
    ls
  postcondition: \`
    ls\`
group g:
  tool u:
    script: |
      run()
    language: js
compute c:
  expr:
    n: |
      vars.prose
workflow w:
  sandbox:
    post_create: |
      ls
  a -> t with {
    command: |
      prose
    b: "x"
  }
`;

test.each(["\n", "\r\n"])("only the lines of a string that is no program are prose, with %j", (ending) => {
  const text = BOT.replaceAll("\n", ending);
  const snapshot = snapshotOf(text);
  const lines = [...text.matchAll(/^.+/gm)];
  const prose = lines.filter(({ index }) => isProseLine(snapshot, MAIN, index));
  expect(prose).toEqual(lines.filter(([line]) => line.includes("prose")));
});
