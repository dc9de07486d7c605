import { dirname } from "pathe";
import {
  type Declaration,
  type Edge,
  type GroupDeclaration,
  isNode,
  type KeyedBlock,
  NODE_KINDS,
  type NodeDeclaration,
  type Property,
  type SettingDeclaration,
  type SyntaxFault,
  type WorkflowDeclaration,
} from "../syntax/ast";
import { headlessLinesOf } from "../syntax/headless-lines";
import { withGroupNodes } from "../syntax/items";
import { linesOf, propertyOf, textAt } from "../syntax/properties";
import type { SourceFile } from "../syntax/source-file";
import type { MappedText } from "../text/mapped-text";
import { getOrAdd, memo } from "../text/memo";
import { type Location, type Site, startOf } from "../text/site";
import { type Bundle, readBundle } from "./bundle";
import { type BotEdge, type BotNode, type GroupInstance, isEndNode, reachableFrom } from "./graph";
import { type Expansion, expansionOf, expansionSize, MAX_GROUP_EXPANSION, MAX_GROUP_MEMBERS } from "./groups";
import { foldersAboveLib, followImports } from "./imports";
import type { Sources } from "./sources";

export interface Prompt {
  readonly name: string;
  readonly text: MappedText;
  /** The name in `prompt NAME:`, or the start of `prompts/NAME.md`. */
  readonly site: Site;
}

type DeclarationOf<Kind> = Declaration & { readonly kind: Kind };

/** A node as it is written. For a member of a group, that is with no instance. */
export const plainNode = memo((declaration: NodeDeclaration): BotNode => ({
  name: declaration.name.text,
  kind: declaration.kind,
  properties: declaration.properties,
  declaration,
}));

const plainEdge = memo((syntax: Edge): BotEdge => ({ from: syntax.from.text, to: syntax.to.text, syntax }));

function firstByName<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Map<string, Item> {
  const byName = new Map<string, Item>();
  for (const item of items) if (!byName.has(nameOf(item))) byName.set(nameOf(item), item);
  return byName;
}

/** A main file and all that it brings in, as one program. It never changes: an edit gives a new unit. */
export class Unit {
  /** The bot's folder. Nothing outside it is read. */
  readonly folder: string;
  /** The main file, then its imports depth first. */
  readonly files: readonly SourceFile[];
  readonly bundle?: Bundle;
  /** Imports that cannot be followed, and groups too large to expand. */
  readonly faults: readonly SyntaxFault[];
  /** A file under `lib/` that no bot imports. */
  readonly orphan: boolean;
  /** All of the program was read. If not, a name that seems undeclared may be declared in the rest. */
  readonly complete: boolean;
  /** Of all files, in order, repeated names included. */
  readonly declarations: readonly Declaration[];
  readonly workflow?: WorkflowDeclaration;
  readonly entry?: string;

  // Of two declarations with one name, each map holds the one that the engine keeps.
  readonly nodes: ReadonlyMap<string, BotNode>;
  readonly prompts: ReadonlyMap<string, Prompt>;
  readonly schemas: ReadonlyMap<string, SettingDeclaration>;
  readonly groups: ReadonlyMap<string, GroupDeclaration>;
  readonly vars: ReadonlyMap<string, Property>;
  readonly secrets: ReadonlyMap<string, Property>;
  readonly attachments: ReadonlyMap<string, Property>;
  /** Those of `presets:` blocks. A bundle has more. */
  readonly presets: ReadonlyMap<string, Property>;

  readonly instances: readonly GroupInstance[];
  /** The workflow's in file order, then those of each `use`. */
  readonly edges: readonly BotEdge[];

  private readonly filesByPath: ReadonlyMap<string, SourceFile>;
  private readonly edgesFrom = new Map<string, BotEdge[]>();
  private readonly edgesTo = new Map<string, BotEdge[]>();

  constructor(
    /** For what is read only on demand: includes, subbots, skills. */
    readonly sources: Sources,
    readonly main: SourceFile,
  ) {
    const hasWorkflow = main.declarations.some(({ kind }) => kind === "workflow");
    const [aboveLib] = hasWorkflow ? [] : foldersAboveLib(main.path);
    this.orphan = aboveLib !== undefined;
    this.folder = aboveLib ?? dirname(main.path);
    const imported = followImports(sources, this.folder, main);
    this.files = imported.files;
    this.filesByPath = new Map(this.files.map((file) => [file.path, file]));
    this.bundle = this.orphan ? undefined : readBundle(sources, this.folder, main.path);
    this.declarations = this.files.flatMap((file) => file.declarations);
    this.workflow = this.all("workflow")[0];
    this.entry = textAt(this.workflow, "entry");

    this.schemas = this.named("schema");
    this.groups = this.named("group");
    this.prompts = this.collectPrompts();
    this.vars = this.keyed("vars");
    this.secrets = this.keyed("secrets");
    this.attachments = this.keyed("attachments");
    this.presets = this.keyed("presets");

    const { expansions, tooLarge } = this.expandGroups();
    this.instances = expansions.map(({ instance }) => instance);
    this.nodes = this.collectNodes(expansions);
    this.edges = [...(this.workflow?.edges.map(plainEdge) ?? []), ...expansions.flatMap(({ edges }) => edges)];
    for (const edge of this.edges) {
      getOrAdd(this.edgesFrom, edge.from, () => []).push(edge);
      getOrAdd(this.edgesTo, edge.to, () => []).push(edge);
    }

    this.faults = tooLarge ? [...imported.faults, tooLarge] : imported.faults;
    const lacksText = imported.lacksFiles || this.bundle?.lacksPrompts || this.files.some((file) => file.hasUnreadText);
    const lacksHeader = this.declarations.some((declaration) => headlessLinesOf(declaration)?.refused);
    this.complete = !this.orphan && !lacksText && !lacksHeader && !tooLarge;
  }

