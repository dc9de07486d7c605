import { describe, expect, test } from "vitest";
import type { Value } from "../model/values/value";
import { MappedText } from "../text/mapped-text";
import { sourceOf } from "../text/site";
import { renderBody } from "./body";
import { renderPostCreate } from "./post-create";
import { type Lookup, MISSING, secretPlaceholder } from "./rendering";
import { scriptPositions } from "./script-positions";
import { renderMapping, renderPrompt } from "./text";
import { expandVarText } from "./vars";

const values = new Map<string, Value>(Object.entries({ s: "a b", list: ["x", 1e6], nothing: null }));
const lookup: Lookup = ({ path: [name = ""] }) =>
  values.has(name) ? { value: values.get(name), from: "given" } : MISSING;
const text = MappedText.detached;
const environment = new Map(Object.entries({ HOME: "/h", EMPTY: "", TOKEN: "t" }));

test("each hole says where it is in both texts", () => {
  const body = text('{{vars.s}} ${HOME} {{"{{"}} ${NO:-{{vars.list}}} {{vars.no}} ${NO} {{each.s.item}}');
  const { text: rendered, holes } = renderBody(body, { form: "command", lookup, environment });
  expect(rendered.text).toBe("'a b' /h {{ 'x' '1e+06' {{vars.no}} ${NO} {{each.s.item}}");
  expect(holes.map((hole) => [hole.source, hole.text, hole.from])).toEqual([
    ["{{vars.s}}", "'a b'", "given"],
    ["${HOME}", "/h", "given"],
    ["${NO:-{{vars.list}", "'x' '1e+06'", "default"],
    ["{{vars.list}}", "'x' '1e+06'", "given"],
    ["{{vars.no}}", "{{vars.no}}", "missing"],
    ["${NO}", "${NO}", "missing"],
    ["{{each.s.item}}", "{{each.s.item}}", "missing"],
  ]);
  for (const hole of holes) {
    expect(rendered.text.startsWith(hole.text, hole.offset)).toBe(true);
    expect(sourceOf(hole.site)).toContain(hole.source);
  }
});

test("a prompt keeps missing and raw references, and has no environment pass", () => {
  const prompt = text("{{vars.s}}|{{vars.list}}|{{vars.nothing}}|{{vars.no}}|{{!vars.s}}|${HOME}");
  expect(renderPrompt(prompt, lookup).text.text).toBe('a b|["x",1000000]||{{vars.no}}|{{!vars.s}}|${HOME}');
});

test("a prompt ends with the value that takes it past 5 MiB", () => {
  const large = () => ({ value: "é".repeat(1.5 * 2 ** 20), from: "given" as const });
  expect(renderPrompt(text("{{vars.a}}-{{vars.a}}-{{vars.a}}"), large).text.text.length).toBe(3 * 2 ** 20 + 1);
});

test("only a lone reference keeps its type in a mapping", () => {
  const mapped = ["{{vars.list}}", " {{vars.list}}", "{{vars.no}}", "[{{vars.no}}]", "3"];
  expect(mapped.map((source) => renderMapping(text(source), lookup).value)).toEqual([
    ["x", 1e6],
    ' ["x",1000000]',
    null,
    "[]",
    "3",
  ]);
});

test("post_create reads only the allowed names of the host", () => {
  const body = text(
    "${localWorkspaceFolderBasename} ${localEnv:HOME:d} ${localEnv:TOKEN:a:b} [${localEnv:TZ}] ${HOME} {{vars.s}}",
  );
  const rendered = renderPostCreate(body, { environment, workspace: { value: "/r/app", from: "given" } });
  expect(rendered.text.text).toBe("app /h a:b [] ${HOME} {{vars.s}}");
});

test.each([
  ["$HOME/$5/$NO.", "/h//."],
  ["${EMPTY:-${NO:-$HOME}}", "/h"],
  ["${HOME:+x}${a.b}", ""],
  ["$$ $ } ${HOME", "$$ $ } ${HOME"],
])("a var's %j is %j", (source, expanded) => {
  expect(expandVarText(source, (name) => environment.get(name))).toBe(expanded);
});

test("a placeholder drops the outer underscores of the name", () => {
  expect(["_a_B__", "k"].map(secretPlaceholder)).toEqual(["__ITERION_SECRET_a_B__", "__ITERION_SECRET_k__"]);
});

describe("positions in a shell script", () => {
  /** `@` is a reference. Gives h for each that is directly in a heredoc, b in backquotes, u unplaced, and - elsewhere. */
  function placed(sketch: string, shell: "sh" | "bash") {
    const script = sketch.replaceAll("@", "{{vars.a}}");
    const positions = scriptPositions(script, shell);
    return [...script.matchAll(/\{\{/g)].map(({ index }) => positions.get(index)?.[0] ?? "-").join("");
  }
  const HEREDOC = "\ncat <<E\n@\nE\n";

  test.each([
    ["cat <<A <<'B' <<-C; echo @\n@\nA\n@\nB\n\t@\n\tC\n@", "-h-h-"],
    ["cat <<E\n'@' \\@ $@ `@` $(@) ${x:-@} $((@)) #@\nE", "hhhb---h"],
    ["cat <<\\E\n@\nE", "-"],
    ["echo '<<A' \"<<B\" $((1<<2)) <<<@ # it's <<C" + HEREDOC, "-h"],
    ['x="$(cat <<E\n@\nE\n)" @' + HEREDOC, "h-h"],
    ["a#' \n'; case a in a) ;; esac" + HEREDOC, "h"],
    ["cat <<E\n@ $(a\nE" + HEREDOC, "hu"],
    ["cat <<E\n@\\\nE\nE", "u"],
    ["cat <<E\n@", "u"],
    ["cat <<$E\n@\n$E", "u"],
    ["{{vars.\na}}" + HEREDOC, "uu"],
    ["${a:-{}" + HEREDOC, "u"],
    ["\"${a:-'b'}\"" + HEREDOC, "u"],
    ['$(("1"))' + HEREDOC, "u"],
    ["((a) )" + HEREDOC, "u"],
  ])("%j", (sketch, expected) => expect([placed(sketch, "sh"), placed(sketch, "bash")]).toEqual([expected, expected]));

  test.each(["$[1]", "$'\\''", "$(cat <<F\nF)"])("only bash reads on after %j", (start) => {
    expect([placed(start + HEREDOC, "sh"), placed(start + HEREDOC, "bash")]).toEqual(["u", "h"]);
  });
});
