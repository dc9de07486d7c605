import { basename } from "pathe";
import type { MappedText } from "../text/mapped-text";
import { pathIn, documentInside, isUnreadable, leaves, type Sources } from "./sources";

/** The files beside a `main.bot` that are part of its program. */
export interface Bundle {
  /** `manifest.yaml` or `manifest.yml`. */
  readonly manifest?: MappedText;
  /** `prompts/NAME.md`, by name. */
  readonly prompts: ReadonlyMap<string, MappedText>;
  /** `presets/NAME.md`, by name. */
  readonly presets: ReadonlyMap<string, MappedText>;
  /** A prompt file could not be read, so its name is declared but unknown to us. */
  readonly lacksPrompts: boolean;
}

export function readBundle(sources: Sources, folder: string, mainPath: string): Bundle | undefined {
  if (!mainPath.endsWith("/main.bot")) return undefined;
  const read = (...parts: string[]) => {
    const document = documentInside(sources, folder, parts.reduce(pathIn, folder));
    return isUnreadable(document) ? undefined : document;
  };
  const markdownIn = (subfolder: string) =>
    (leaves(sources, folder, pathIn(folder, subfolder)) ? [] : sources.list(pathIn(folder, subfolder)))
      .filter(({ name, kind }) => kind === "file" && name.endsWith(".md"))
      .map(({ name }) => [basename(name, ".md"), read(subfolder, name)] as const);
  const readable = (files: ReturnType<typeof markdownIn>) =>
    new Map(files.flatMap(([name, text]) => (text ? [[name, text] as const] : [])));

  const prompts = markdownIn("prompts");
  return {
    manifest: read("manifest.yaml") ?? read("manifest.yml"),
    prompts: readable(prompts),
    presets: readable(markdownIn("presets")),
    lacksPrompts: prompts.some(([, text]) => !text),
  };
}
