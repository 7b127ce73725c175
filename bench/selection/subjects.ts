/** The projects that selection is measured on, libraries and applications in one form. */
import { delimiter, join, posix } from "node:path";
import { checkOutApplication, PYTHON_APPLICATIONS, type PythonApplication } from "../support/python-applications";
import { checkOutPythonProject, PYTHON_PROJECTS, type PythonCheckout } from "../support/python-projects";

export interface Subject {
  name: string;
  version: string;
  group: "libraries" | "applications";
  /** Whether a checkout must be given with `--source`. */
  needsSource: boolean;
  checkOut(folder: string, source?: string): PythonCheckout;
  pytestArgs: string[];
  /** Tests whose outcome differs from run to run, as an expression for `-k`. */
  flakyTests?: string;
  /** Modules that are imported once for all the runs of its suite. */
  preloaded: string[];
  places: Partial<PythonApplication["places"]>;
  /** How many mutants the whole suite is run for. */
  mutants: number;
  /** How many more changes to a body are only selected for, which needs no run. */
  bodies: number;
}

/** A run of these suites takes minutes. */
const MUTANTS: Record<string, number> = { bugsink: 36, mealie: 18 };

export const SUBJECTS: readonly Subject[] = [
  ...PYTHON_PROJECTS.map((project): Subject => {
    const pinned = project.requirements.map((requirement) => requirement.split("==")[0]!);
    return {
      ...project,
      group: "libraries",
      needsSource: false,
      checkOut: (folder) => checkOutPythonProject(project, folder),
      pytestArgs: [],
      preloaded: pinned.filter((name) => !name.includes("-")),
      places: { code: [posix.join(project.sourceFolder, project.name, "**/*.py")] },
      mutants: 54,
      bodies: 0,
    };
  }),
  ...PYTHON_APPLICATIONS.map((application): Subject => ({
    ...application,
    group: "applications",
    needsSource: application.repository !== undefined,
    checkOut(folder, source) {
      const { env, ...checkout } = checkOutApplication(application, folder, source);
      return { ...checkout, env: { ...env, PYTHONPATH: env.PYTHONPATH + delimiter + join(__dirname, "plugins") } };
    },
    pytestArgs: ["-p", "spare_processor", ...application.pytestArgs],
    preloaded: [],
    mutants: MUTANTS[application.name] ?? 54,
    bodies: 30,
  })),
];
