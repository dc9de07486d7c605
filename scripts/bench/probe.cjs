// Preloaded into a measured process, since no portable call gives the memory or CPU time of another one.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- preloading an ES module would start a second loader
const { writeSync } = require("node:fs");

if (process.send) process.on("message", () => process.send(process.memoryUsage.rss() / 2 ** 20));
else {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    writeSync(3, JSON.stringify({ cpuTime: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 2 ** 10 }));
  });
}
