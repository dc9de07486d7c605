// Installs each package outside the checkout, and uses it as a new user would.
// Words select the installs: `npm run test:install -- tarball`. The git ones take the last commit.
import { testExtension } from "./extension.mjs";
import { testGitUrl, testTarball } from "./command-line.mjs";
import { testPreCommit } from "./pre-commit.mjs";
import { build } from "../lib/run.mjs";
import { Tally } from "../lib/tally.mjs";

const INSTALLS = { tarball: testTarball, git: testGitUrl, "pre-commit": testPreCommit, vsix: testExtension };

const words = process.argv.slice(2);
const tally = new Tally();
build();
for (const [name, install] of Object.entries(INSTALLS)) {
  if (words.length > 0 && !words.includes(name)) continue;
  const steps = {
    test: (title, body) => tally.test(`${name}: ${title}`, body),
    skip: (reason) => console.log(`skip  ${name}: ${reason}`),
  };
  await install(steps).catch((error) => tally.record(name, String(error.stack)));
}
tally.finish("install");
