import { query } from "../../incremental/query";
import type { MappedText } from "../../text/mapped-text";
import type { Span } from "../../text/span";

/** `${NAME}` or `${NAME:-default}` in a tool body, as the engine cuts it: at the first `}`, blind to quotes. */
export interface BracedForm extends Span {
  readonly source: string;
  readonly name: string;
  /** The text after `:-`, if there is one. */
  readonly fallback?: string;
}

export function scanBracedForms(text: string): BracedForm[] {
  const forms: BracedForm[] = [];
  for (let start = text.indexOf("${"); start >= 0;) {
    const end = text.indexOf("}", start) + 1;
    if (end === 0) break;
    const source = text.slice(start, end);
    const [, name, fallback] = /^\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}$/.exec(source) ?? [];
    if (name) forms.push({ start, end, source, name, fallback });
    start = text.indexOf("${", end);
  }
  return forms;
}

export const bracedFormsOf = query((text: MappedText): readonly BracedForm[] => scanBracedForms(text.text));
