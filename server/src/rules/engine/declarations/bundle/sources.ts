import { dirname, isAbsolute } from "pathe";
import { keptContract, portsOf } from "../../../../model/contracts";
import type { BotNode } from "../../../../model/graph";
import { isBundle, manifestOf, manifestTextOf } from "../../../../model/manifest";
import { setLine } from "../../../../model/settings";
import { isUnreadable, leaves } from "../../../../model/sources";
import { subbotPath } from "../../../../model/subbots";
import { varOf } from "../../../../model/types";
import { Unit } from "../../../../model/unit";
import { keyText, linesOf, propertyOf, textAt } from "../../../../syntax/properties";
import type { SourceFile } from "../../../../syntax/source-file";
import { scalarAt } from "../../../../syntax/yaml";
import { listOf } from "../../../../text/words";
import { defineEngineCheck, type EngineReport } from "../../check";
import { warning } from "../../codes";
import { valueSite } from "../lines";

/** The first release that reads each newer form, the latest first. */
const FLOORS = [
  {
    form: "a contract",
    release: "3.150.0",
    siteIn: (file: SourceFile) => file.declarations.find(({ kind }) => kind === "contract")?.keyword.site,
  },
  { form: "import", release: "3.145.0", siteIn: (file: SourceFile) => file.imports[0]?.site },
  {
    form: "dsl: 2",
    release: "3.141.0",
    siteIn: (file: SourceFile) => (file.profile.version === 2 ? file.header : undefined),
  },
];

function childOf({ sources, folder }: Unit, node: BotNode): SourceFile | undefined {
  const path = subbotPath(node.declaration);
  const file = path?.endsWith(".bot") && !leaves(sources, folder, path) ? sources.source(path) : undefined;
  return isUnreadable(file) ? undefined : file;
}

function checkFloor(unit: Unit, children: readonly SourceFile[], report: EngineReport<"C252">): void {
  if (manifestTextOf(unit) && !manifestOf(unit)) return;
  const needed = FLOORS.find(({ siteIn }) => [...unit.files, ...children].some(siteIn));
  if (!needed) return;
  const declared = scalarAt(manifestOf(unit), "requires", "iterion");
  const version = declared && /\d[\d.]*/.exec(declared.text)?.[0].concat(".0.0");
  if (version && version.localeCompare(needed.release, "en", { numeric: true }) >= 0) return;
  const at = declared?.site ?? unit.files.map(needed.siteIn).find(Boolean) ?? unit.settings?.name.site;
  const message = `The bundle uses ${needed.form}, so its manifest needs requires: { iterion: ">= ${needed.release}" }.`;
  if (at)
    report("C252", {
      at,
      message,
      note: "Otherwise an older engine accepts the bundle, and fails when it reads that.",
    });
}

function checkInputs(unit: Unit, node: BotNode, file: SourceFile, report: EngineReport<"C255">): void {
  const namesContract = file.declarations.some((found) => found.kind === "workflow" && propertyOf(found, "contract"));
  if (!namesContract || node.declaration.broken) return;
  const child = Unit.of(unit.sources, file);
  const passed = new Set(linesOf(propertyOf(node, "with")).map(keyText));
  const missing = portsOf(keptContract(child), "input")
    .filter((port) => textAt(port, "required") !== "false" && !propertyOf(port, "default"))
    .map(keyText)
    .filter((name) => !passed.has(name) && !varOf(child, name)?.declaration.default);
  if (missing.length === 0 || !child.complete) return;
  const message = `The child's contract requires ${listOf(missing)}, which this subbot's with does not pass.`;
  report("C255", { at: propertyOf(node, "with")?.key.site ?? node.declaration.name.site, message, about: node });
}

export const bundleSourceChecks = defineEngineCheck({
  codes: {
    C252: warning(
      "A bundle uses `dsl: 2`, `import` or a contract, and its manifest does not require an engine that reads it.",
    ),
    C253: warning("A subbot's source lies outside the folder that holds the bundle."),
    C255: warning(
      "A subbot's `with` lacks an input that the child's contract requires. Only a child inside the bot's folder is read.",
    ),
  },
  check(unit, report) {
    if (!isBundle(unit)) return;
    const children: SourceFile[] = [];
    for (const node of unit.nodes.values()) {
      if (node.kind !== "subbot") continue;
      const [path, line] = [subbotPath(node.declaration), setLine(node, "source")];
      if (!path || !line) continue;
      if (isAbsolute(textAt(node, "source") ?? "") || leaves(unit.sources, dirname(unit.folder), path)) {
        const message =
          "This source is not found from within the bundle's collection, so the engine cannot check which release it needs.";
        report("C253", { at: valueSite(line), message, about: node });
      }
      const child = childOf(unit, node);
      if (!child) continue;
      children.push(child);
      checkInputs(unit, node, child, report);
    }
    checkFloor(unit, children, report);
  },
});
