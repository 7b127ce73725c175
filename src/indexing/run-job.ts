import { extractorFor, librarySource } from "../languages/extract-facts";
import { FAMILIES } from "../languages/registry";
import { pack } from "../model/flat";
import { packFacts } from "../model/packed-facts";
import { fieldsOf, symbolsOf } from "../model/symbols";
import { mentionsOf } from "../resolve/mentions";
import type { Listing, Parsed, ParseJob } from "./parse-job";

/** Loads what a job needs, which fails only in a broken installation, and returns the work itself. */
export async function prepareJob(job: ParseJob): Promise<() => Parsed> {
  const { path, text } = "family" in job ? librarySource(FAMILIES.find(({ id }) => id === job.family)!) : job;
  const extract = await extractorFor(path);
  return () => {
    const facts = extract(text);
    const { spellings, errorLine } = facts;
    const symbols = "family" in job ? [] : [...symbolsOf(path, facts), ...fieldsOf(path, facts)];
    return {
      packedListing: pack({ symbols, spellings, errorLine } satisfies Listing),
      mentions: mentionsOf(facts),
      packedFacts: "family" in job ? pack(facts) : packFacts(facts),
    };
  };
}
