import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz, FUZZ_TIMEOUT, textsOf } from "../testing/fuzz";
import { MappedText } from "../text/mapped-text";
import { type Site, siteIn, sourceOf } from "../text/site";
import type { StringForm } from "./ast";
import { decodeString, ESCAPES } from "./strings/decoder";

const OPENINGS: Record<StringForm, string> = { quoted: '"', raw: "`", block: "|\n", prompt: "  ", file: "" };
const PIECES = ["\r\n", "\n  ", "\n    ", "\\n", '\\"', "\ud800", ...'ab0t \t\r\n\\"`|#\0\ufeff\u00a0é😀'];

const forms = fc.constantFrom(...(Object.keys(OPENINGS) as StringForm[]));
const profiles = fc.record({ version: fc.constantFrom(1 as const, 2 as const), escapes: fc.boolean() });

test("any string decodes, and its characters map back to what gave them, in order", { timeout: FUZZ_TIMEOUT }, () => {
  const property = fc.property(forms, profiles, textsOf(PIECES, 24), (form, profile, content) => {
    const { anchor } = MappedText.detached(OPENINGS[form] + content);
    const { value } = decodeString(form, siteIn(anchor, 0, anchor.text.length), profile);
    const sites = value.text.split("").map((_, start) => value.site({ start, end: start + 1 }));
    const meaningOf = (source: string) =>
      source === "\r\n" ? "\n" : (form === "quoted" && profile.escapes && ESCAPES.get(source.slice(1))) || source;
    const isMisplaced = ({ start }: Site, index: number) =>
      start < (sites[index - 1]?.end ?? 0) || value.offsetAt(start) !== index;
    expect([sites.map(sourceOf).map(meaningOf).join(""), sites.filter(isMisplaced)]).toEqual([value.text, []]);
    // Only quotes, escapes and white space are ever dropped.
    expect(value.text.replace(/[^abé]/g, "")).toBe(content.replace(/[^abé]/g, ""));
  });
  fuzz(property, 1500);
});
