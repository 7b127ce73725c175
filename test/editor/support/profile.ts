import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../../src/platform/assets";
import { tempFolder, Workspace } from "../../support/workspace";

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "workbench.tips.enabled": false,
  "workbench.reduceMotion": "on",
  "window.menuStyle": "custom",
  "window.dialogStyle": "custom",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.quickSuggestions": { other: "off" },
  "files.autoSave": "off",
  "git.enabled": false,
  "terminal.integrated.gpuAcceleration": "off",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "typescript.disableAutomaticTypeAcquisition": true,
  "json.schemaDownload.enable": false,
  // Work of the editor's own that no test looks at.
  "typescript.tsserver.useSyntaxServer": "never",
  "typescript.validate.enable": false,
  "javascript.validate.enable": false,
  "breadcrumbs.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.occurrencesHighlight": "off",
  "npm.autoDetect": "off",
  "remote.autoForwardPorts": false,
  "terminal.integrated.shellIntegration.enabled": false,
};

/** A copy of a project, by default the shop fixture. */
export function copyOfProject(source = assetPath("test", "fixtures", "shop")): Workspace {
  const workspace = new Workspace();
  cpSync(source, workspace.root, { recursive: true });
  return workspace;
}

/** A new user of the editor, all of whose files are temporary. */
export class Profile {
  readonly folder = tempFolder();
  readonly userData = join(this.folder, "user");
  readonly extensions = join(this.folder, "extensions");
  /** With no CALLWEAVE_STORE, so that snapshots and traces go where a user's would. */
  readonly env: Record<string, string> = {
    ...(process.env as Record<string, string>),
    CALLWEAVE_STORE: "",
    EXTENSIONS_GALLERY: "{}",
    HOME: this.folder,
    LOCALAPPDATA: this.folder,
    XDG_CONFIG_HOME: join(this.folder, "config"),
    XDG_CACHE_HOME: join(this.folder, "cache"),
    XDG_DATA_HOME: join(this.folder, "data"),
  };

  constructor(settings: Record<string, unknown> = {}) {
    const all = { ...QUIET_SETTINGS, "callweave.python": process.env.CALLWEAVE_TEST_PYTHON, ...settings };
    // code-server is a remote, and reads machine settings from a file of their own.
    for (const scope of ["User", "Machine"]) {
      mkdirSync(join(this.userData, scope), { recursive: true });
      writeFileSync(join(this.userData, scope, "settings.json"), JSON.stringify(all));
    }
  }

  get arguments(): string[] {
    return ["--user-data-dir", this.userData, "--extensions-dir", this.extensions];
  }
}
