import { openEngine } from "../../engine/engine";
import type { Engine } from "../../engine/engine-api";
import { messageOf } from "../../model/errors";
import { familyOfFile } from "../../runners/project-files";
import { notice } from "../output";
import { broken, type Finding, ok, type Verdict } from "./finding";
import { installation, neo4jServer } from "./machine";
import { RUNNERS } from "../../runners/registry";
import { describeSuite } from "../../runners/runner-names";
import { detectSuites } from "../../runners/suites";
import { agents, configuration, embeddings, graph, history, pytest, store, traces, unreadSource } from "./project";

/** Looks at everything, even when some of it is broken. */
export async function diagnose(
  findRoot: () => string,
  options: { store?: string; python?: string },
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const look = async (subject: string, judge: () => Verdict | Promise<Verdict>): Promise<void> => {
    try {
      findings.push({ subject, ...(await judge()) });
    } catch (error) {
      findings.push({ subject, ...broken(messageOf(error)) });
    }
  };
  let opened: Engine | undefined;
  await look("Callweave", installation);
  await look("Project", async () => {
    opened = await openEngine({ root: findRoot(), store: options.store, onNotice: notice });
    return ok(opened.project.root);
  });
  if (opened) {
    const [engine, { project }] = [opened, opened];
    await look("Configuration", () => configuration(project));
    await look("Store", () => store(project));
    await look("Graph", () => graph(engine));
    await look("Not read", () => unreadSource(engine));
    await look("Git", () => history(project));
    const paths = [
      ...project.graph.files().map(({ path }) => path),
      ...(await engine.pendingChanges().catch(() => ({ added: [] }))).added,
    ];
    const others = detectSuites(project).filter(({ runner }) => runner !== "pytest");
    const hasOwnRunner = others.some(({ runner }) => RUNNERS[runner].family === RUNNERS.pytest.family);
    const isForPytest =
      !hasOwnRunner && (options.python || paths.some((path) => familyOfFile(path) === RUNNERS.pytest.family));
    if (isForPytest) await look("pytest", () => pytest(project, options.python));
    if (others.length > 0) await look("Runners", () => ok(others.map(describeSuite).join(", ")));
    if (isForPytest || others.length > 0) await look("Traces", () => traces(project));
    await look("Embeddings", () => embeddings(project));
    await look("Agents", () => agents(project));
    await engine.close();
  }
  await look("Neo4j", neo4jServer);
  return findings;
}
