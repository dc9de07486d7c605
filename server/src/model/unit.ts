import { Database, Revision } from "../incremental/database";
import type {
  Declaration,
  GroupDeclaration,
  Property,
  SettingDeclaration,
  SyntaxFault,
  WorkflowDeclaration,
} from "../syntax/ast";
import type { SourceFile } from "../syntax/source-file";
import type { Location, Site } from "../text/site";
import type { Bundle } from "./bundle";
import { type BotEdge, type BotNode, type GroupInstance, reachableFrom, type Signature } from "./graph";
import type { Sources } from "./sources";
import { byName, type DeclarationOf, type Prompt, UnitContents } from "./unit-contents";
import { inputs, maps, sourcesOf } from "./unit-inputs";

/** A workflow without its edges. */
type WorkflowSettings = Omit<WorkflowDeclaration, "edges"> & { readonly edges: readonly never[] };

/** A main file and all that it brings in, as one program. It never changes: an edit gives a new revision. */
export class Unit extends Database<UnitContents> {
  /** It reuses the results of an earlier revision, where they are still right. */
  static of(sources: Sources, main: SourceFile, earlier?: Unit): Unit {
    return new Unit(new Revision(new UnitContents(sources, main), earlier?.revision));
  }

  /** For what is read only on demand: includes, subbots, skills. */
  get sources(): Sources {
    return sourcesOf(this);
  }

  // Of two declarations with one name, each map holds the one that the engine keeps.

  get nodes(): ReadonlyMap<string, BotNode> {
    return maps.nodes(this);
  }

  get prompts(): ReadonlyMap<string, Prompt> {
    return maps.prompts(this);
  }

  get schemas(): ReadonlyMap<string, SettingDeclaration> {
    return maps.schemas(this);
  }

  get groups(): ReadonlyMap<string, GroupDeclaration> {
    return maps.groups(this);
  }

  get vars(): ReadonlyMap<string, Property> {
    return maps.vars(this);
  }

  get secrets(): ReadonlyMap<string, Property> {
    return maps.secrets(this);
  }

  get attachments(): ReadonlyMap<string, Property> {
    return maps.attachments(this);
  }

  /** Those of `presets:` blocks. A bundle has more. */
  get presets(): ReadonlyMap<string, Property> {
    return maps.presets(this);
  }

  get main(): SourceFile {
    return inputs.main(this);
  }

  /** The bot's folder. Nothing outside it is read. */
  get folder(): string {
    return inputs.folder(this);
  }

  /** The main file, then its imports depth first. */
  get files(): readonly SourceFile[] {
    return inputs.files(this);
  }

  get bundle(): Bundle | undefined {
    return inputs.bundle(this);
  }

  /** Imports that cannot be followed, and groups too large to expand. */
  get faults(): readonly SyntaxFault[] {
    return inputs.faults(this);
  }

  /** A file under `lib/` that no bot imports. */
  get orphan(): boolean {
    return inputs.orphan(this);
  }

  /** All of the program was read. If not, a name that seems undeclared may be declared in the rest. */
  get complete(): boolean {
    return inputs.complete(this);
  }

  /** Some text of a file was not read, and may declare anything. */
  get hasUnreadText(): boolean {
    return inputs.hasUnreadText(this);
  }

  get hasSyntaxFaults(): boolean {
    return inputs.hasSyntaxFaults(this);
  }

  /** Of all files, in order, repeated names included. */
  get declarations(): readonly Declaration[] {
    return inputs.declarations(this);
  }

  /** It changes with each of its edges. For its other lines, read `settings`. */
  get workflow(): WorkflowDeclaration | undefined {
    return inputs.workflow(this);
  }

  get settings(): WorkflowSettings | undefined {
    return inputs.settings(this);
  }

  get entry(): string | undefined {
    return inputs.entry(this);
  }

  get instances(): readonly GroupInstance[] {
    return inputs.instances(this);
  }

  /** The workflow's in file order, then those of each `use`. */
  get edges(): readonly BotEdge[] {
    return inputs.edges(this);
  }

  all<Kind extends Declaration["kind"]>(kind: Kind): readonly DeclarationOf<Kind>[] {
    return inputs.ofKind(this, kind) as readonly DeclarationOf<Kind>[];
  }

  /** Builds a new map on each call. */
  named<Kind extends SettingDeclaration["kind"] | "group" | "prompt">(kind: Kind): Map<string, DeclarationOf<Kind>> {
    return byName(this.all(kind) as readonly (DeclarationOf<Kind> & SettingDeclaration)[]);
  }

  signature(node: string): Signature | undefined {
    return inputs.signature(this, node);
  }

  outgoing(node: string): readonly BotEdge[] {
    return inputs.outgoing(this, node);
  }

  incoming(node: string): readonly BotEdge[] {
    return inputs.incoming(this, node);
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
    return inputs.file(this, path);
  }

  /** Where a site lies in this revision of its file. The anchor of a file that is not a `.bot` is the whole file. */
  locate(site: Site): Location {
    const { start, end } = this.file(site.anchor.path)?.locate(site) ?? site;
    return { path: site.anchor.path, start, end };
  }
}
