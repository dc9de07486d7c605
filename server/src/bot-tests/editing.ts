import { dirname, join } from "pathe";
import { type Diagnostic, noticeOf } from "../analysis/diagnostic";
import type { Snapshot } from "../analysis/snapshot";
import { documentOf } from "../dry-run/values/values-file";
import { presetNames } from "../dry-run/values/names";
import { isUnreadable, pathIn } from "../model/sources";
import { fieldOf, fieldsOf, schemaOf } from "../model/types";
import type { Unit } from "../model/unit";
import { entriesOf, listAt, scalarAt, yamlAt, yamlOf, type YamlValue } from "../syntax/yaml";
import type { FileEdits, TextEdit } from "../text/edits";
import { InputError } from "../text/input-error";
import { type Site, sourceOf } from "../text/site";
import { botTestedBy, EXPECT_KEYS, readTests, TEST_FILE, TEST_KEYS } from "./test-file";

// Help with a test file as it is typed.

/** From the text alone, which may be half typed. Undefined for another tool's file. */
function unitTestedBy(snapshot: Snapshot, path: string, text: string): Unit | undefined {
  const named = /^\uFEFF?bot: *["']?([^"'#\r\n]+)/m.exec(text)?.[1]?.trim();
  return snapshot.unitOf(named ? join(dirname(path), named) : path.replace(TEST_FILE, ".bot"));
}

/** The first thing that keeps a test file from being run. */
export function faultsOfTestFile(snapshot: Snapshot, path: string): Diagnostic[] {
  if (!TEST_FILE.test(path)) return [];
  const document = snapshot.document(path);
  const unit = isUnreadable(document) ? undefined : unitTestedBy(snapshot, path, document.text);
  if (!unit || isUnreadable(document) || !unit.complete || unit.hasSyntaxFaults) return [];
  try {
    const root = documentOf(document);
    botTestedBy(root, path);
    readTests(root, unit);
    return [];
  } catch (error) {
    if (error instanceof InputError && error.fault)
      return snapshot.configured(path, [noticeOf("test/invalid", error.fault)]);
    throw error;
  }
}

const SECTION = /\b(vars|preset|ends|expect|outputs|visits|order|path|runs|sees|unresolved|name) *:/g;

/** The names that may stand at an offset, by the last key before it. */
export function namesInTestFile(snapshot: Snapshot, path: string, offset: number): string[] {
  const text = snapshot.text(path);
  const unit = isUnreadable(text) ? undefined : unitTestedBy(snapshot, path, text);
  if (!unit || isUnreadable(text)) return [];
  const before = text.slice(0, offset);
  const section = [...before.matchAll(SECTION)].at(-1);
  const since = before.slice(section?.index);
  const nodes = [...unit.nodes.keys()];
  const failures = nodes.filter((name) => unit.signature(name)?.kind === "fail");
  const owner = [...since.matchAll(/([\w.]+) *:/g)].map(([, name]) => unit.nodes.get(name ?? "")).findLast(Boolean);
  const schema = section?.[1] === "outputs" ? schemaOf(unit, owner, "output") : undefined;
  const own = {
    vars: [...unit.vars.keys()],
    preset: presetNames(unit),
    ends: ["done", "fail", "death", ...failures],
    expect: EXPECT_KEYS,
    name: [],
  }[section?.[1] ?? "name"] ?? [...(schema ? fieldsOf(schema).keys() : []), ...nodes];
  // On a later line, the section may be over.
  return [...new Set([...own, ...(since.includes("\n") ? [...TEST_KEYS, ...EXPECT_KEYS] : [])])];
}

/** Each name of the bot in a test, with the place that declares it. */
function mentionsIn(test: YamlValue, unit: Unit): { at: Site; declared?: Site }[] {
  const expected = yamlAt(test, "expect");
  const node = (text: string, at: Site) => ({ at, declared: unit.nodes.get(text)?.declaration.name.site });
  const outputs = [test, expected].flatMap((owner) => entriesOf(yamlAt(owner, "outputs")));
  const keyed = [...outputs, ...["visits", "runs", "sees"].flatMap((key) => entriesOf(yamlAt(expected, key)))];
  const listed = [yamlAt(expected, "ends"), ...["order", "path", "unresolved"].flatMap((key) => listAt(expected, key))];
  const preset = scalarAt(test, "preset");
  return [
    ...keyed.map(({ key, keySite }) => node(key, keySite)),
    ...listed.flatMap((item) => (item?.kind === "scalar" ? node(item.text, item.site) : [])),
    ...entriesOf(yamlAt(test, "vars")).map(({ key, keySite }) => ({
      at: keySite,
      declared: unit.vars.get(key)?.key.site,
    })),
    ...(preset ? [{ at: preset.site, declared: unit.presets.get(preset.text)?.key.site }] : []),
    ...outputs.flatMap(({ key: name, value }) =>
      (value.kind === "list" ? value.items : [value]).flatMap(entriesOf).map(({ key, keySite }) => ({
        at: keySite,
        declared: fieldOf(unit, unit.nodes.get(name), "output", key)?.declaration.key.site,
      })),
    ),
  ];
}

/** The edits to the test files beside a bot that follow from renaming one of its names. */
export function renamedInTests(
  snapshot: Snapshot,
  unit: Unit,
  edits: FileEdits,
  oldName: string,
): [string, TextEdit[]][] {
  const paths = snapshot
    .list(unit.folder)
    .flatMap(({ name }) => (TEST_FILE.test(name) ? pathIn(unit.folder, name) : []));
  return paths.flatMap((path): [string, TextEdit[]][] => {
    const document = snapshot.document(path);
    if (isUnreadable(document) || unitTestedBy(snapshot, path, document.text)?.main.path !== unit.main.path) return [];
    const changes = listAt(yamlAt(yamlOf(document)), "tests")
      .flatMap((test) => mentionsIn(test, unit))
      .flatMap(({ at, declared }) => {
        const place = declared && unit.locate(declared);
        const edit = place && edits.get(place.path)?.find(({ start }) => start === place.start);
        const index = sourceOf(at).lastIndexOf(oldName);
        return edit && index >= 0
          ? { start: at.start + index, end: at.start + index + oldName.length, text: edit.text }
          : [];
      });
    // An alias gives one place several times.
    return changes.length > 0 ? [[path, [...new Map(changes.map((change) => [change.start, change])).values()]]] : [];
  });
}
