import { basename } from "pathe";
import { keptContract, portsOf, producerOf } from "../../../../model/contracts";
import { foreignness, manifestOf } from "../../../../model/manifest";
import type { Unit } from "../../../../model/unit";
import { frontMatterAmong } from "../../../../syntax/declarations/head";
import { keyText, propertyOf, textAt, textsOf } from "../../../../syntax/properties";
import type { SourceFile } from "../../../../syntax/source-file";
import { listAt, scalarAt, scalarsAt, yamlAt, yamlOf, type YamlValue } from "../../../../syntax/yaml";
import { MappedText } from "../../../../text/mapped-text";
import { suggestion } from "../../../../text/remedy";
import { listOf } from "../../../../text/words";
import { addToKeyedBlock } from "../../../edits/declarations";
import { unknownName } from "../../../unknown-name";
import { defineEngineCheck, type EngineReport } from "../../check";
import { error, warning } from "../../codes";
import { setting } from "../lines";

const codes = {
  C210: warning("A forge can start the bot, and its `forge.secret` is not a declared secret."),
  C211: warning("The forge's secret is not `as: file`."),
  C220: warning("A capability of the manifest is in no `capabilities:` list of the bot."),
  C221: warning("The front matter and the manifest list different capabilities."),
  C223: warning("A `manifest.yaml` beside `main.bot` is not one that the engine reads."),
  C230: error("The bot keeps memory under its name, and its manifest, workflow and folder have different names."),
  C254: warning("`launch.primary` or `produces` in the manifest disagrees with the contract."),
  C272: warning("The manifest's `category` is not a known one."),
};
type Check = (unit: Unit, manifest: YamlValue, report: EngineReport<keyof typeof codes>) => void;

const CATEGORIES = ["build", "verify", "harden", "document", "operate", "steer"];

const checkCategory: Check = (_, manifest, report) => {
  const category = scalarAt(manifest, "category");
  if (!category || CATEGORIES.includes(category.text.toLowerCase())) return;
  const message = `${category.text} is not a category, so the bot is listed under none.`;
  report("C272", unknownName({ at: category.site, name: category.text, known: CATEGORIES, message }));
};

const checkForgeSecret: Check = (unit, manifest, report) => {
  const kinds = listAt(manifest, "invocations").map((invocation) => scalarAt(invocation, "kind"));
  const trigger = listAt(manifest, "forge", "events")[0] ?? kinds.find((kind) => kind?.text === "forge");
  if (!trigger || unit.all("secrets").some(({ broken }) => broken)) return;
  const written = scalarAt(manifest, "forge", "secret");
  const [name, at] = [written?.text ?? "forge_token", (written ?? trigger).site];
  const secret = unit.secrets.get(name);
  if (!secret) {
    const declare = () => addToKeyedBlock(unit, "secrets", `${name}:\n  as: file\n  optional: true`);
    const remedies = () => [
      suggestion(`Declare the secret ${name}`, "The bot gets the forge's token as a file.", [declare()]),
    ];
    report("C210", {
      at,
      message: `The forge's token goes to the secret ${name}, which the bot does not declare.`,
      remedies,
    });
  } else if (textAt(secret, "as") !== "file") {
    const message = `The forge's token comes as a file, and the secret ${name} lacks as: file.`;
    report("C211", { at, message, remedies: () => [setting(secret, "as", "file")] });
  }
};

/** The YAML between the two `## ---` comments that open a file. */
function frontMatterOf({ comments }: SourceFile): YamlValue | undefined {
  const lines = frontMatterAmong(comments)
    .slice(1, -1)
    .map(({ text }) => text);
  return lines.length === 0 ? undefined : yamlAt(yamlOf(MappedText.detached(lines.join("\n"))));
}

const checkCapabilities: Check = (unit, manifest, report) => {
  const listed = scalarsAt(manifest, "capabilities");
  const [first] = listed;
  if (!first) return;
  const granted = new Set(
    [unit.settings, ...unit.nodes.values()].flatMap((holder) => textsOf(propertyOf(holder, "capabilities"))),
  );
  for (const { text, site } of listed) {
    if (!granted.has(text)) report("C220", { at: site, message: `No capabilities: list of the bot grants ${text}.` });
  }
  const [own, ours] = [scalarsAt(frontMatterOf(unit.main), "capabilities"), listed].map((list) =>
    list.map(({ text }) => text).sort(),
  );
  if (own?.length && own.join() !== ours?.join()) {
    const message = `The front matter of main.bot lists ${listOf(own)}, and the catalogue uses that list instead of this one.`;
    report("C221", { at: (yamlAt(manifest, "capabilities") ?? first).site, message });
  }
};

const checkName: Check = (unit, manifest, report) => {
  const [name, workflow, folder] = [scalarAt(manifest, "name"), unit.settings?.name, basename(unit.folder)];
  if (!workflow || (name?.text === folder && workflow.text === folder)) return;
  const keepsMemory = [unit.settings, ...unit.nodes.values()].some(
    (holder) =>
      textAt(holder, "memory", "visibility") === "bot" || textAt(holder, "auto_memory")?.toLowerCase() === "on",
  );
  if (!keepsMemory) return;
  const message = `The bot's memory is kept under its name, so the manifest (${name?.text ?? "no name"}), the workflow (${workflow.text}) and the folder (${folder}) must agree.`;
  report("C230", { at: (workflow.text === folder && name ? name : workflow).site, message });
};

const checkContract: Check = (unit, manifest, report) => {
  const contract = keptContract(unit);
  if (!contract || contract.broken) return;
  const inputs = portsOf(contract, "input").map(keyText);
  for (const { text: name, site: at } of scalarsAt(manifest, "launch", "primary")) {
    if (!inputs.includes(name))
      report("C254", unknownName({ at, name, known: inputs, message: `The contract has no input ${name}.` }));
  }
  const producers = portsOf(contract, "output").map((port) => producerOf(unit, port)?.node?.name);
  for (const node of listAt(manifest, "produces").flatMap((entry) => scalarAt(entry, "node") ?? [])) {
    if (producers.length > 0 && !producers.includes(node.text)) {
      report("C254", { at: node.site, message: `No output of the contract comes from ${node.text}.` });
    }
  }
};

export const manifestChecks = defineEngineCheck({
  codes,
  check(unit, report) {
    const foreign = unit.bundle?.manifest && foreignness(unit.bundle.manifest);
    if (foreign) report("C223", foreign);
    const manifest = manifestOf(unit);
    if (!manifest) return;
    const againstProgram = unit.complete ? [checkForgeSecret, checkCapabilities, checkName, checkContract] : [];
    for (const check of [checkCategory, ...againstProgram]) check(unit, manifest, report);
  },
});
