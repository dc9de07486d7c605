import ignore, { type Ignore } from "ignore";
import { dirname, relative } from "pathe";
import { type Grade, GRADES } from "../flow/gates/grades";
import { query } from "../incremental/query";
import { foldersAbove, isUnreadable, pathIn, type Sources } from "../model/sources";
import { familyOf, isSelector, selectorOf } from "../rules/catalogue";
import { type Finding, SEVERITIES, type Severity } from "../rules/finding";
import { withLikelyCause } from "../syntax/faults/pasted-text";
import { isEmptyYaml, type YamlEntry, yamlOf, type YamlValue } from "../syntax/yaml";
import { MappedText } from "../text/mapped-text";
import type { Site } from "../text/site";
import { excerpt, listOf, nearest } from "../text/words";
import { misspelt, unknownSelector } from "./misspelt";

export const CONFIG_NAME = "botwright.yaml";

const SETTINGS = ["rules", "exclude", "gate"];

export const LEVELS = [...SEVERITIES, "off"] as const;
export type Level = Severity | "off";

/** What is right in a wrong config still applies. */
export interface Config {
  readonly path: string;
  /** By rule id, engine code or family. */
  readonly levels: ReadonlyMap<string, Level>;
  readonly excluded: Ignore;
  /** The weakest grade that a workflow may have. */
  readonly gate?: Grade;
  readonly faults: readonly Finding[];
  /** The first fault that may hide an exclusion. */
  readonly exclusionFault?: Finding;
}

const configPathsIn = query((folders: readonly string[]) => folders.map((folder) => pathIn(folder, CONFIG_NAME)));

/** The nearest `botwright.yaml` in or above a file's folder. */
export function configFor(sources: Sources, path: string): Config | undefined {
  for (const configPath of configPathsIn(foldersAbove(path))) {
    const document = sources.document(configPath);
    if (!isUnreadable(document)) return readConfig(document);
    if (document.problem !== "missing") {
      const at = MappedText.detached("", configPath).origin;
      const faults = [{ at, message: `This file ${document.reason}.` }];
      return { path: configPath, levels: new Map(), excluded: ignore(), faults, exclusionFault: faults[0] };
    }
  }
  return undefined;
}

export function isExcluded(config: Config | undefined, path: string): boolean {
  const way = config ? relative(dirname(config.path), path) : "";
  return config !== undefined && path !== config.path && ignore.isPathValid(way) && config.excluded.ignores(way);
}

/** Why no bulk edit may touch a file: it is excluded, or a broken config leaves that unknown. A whole sentence. */
export function whyNotRewritten(sources: Sources, path: string): string | undefined {
  const config = configFor(sources, path);
  const fault = config?.exclusionFault;
  if (fault) return `It is not known what ${config.path} excludes. ${withLikelyCause(fault.message, fault.at)}`;
  return config && isExcluded(config, path) ? `${config.path} excludes it.` : undefined;
}

/** A rule's own level wins over its family's, which does not reach the floor that `gate` sets. */
export const levelOf = (config: Config | undefined, code: string): Level | undefined =>
  config?.levels.get(code) ??
  (code === "facade/below-required-grade" ? undefined : config?.levels.get(familyOf(code) ?? ""));

function notOneOf(at: Site, word: string, what: string, words: readonly string[]): Finding {
  const meant = nearest(word, words) ?? words.find((known) => word.length > 2 && known.startsWith(word));
  const advice = meant ? `Did you mean "${meant}"?` : `Use ${listOf(words, "or")}.`;
  return misspelt(at, `"${excerpt(word)}" is not ${what}. ${advice}`, meant);
}

const readConfig = query((document: MappedText): Config => {
  const levels = new Map<string, Level>();
  const excluded = ignore({ ignorecase: false });
  const faults: Finding[] = [];
  const levelFaults: Finding[] = [];
  let gate: Grade | undefined;

  function readLevel({ key, keySite, value }: YamlEntry): void {
    const selector = selectorOf(key);
    const word = value.kind === "scalar" ? value.text : "";
    const level = LEVELS.find((known) => known === word);
    if (key === "exclude") faults.push({ at: keySite, message: '"exclude" goes beside "rules", with no indentation.' });
    else if (!isSelector(selector)) levelFaults.push(unknownSelector(keySite, key));
    else if (level) levels.set(selector, level);
    else if (word) levelFaults.push(notOneOf(value.site, word, "a level", LEVELS));
    else levelFaults.push({ at: keySite, message: `"${key}" needs a level: ${listOf(LEVELS, "or")}.` });
  }

  function readExclusion(item: YamlValue): void {
    if (item.kind === "scalar" && item.text) excluded.add(item.text.replace(/^\.\//, "/"));
    else faults.push({ at: item.site, message: "Each excluded path is a pattern, as in .gitignore." });
  }

  function readGate(keySite: Site, value: YamlValue): void {
    const word = value.kind === "scalar" ? value.text : "";
    gate = GRADES.find((grade) => grade.toLowerCase() === word.toLowerCase());
    if (gate) return;
    const missing = { at: keySite, message: `"gate" needs a grade: ${listOf(GRADES, "or")}.` };
    levelFaults.push(word ? notOneOf(value.site, word, "a grade", GRADES) : missing);
  }

  function readSection({ key, keySite, value }: YamlEntry): void {
    if (!SETTINGS.includes(key)) faults.push(notOneOf(keySite, key, "a setting", SETTINGS));
    else if (key === "gate") readGate(keySite, value);
    else if (isEmptyYaml(value)) return;
    else if (key === "exclude") (value.kind === "list" ? value.items : [value]).forEach(readExclusion);
    else if (value.kind === "map") value.entries.forEach(readLevel);
    else faults.push({ at: keySite, message: '"rules" holds lines such as "facade/self-report: error".' });
  }

  const root = yamlOf(document);
  if (root.kind === "fault") faults.push({ at: root.site, message: `This is not valid YAML. ${root.message}.` });
  else if (root.kind === "map") root.entries.forEach(readSection);
  else if (!isEmptyYaml(root))
    faults.push({ at: root.site, message: 'A config holds the keys "rules", "exclude" and "gate".' });
  return {
    path: document.anchor.path,
    levels,
    excluded,
    gate,
    faults: [...faults, ...levelFaults],
    exclusionFault: faults[0],
  };
});
