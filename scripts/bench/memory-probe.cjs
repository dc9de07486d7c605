// Preloaded into a measured process, since no portable call gives the memory of another one.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- preloading an ES module would start a second loader
const { writeSync } = require("node:fs");

if (process.send) process.on("message", () => process.send(process.memoryUsage.rss() / 2 ** 20));
else process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS / 2 ** 10)));
