import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { root } from "../lib/root.mjs";

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)\b/i;

function noticeOf(folder) {
  const { name, version, license, repository } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(path.join(folder, file), "utf8").trim());
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  // Some licences, such as ELK's, ask that the user be told where to get the source.
  const source = repository ? [`Its source is available at ${repository.url ?? repository}`] : [];
  return [`${name} ${version} (${license})`, ...source, ...texts].join("\n\n");
}

/** The licence texts of the npm packages that hold these files. */
export function bundledLicences(files) {
  const folders = files.flatMap((file) => PACKAGE_FOLDER.exec(file.replace(/^\(disabled\):/, ""))?.[0] ?? []);
  const notices = [...new Set(folders.map((folder) => path.resolve(root, folder)))].map(noticeOf).sort();
  return ["Botwright bundles the packages below.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}
