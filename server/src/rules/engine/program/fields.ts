import { fieldsOf, type Slot, type TypeName } from "../../../model/types";
import type { SettingDeclaration } from "../../../syntax/ast";
import { replace } from "../../../text/edits";
import { type Remedy, suggestion } from "../../../text/remedy";
import { addField } from "../../edits/properties";
import type { Finding } from "../../finding";
import { unknownName } from "../../unknown-name";

interface UnknownField extends Pick<Finding, "at" | "about" | "note" | "remedies"> {
  readonly name: string;
  readonly schema: SettingDeclaration;
  /** What the schema describes: "the output of check". */
  readonly owner: string;
  /** For the suggestion that declares it. */
  readonly type: () => TypeName;
}

const declareField = (schema: SettingDeclaration, name: string, type: TypeName): Remedy =>
  suggestion(`Add ${name}: ${type} to ${schema.name.text}`, "Every node that uses the schema gets the field.", [
    addField(schema, name, type),
  ]);

export function unknownField({ schema, owner, type, remedies, ...finding }: UnknownField): Finding {
  return unknownName({
    ...finding,
    known: fieldsOf(schema),
    message: `The schema ${schema.name.text}, ${owner}, has no field ${finding.name}.`,
    related: [{ at: schema.name.site, label: "the schema" }],
    remedies: () => [...(remedies?.() ?? []), declareField(schema, finding.name, type())],
  });
}

/** Changes the type of a field or a var. */
export function retype({ name, declaration: { value, constraints } }: Slot, type: TypeName): Remedy[] {
  if (!value || constraints.length > 0) return [];
  return [
    suggestion(`Declare ${name} as ${type}`, "The type changes for all that use it.", [replace(value.site, type)]),
  ];
}
