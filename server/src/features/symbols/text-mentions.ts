import { query } from "../../incremental/query";
import type { Unit } from "../../model/unit";
import { type Segment, templateOf } from "../../syntax/strings/template";
import type { MappedText } from "../../text/mapped-text";
import { sourceOf } from "../../text/site";
import { headOf, type PathHead, symbolsOfPart } from "./meanings";
import { promptScopes, type WrittenScope } from "./scopes";
import { mention, type Mention, type Name, used } from "./symbol";
import { namesInExpression, namesInTemplate, type TextNames } from "./written-paths";

type ScopesIn = (unit: Unit) => readonly WrittenScope[];

/** The longest path that ends in a field: `PREFIX.NODE.FIELD`, or `LOOP.previous_output.FIELD`. */
const MOST_NAMING_PARTS = 3;

const nameIn = (text: MappedText, segment: Segment): Name => ({ text: segment.text, site: text.site(segment) });

export const pathMentions = (
  parts: readonly Name[],
  headsIn: (unit: Unit, path: readonly string[]) => readonly PathHead[],
): Mention[] => {
  const path = parts.map(({ text }) => text);
  return parts
    .slice(0, MOST_NAMING_PARTS)
    .map((part, index) =>
      mention(part, (unit) =>
        headsIn(unit, path).flatMap((head) => symbolsOfPart(unit, head, index, part.text).map(used)),
      ),
    );
};

function mentionsOfNames(text: MappedText, { paths, locals }: TextNames, scopesIn: ScopesIn): Mention[] {
  // A part that a group's parameter fills in is no name.
  const inPaths = paths.flatMap(({ namespace, segments }) =>
    pathMentions(
      segments.map((segment) => nameIn(text, segment)),
      (unit, path) => scopesIn(unit).map((scope) => headOf(unit, scope, namespace, path)),
    ).filter(({ site }) => !sourceOf(site).includes("{{")),
  );
  const inLambdas = locals.map(({ name, declared }) =>
    mention(nameIn(text, name), (unit) => {
      const { path, start } = unit.locate(text.site(declared));
      const symbol = { kind: "lambda-param", name: name.text, owner: `${path}:${start}` } as const;
      return [{ symbol, isDefinition: name === declared }];
    }),
  );
  return [...inPaths, ...inLambdas];
}

function parameterMentions(text: MappedText, scopesIn: ScopesIn): Mention[] {
  return templateOf(text).flatMap((part) => {
    if (part.kind !== "parameter") return [];
    const name = part.name.text;
    return mention(nameIn(text, part.name), (unit) =>
      scopesIn(unit).flatMap(({ group }) => (group ? used({ kind: "group-param", name, owner: group.name.text }) : [])),
    );
  });
}

/** The paths that the engine resolves in a text. A scope with no place has none. */
function namesIn(text: MappedText, { place }: WrittenScope): TextNames {
  if (!place) return { paths: [], locals: [] };
  return place === "expression" ? namesInExpression(text) : namesInTemplate(text);
}

export function textMentions(text: MappedText, scope: WrittenScope): Mention[] {
  if (scope.place === "prompt") return promptMentions(text);
  const scopesIn = () => [scope];
  return [
    ...mentionsOfNames(text, namesIn(text, scope), scopesIn),
    ...(scope.group ? parameterMentions(text, scopesIn) : []),
  ];
}

/** A prompt's names mean what they mean for each node that reads it. */
export const promptMentions = query((text: MappedText): Mention[] => {
  const scopesIn: ScopesIn = (unit) => {
    const scopes = promptScopes(unit).get(text);
    return scopes?.size ? [...scopes] : [{}];
  };
  return [...mentionsOfNames(text, namesInTemplate(text), scopesIn), ...parameterMentions(text, scopesIn)];
});
