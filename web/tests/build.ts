import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the binary that every test runs. */
export default function build() {
  const folder = mkdtempSync(join(tmpdir(), "clew-"));
  process.env.CLEW = join(folder, "clew");
  execFileSync("go", ["build", "-o", process.env.CLEW, "../cmd/clew"], { stdio: "inherit" });
  return () => rmSync(folder, { recursive: true });
}
