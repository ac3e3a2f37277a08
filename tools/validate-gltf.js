// Prints each error that Khronos' validator finds in the files given, and exits 1 if there is any.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

(async () => {
  for (const file of process.argv.slice(2)) {
    const report = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    for (const { code, pointer, message } of report.issues.messages.filter((m) => m.severity === 0).slice(0, 10)) {
      console.log(`${file}: ${code} at ${pointer}: ${message}`);
      process.exitCode = 1;
    }
  }
})();
