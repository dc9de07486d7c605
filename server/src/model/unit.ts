import type {
  Declaration,
  GroupDeclaration,
  Property,
  SettingDeclaration,
  SyntaxFault,
  WorkflowDeclaration,
} from "../syntax/ast";
import type { SourceFile } from "../syntax/source-file";
import { alikeRecords } from "../text/alike";
import type { Location, Site } from "../text/site";
import type { Bundle } from "./bundle";
import { type Descent, fact, Facts } from "./facts";
import { type BotEdge, type BotNode, type GroupInstance, reachableFrom } from "./graph";
import type { Signature } from "./signature";
import type { Sources } from "./sources";
import { byName, type DeclarationOf, type Prompt, UnitContents } from "./unit-contents";
import { maps, notedSources, parts, signatureNamed } from "./unit-inputs";

/** A workflow without its edges. */
type WorkflowSettings = Omit<WorkflowDeclaration, "edges"> & { readonly edges: readonly never[] };

/** A main file and all that it brings in, as one program. It never changes: an edit gives a new version. */
export class Unit {
  /** For `unit-inputs.ts` alone: no fact notes what is read here. */
  readonly contents: UnitContents;
  readonly facts: Facts;
  /** For what is read only on demand: includes, subbots, skills. */
  readonly sources: Sources;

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

  constructor(sources: Sources, main: SourceFile, descent?: Descent) {
    this.contents = new UnitContents(sources, main, descent?.earlier.contents);
    this.facts = new Facts(this, descent);
    this.sources = notedSources(this);
    this.nodes = maps.nodes(this);
    this.prompts = maps.prompts(this);
    this.schemas = maps.schemas(this);
    this.groups = maps.groups(this);
    this.vars = maps.vars(this);
    this.secrets = maps.secrets(this);
    this.attachments = maps.attachments(this);
    this.presets = maps.presets(this);
  }

  get main(): SourceFile {
    return parts.main(this);
  }

  /** The bot's folder. Nothing outside it is read. */
  get folder(): string {
    return parts.folder(this);
  }

  /** The main file, then its imports depth first. */
  get files(): readonly SourceFile[] {
    return parts.files(this);
  }

  get bundle(): Bundle | undefined {
    return parts.bundle(this);
  }

  /** Imports that cannot be followed, and groups too large to expand. */
  get faults(): readonly SyntaxFault[] {
    return parts.faults(this);
  }

  /** A file under `lib/` that no bot imports. */
  get orphan(): boolean {
    return parts.orphan(this);
  }

  /** All of the program was read. If not, a name that seems undeclared may be declared in the rest. */
  get complete(): boolean {
    return parts.complete(this);
  }

  /** Some text of a file was not read, and may declare anything. */
  get hasUnreadText(): boolean {
    return parts.hasUnreadText(this);
  }

  get hasSyntaxFaults(): boolean {
    return parts.hasSyntaxFaults(this);
  }

  /** Of all files, in order, repeated names included. */
  get declarations(): readonly Declaration[] {
    return parts.declarations(this);
  }

  /** It changes with each of its edges. For its other lines, read `settings`. */
  get workflow(): WorkflowDeclaration | undefined {
    return parts.workflow(this);
  }

  get settings(): WorkflowSettings | undefined {
    return settingsOf(this);
  }

  get entry(): string | undefined {
    return parts.entry(this);
  }

  get instances(): readonly GroupInstance[] {
    return parts.instances(this);
  }

  /** The workflow's in file order, then those of each `use`. */
  get edges(): readonly BotEdge[] {
    return parts.edges(this);
  }

  all<Kind extends Declaration["kind"]>(kind: Kind): readonly DeclarationOf<Kind>[] {
    return parts.ofKind(this, kind) as readonly DeclarationOf<Kind>[];
  }

  /** Builds a new map on each call. */
  named<Kind extends SettingDeclaration["kind"] | "group" | "prompt">(kind: Kind): Map<string, DeclarationOf<Kind>> {
    return byName(this.all(kind) as readonly (DeclarationOf<Kind> & SettingDeclaration)[]);
  }

  signature(node: string): Signature | undefined {
    return signatureNamed(this, node);
  }

  outgoing(node: string): readonly BotEdge[] {
    return parts.outgoing(this, node);
  }

  incoming(node: string): readonly BotEdge[] {
    return parts.incoming(this, node);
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
    return parts.file(this, path);
  }

  /** Where a site lies in this version of its file. The anchor of a file that is not a `.bot` is the whole file. */
  locate(site: Site): Location {
    const { start, end } = this.file(site.anchor.path)?.locate(site) ?? site;
    return { path: site.anchor.path, start, end };
  }
}

const settingsOf = fact(
  ({ workflow }): WorkflowSettings | undefined => workflow && { ...workflow, edges: [] },
  alikeRecords,
);
