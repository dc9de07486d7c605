import { basename, dirname } from "pathe";
import { query } from "../incremental/query";
import {
  type Declaration,
  type Edge,
  type GroupDeclaration,
  isNode,
  type KeyedBlock,
  NODE_KINDS,
  type NodeDeclaration,
  type PromptDeclaration,
  type Property,
  type SettingDeclaration,
  type SyntaxFault,
  type Word,
  type WorkflowDeclaration,
} from "../syntax/ast";
import { headlessLinesOf } from "../syntax/declarations/headless-lines";
import { linesOf, propertyOf, textAt } from "../syntax/properties";
import type { SourceFile } from "../syntax/source-file";
import { groupBy } from "../text/collections";
import type { MappedText } from "../text/mapped-text";
import { type Site, startOf } from "../text/site";
import { type Bundle, readBundle } from "./bundle";
import { type BotEdge, type BotNode, type GroupInstance, isEndNode } from "./graph";
import { type Expansion, expansionOf, expansionSize, MAX_GROUP_EXPANSION, MAX_GROUP_MEMBERS } from "./groups";
import { foldersAboveLib, followImports } from "./imports";
import type { Sources } from "./sources";

export interface Prompt {
  readonly name: string;
  readonly text: MappedText;
  /** The name in `prompt NAME:`, or the start of `prompts/NAME.md`. */
  readonly site: Site;
}

export type DeclarationOf<Kind> = Declaration & { readonly kind: Kind };

/** A node as it is written. For a member of a group, that is with no instance. */
export const plainNode = query((declaration: NodeDeclaration): BotNode => ({
  name: declaration.name.text,
  kind: declaration.kind,
  properties: declaration.properties,
  declaration,
}));

const plainEdge = query((syntax: Edge): BotEdge => ({ from: syntax.from.text, to: syntax.to.text, syntax }));

const lacksHeader = (declaration: Declaration) => headlessLinesOf(declaration)?.refused;

function firstByName<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Map<string, Item> {
  const firsts = new Map<string, Item>();
  for (const item of items) if (!firsts.has(nameOf(item))) firsts.set(nameOf(item), item);
  return firsts;
}

export const byName = <Named extends { readonly name: Word }>(declarations: Iterable<Named>): Map<string, Named> =>
  firstByName(declarations, ({ name }) => name.text);

const writtenPrompt = query(({ name, text }: PromptDeclaration): Prompt => ({
  name: name.text,
  text: text.value,
  site: name.site,
}));

const bundledPrompt = query((text: MappedText): Prompt => ({
  name: basename(text.anchor.path, ".md"),
  text,
  site: startOf(text.origin),
}));

interface GroupUses {
  readonly expansions: readonly Expansion[];
  readonly tooLarge?: SyntaxFault;
}

/** What a `Unit` is made of, which describes each part. Queries read it through that. */
export class UnitContents {
  readonly folder: string;
  readonly files: readonly SourceFile[];
  readonly bundle?: Bundle;
  readonly faults: readonly SyntaxFault[];
  readonly orphan: boolean;
  readonly complete: boolean;
  readonly hasUnreadText: boolean;
  readonly hasSyntaxFaults: boolean;
  readonly declarations: readonly Declaration[];
  readonly workflow?: WorkflowDeclaration;
  readonly entry?: string;
  readonly nodes: ReadonlyMap<string, BotNode>;
  readonly prompts: ReadonlyMap<string, Prompt>;
  readonly schemas: ReadonlyMap<string, SettingDeclaration>;
  readonly groups: ReadonlyMap<string, GroupDeclaration>;
  readonly vars: ReadonlyMap<string, Property>;
  readonly secrets: ReadonlyMap<string, Property>;
  readonly attachments: ReadonlyMap<string, Property>;
  readonly presets: ReadonlyMap<string, Property>;
  readonly instances: readonly GroupInstance[];
  readonly edges: readonly BotEdge[];
  readonly filesByPath: ReadonlyMap<string, SourceFile>;
  readonly edgesFrom: ReadonlyMap<string, readonly BotEdge[]>;
  readonly edgesTo: ReadonlyMap<string, readonly BotEdge[]>;

  private readonly byKind: ReadonlyMap<string, readonly Declaration[]>;

  constructor(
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
    this.byKind = groupBy(this.declarations, ({ kind }) => kind);
    this.workflow = this.all("workflow")[0];
    this.entry = textAt(this.workflow, "entry");

    this.schemas = byName(this.all("schema"));
    this.groups = byName(this.all("group"));
    this.prompts = this.collectPrompts();
    this.vars = this.keyed("vars");
    this.secrets = this.keyed("secrets");
    this.attachments = this.keyed("attachments");
    this.presets = this.keyed("presets");

    const { expansions, tooLarge } = this.expandGroups();
    this.instances = expansions.map(({ instance }) => instance);
    this.nodes = this.collectNodes(expansions);
    this.edges = this.collectEdges(expansions);
    this.edgesFrom = groupBy(this.edges, ({ from }) => from);
    this.edgesTo = groupBy(this.edges, ({ to }) => to);

    this.faults = tooLarge ? [...imported.faults, tooLarge] : imported.faults;
    this.hasUnreadText = this.files.some((file) => file.hasUnreadText);
    this.hasSyntaxFaults = this.files.some((file) => file.faults.length > 0);
    const lacksText = imported.lacksFiles || this.bundle?.lacksPrompts || this.hasUnreadText;
    this.complete = !this.orphan && !lacksText && !this.declarations.some(lacksHeader) && !tooLarge;
  }

  all<Kind extends Declaration["kind"]>(kind: Kind): readonly DeclarationOf<Kind>[] {
    return (this.byKind.get(kind) ?? []) as readonly DeclarationOf<Kind>[];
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
    const written = this.all("prompt").map(writtenPrompt);
    const bundled = [...(this.bundle?.prompts.values() ?? [])].map(bundledPrompt);
    return firstByName([...written, ...bundled], ({ name }) => name);
  }

  private expandGroups(): GroupUses {
    const expansions: Expansion[] = [];
    let [size, members] = [0, 0];
    for (const use of byName(this.all("use")).values()) {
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
      expansions.push(expansionOf(group, use));
    }
    return { expansions };
  }

  private collectEdges(expansions: readonly Expansion[]): BotEdge[] {
    return [...(this.workflow?.edges.map(plainEdge) ?? []), ...expansions.flatMap(({ edges }) => edges)];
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
