import data from "./properties.json";

// Typed access to `properties.json`, which describes every declaration, block and property of the language.

export const ENGINE_MODELLED = "iterion as of November 2026";

export type ValueType = keyof typeof data.valueTypes;
export type TemplatePlace = keyof typeof data.templates.sites;
export type EnvForm = keyof typeof data.envForms;

/** What a property or an entry says about its value. The file's `legend` explains each key. */
interface ValueSpec {
  readonly description: string;
  readonly block?: string;
  readonly references?: string;
  readonly keyReferences?: string;
  readonly defines?: string;
  readonly templates?: TemplatePlace;
  readonly env?: EnvForm;
  readonly code?: "bash" | "sh" | "by-language" | "expression";
}

export interface PropertySpec extends ValueSpec {
  readonly name: string;
  readonly type: ValueType;
  readonly values?: readonly string[];
  readonly suggestions?: readonly string[];
  readonly default?: string | number | boolean;
  readonly required?: boolean;
  readonly requiredWhen?: string;
  readonly onlyWhen?: string;
  readonly conflictsWith?: readonly string[];
  readonly status?: "removed" | "profile-1-only" | "inert";
  readonly replacedBy?: string;
  readonly june: boolean;
}

/** The lines of a block whose keys the author chooses. */
export interface EntrySpec extends ValueSpec {
  readonly syntax: string;
  readonly types?: readonly string[];
}

export interface KindSpec {
  readonly role: "node" | "declaration" | "block" | "entry";
  readonly header?: string;
  readonly description: string;
  readonly parents?: readonly string[];
  readonly mayBeEmpty?: boolean;
  readonly defines?: string;
  readonly entries?: EntrySpec;
  readonly properties?: readonly PropertySpec[];
}

export const LANGUAGE = data;

const kinds = new Map(Object.entries(data.kinds as unknown as Record<string, KindSpec>));
const properties = new Map(
  [...kinds].map(([kind, spec]) => [kind, new Map(spec.properties?.map((property) => [property.name, property]))]),
);

/** A kind is a declaration's keyword, or the name of a block such as `budget` or `contract.port`. */
export const kindSpec = (kind: string): KindSpec | undefined => kinds.get(kind);

export const propertySpec = (kind: string, name: string): PropertySpec | undefined => properties.get(kind)?.get(name);

export const isPropertyName = (name: string): boolean => [...properties.values()].some((known) => known.has(name));

/** What describes the line with this key in a block of this kind. */
export const lineSpec = (kind: string, key: string): PropertySpec | EntrySpec | undefined =>
  propertySpec(kind, key) ?? kindSpec(kind)?.entries;

/** A property that `dsl: 2` refuses. */
export const isRetired = (spec: PropertySpec | EntrySpec | undefined): spec is PropertySpec =>
  spec !== undefined && "status" in spec && spec.status === "profile-1-only";

const members = new Map(data.templates.namespaces.map(({ name, members }) => [name, members?.map(({ name }) => name)]));

/** What may follow the name in `loop.NAME`, `secrets.NAME` or `attachments.NAME`, or follow `run`. */
export const memberNamesOf = (namespace: string): readonly string[] => members.get(namespace) ?? [];