  all<Kind extends Declaration["kind"]>(kind: Kind): DeclarationOf<Kind>[] {
    return this.declarations.filter((declaration): declaration is DeclarationOf<Kind> => declaration.kind === kind);
  }

  /** Builds a new map on each call. */
  named<Kind extends SettingDeclaration["kind"] | "group" | "prompt">(kind: Kind): Map<string, DeclarationOf<Kind>> {
    return firstByName(this.all(kind), (declaration) => ("name" in declaration ? declaration.name.text : ""));
  }

  outgoing(node: string): readonly BotEdge[] {
    return this.edgesFrom.get(node) ?? [];
  }

  incoming(node: string): readonly BotEdge[] {
    return this.edgesTo.get(node) ?? [];
  }

  /** The nodes that one or more edges lead to from any of these. */
  descendants(nodes: Iterable<string>): Set<string> {
    return reachableFrom(nodes, (node) => this.outgoing(node).map(({ to }) => to));
  }

  /** The nodes from which one or more edges lead to any of these. */
  ancestors(nodes: Iterable<string>): Set<string> {
    return reachableFrom(nodes, (node) => this.incoming(node).map(({ from }) => from));
  }

  file(path: string): SourceFile | undefined {
    return this.filesByPath.get(path);
  }

  /** Where a site lies in this version of its file. The anchor of a file that is not a `.bot` is the whole file. */
  locate(site: Site): Location {
    const { start, end } = this.file(site.anchor.path)?.locate(site) ?? site;
    return { path: site.anchor.path, start, end };
  }

  private keyed(kind: KeyedBlock["kind"]): Map<string, Property> {
    const blocks = this.files.map((file) =>
      file.declarations.find((block): block is KeyedBlock => block.kind === kind),
    );
    const lines = firstByName(blocks.flatMap(linesOf), ({ key }) => key.text);
    for (const line of linesOf(propertyOf(this.workflow, kind))) lines.set(line.key.text, line);
    return lines;
  }

  private collectPrompts(): Map<string, Prompt> {
    const written = this.all("prompt").map(({ name, text }) => ({
      name: name.text,
      text: text.value,
      site: name.site,
    }));
    const bundled = [...(this.bundle?.prompts ?? [])].map(([name, text]) => ({
      name,
      text,
      site: startOf(text.origin),
    }));
    return firstByName([...written, ...bundled], ({ name }) => name);
  }

  private expandGroups(): { expansions: Expansion[]; tooLarge?: SyntaxFault } {
    const expansions: Expansion[] = [];
    let [size, members] = [0, 0];
    for (const use of firstByName(this.all("use"), ({ name }) => name.text).values()) {
      const group = this.groups.get(use.group.text);
      if (!group) continue;
      size += expansionSize(group, use);
      members += group.nodes.length + group.edges.length;
      if (size > MAX_GROUP_EXPANSION || members > MAX_GROUP_MEMBERS) {
        const limit =
          size > MAX_GROUP_EXPANSION ? "10 MiB" : `Botwright's limit of ${MAX_GROUP_MEMBERS} nodes and edges`;
        const message = `With this use, the bot's groups expand to more than ${limit}. It and later uses are not checked.`;
        return { expansions, tooLarge: { code: "C327", message, at: use.name.site } };
      }
      expansions.push(expansionOf(group)(use));
    }
    return { expansions };
  }

  /** In file order. Between kinds, a name goes to the kind that the engine compiles first. */
  private collectNodes(expansions: readonly Expansion[]): Map<string, BotNode> {
    const nodes = new Map<string, BotNode>();
    for (const node of [...this.declarations.filter(isNode).map(plainNode), ...expansions.flatMap((e) => e.nodes)]) {
      const rival = nodes.get(node.name);
      if (isEndNode(node.name) || (rival && NODE_KINDS.indexOf(rival.kind) <= NODE_KINDS.indexOf(node.kind))) continue;
      nodes.set(node.name, node);
    }
    return nodes;
  }
}

/** Every declaration as it is written, the nodes of groups included. */
export const writtenDeclarations = memo((unit: Unit): readonly Declaration[] =>
  unit.declarations.flatMap(withGroupNodes),
);
