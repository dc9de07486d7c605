/** The `botwright.*` settings that the server reads, with their defaults. */
const DEFAULT_SETTINGS = {
  "codeLens.enable": true,
  "inlayHints.enable": true,
  "shellcheck.enable": true,
  "workspace.checkUnopened": true,
};

export type Settings = Readonly<typeof DEFAULT_SETTINGS>;

export const fieldOf = (value: unknown, key: string): unknown =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>)[key] : undefined;

/** From a client's `botwright` section, with nested or dotted keys. What is absent or mistyped has its default. */
export function readSettings(section: unknown): Settings {
  const entries = Object.entries(DEFAULT_SETTINGS).map(([name, fallback]) => {
    const value = fieldOf(section, name) ?? name.split(".").reduce(fieldOf, section);
    return [name, typeof value === typeof fallback ? value : fallback];
  });
  return Object.fromEntries(entries) as Settings;
}
