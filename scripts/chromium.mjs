// Finds or installs the browser that shows code-server and the exported pages.
import { existsSync } from "node:fs";
import which from "which";
import { node, run } from "./commands.mjs";

/** @returns {string | undefined} */
function chromiumOnPath() {
  const names = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"];
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

/** Ubuntu's package only points to a snap, which does not start in a container. @returns {boolean} */
function canInstallDebiansPackage() {
  return process.getuid?.() === 0 && existsSync("/etc/dpkg/origins/debian") && !existsSync("/etc/dpkg/origins/ubuntu");
}

/** @returns {Promise<string>} The program. */
export async function installChromium() {
  if (!chromiumOnPath() && canInstallDebiansPackage()) {
    console.error("Installing Debian's chromium");
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "chromium", "fonts-dejavu-core"], {
      env,
      stdio: ["ignore", "ignore", "inherit"],
    });
  }
  return chromiumOnPath() ?? installPlaywrightsBuild();
}

/** @returns {Promise<string>} */
async function installPlaywrightsBuild() {
  const program = (await import("playwright-core")).chromium.executablePath();
  if (existsSync(program)) return program;
  // Only root can add the system's libraries that it needs. For others, Playwright names those that are missing.
  const libraries = process.getuid?.() === 0 ? ["--with-deps"] : [];
  try {
    node(["node_modules/playwright-core/cli.js", "install", "--no-shell", ...libraries, "chromium"]);
  } catch (error) {
    throw new Error("Chromium could not be downloaded. Install it, or set CHROMIUM to its path.", { cause: error });
  }
  return program;
}
