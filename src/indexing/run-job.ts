import { extractorFor, librarySource } from "../languages/extract-facts";
import { FAMILIES } from "../languages/registry";
import { pack } from "../model/flat";
import { mentionsOf } from "../resolve/mentions";
import type { Parsed, ParseJob } from "./parse-job";

/** Loads what a job needs, which fails only in a broken installation, and returns the work itself. */
export async function prepareJob(job: ParseJob): Promise<() => Parsed> {
  const { path, text } = "family" in job ? librarySource(FAMILIES.find(({ id }) => id === job.family)!) : job;
  const extract = await extractorFor(path);
  return () => {
    const facts = extract(text);
    return { packedFacts: pack(facts), mentions: mentionsOf(facts) };
  };
}
