/** Measures the quality and speed of search and explore. docs/search.md has the method. */
import { Command, Option } from "commander";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { columns, print, printLines } from "../../src/cli/output";
import { exploreTable } from "./explore";
import { rankingTable } from "./ranking";
import { referenceTable } from "./reference";
import { speedTable } from "./speed";

interface Options {
  only: string[];
  packages: string[];
  tuning?: boolean;
  reference?: string;
}

const PARTS = ["ranking", "explore", "speed"];
const RANKED_PACKAGES = ["click", "flask", "marshmallow", "h11", "rxjs", "tanstack-query-core"];

async function main({ only, packages, tuning = false, reference }: Options): Promise<void> {
  process.env.CALLWEAVE_MODELS ||= toolFolder("models");
  const show = (rows: string[][]): void => {
    printLines(columns(rows));
    print();
  };
  if (reference) return show(await referenceTable(reference));
  if (only.includes("ranking")) show(await rankingTable(packages, tuning));
  if (only.includes("explore")) show(await exploreTable(tuning));
  if (only.includes("speed")) show(await speedTable());
}

void new Command("bench:search")
  .addOption(new Option("--only <parts...>", "the tables to print").choices(PARTS).default(PARTS))
  .option(
    "--packages <names...>",
    "the packages to rank; django is there too, and takes long to embed",
    RANKED_PACKAGES,
  )
  .option("--tuning", "use the queries and questions that are set aside for tuning")
  .option("--reference <python>", "only compare the vectors with sentence-transformers in this interpreter")
  .action(main)
  .parseAsync();
