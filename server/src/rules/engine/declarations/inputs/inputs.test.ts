import { expect, test } from "vitest";
import { checkFix } from "../../../../testing/check";
import { block, ECHO, testCodes, workflow } from "../../../../testing/engine-cases";
import { isAnchored } from "./anchors";

const vars = (...lines: string[]) => block("vars", ...lines);
const MODE = 'mode: string [enum: "fast", "full"]';
const preset = (...lines: string[]) => block("presets", "quick:", ...lines.map((line) => `  ${line}`));
const secret = (...lines: string[]) => block("secrets", "token:", ...lines.map((line) => `  ${line}`));

testCodes({
  C071: [vars("tags: string[]", "ratio: float") + preset("tags: «3»", "ratio: 3")],
  C340: [
    block("secrets", 'token: "a"') + block("tool a", 'command: "ls «__ITERION_SECRET_token__» {{secrets.token}}"'),
  ],
  C341: [block("secrets", 'token: "a"', '«token_redacted»: "b"', 'key_redacted: "c"')],
  C090: [block("secrets", 'token: "a"', '«_token»: "b"', 'TOKEN: "c"')],
  C092: [secret('hosts: ["::1", "10.0.0.1", "a-b.example", «"*.example"», «"-a.example"», «"a:b"»]')],
  C094: [secret("as: file", 'mount_path: «"/run/../x"»', 'env: «"1X"»'), secret("as: «disk»", "env: X")],
  C127: [vars('mode: string [enum: "a", "b", «"a"»]')],
  C160: [vars('count: int «[matching: "^1$"]»')],
  C161: [vars('id: string [matching: "^(?P<n>\\pL+)$"] = "été"'), vars('id: string [matching: "b"] = "abc"')],
  C162: [vars('id: string [matching: «"^(?=a)b$"»]', 'x: string [matching: «"^(a)\\1$"»] = "aa"')],
  C164: [vars(MODE) + ECHO + workflow("vars:", "  «mode»: string"), vars(MODE) + ECHO + workflow("vars:", `  ${MODE}`)],
  C165: [vars(MODE) + preset('mode: «"slow"»'), vars(MODE) + preset('mode: "${MODE}"')],
  C166: [vars("x: int") + preset("«x»: 1", "x: 2")],
  C181: [vars(`${MODE} = «"\${MODE}"»`), vars(`${MODE} = «"\${PROJECT_DIR:-fast}"»`), vars('dir: string = "${DIR}"')],
  C182: [
    vars(`${MODE} = «"\${\${X:-A}:-slow}"»`),
    vars(`${MODE} = «"\${MODE:-slow}"»`),
    vars(`${MODE} = "\${MODE:-fast}"`),
  ],
  C322: [
    secret("sinks: [command, «shell», «command», «file»]"),
    secret("«sinks»: [prompt]"),
    secret("as: file", "«sinks»: [command]"),
    secret("as: file", "sinks: []"),
  ],
  C324: [secret("sinks: [«egress»]"), secret("sinks: [egress]", 'hosts: ["a.example"]')],
});

test.each([
  "^a$",
  "^a$|^b$",
  "^(a|b)$",
  "(^a$)",
  "(?i)^a$",
  "\\Aa\\z",
  "(?m)\\Aa\\z",
  "^[|(]$",
  "^\\|$",
  "^(?m:a)$",
  "^\\Q|\\E$",
])("%s is anchored", (pattern) => expect(isAnchored(pattern)).toBe(true));

test.each(["", "a", "^a", "^a|b$", "^a$|", "(?m)^a$", "^a\\$", "(^a$)?", "[^a]$", "(?m:^a$)"])(
  "%s is not anchored",
  (pattern) => expect(isAnchored(pattern)).toBe(false),
);

test("offers to anchor a pattern, to respell a default and to declare a preset's var", () => {
  checkFix("C163", vars('id: string [matching: "a|b"]'), vars('id: string [matching: "^(?:a|b)$"]'), /Anchor/);
  checkFix("C126", vars(`${MODE} = "fsat"`), vars(`${MODE} = "fast"`), /Change/);
  checkFix("C070", preset("depth: 3"), vars("depth: int") + preset("depth: 3"), /Declare/);
});
