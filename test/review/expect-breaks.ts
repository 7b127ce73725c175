import assert from "node:assert/strict";
import { createTwoFilesPatch } from "diff";
import { reviewChanges } from "../../src/review/review-changes";
import { Workspace } from "../support/workspace";

/** An edit replaces a text in a file, and `null` deletes the file. */
type Edits = Record<string, [string, string] | null>;

/**
 * Reviews the edits as a diff that is not applied. A comment `BREAKS` marks each line that must be reported as broken,
 * and `MAYBE` each that must be reported as possibly so.
 */
export async function expectBreaks(files: Record<string, string>, edits: Edits) {
  const after = { ...files };
  const diff = Object.entries(edits).map(([file, edit]) => {
    assert.ok(!edit || (files[file] ?? "").includes(edit[0]), `${file} has no ${edit?.[0]}`);
    after[file] = edit ? (files[file] ?? "").replace(edit[0], edit[1]) : "";
    const [from, to] = [file in files ? `a/${file}` : "/dev/null", edit ? `b/${file}` : "/dev/null"];
    return createTwoFilesPatch(from, to, files[file] ?? "", after[file]);
  });
  const workspace = new Workspace(files);
  const { findings } = await reviewChanges((await workspace.open()).project, { diff: diff.join("") });
  await workspace.close();
  const expected = Object.entries(after).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, at) => /BREAKS|MAYBE/.exec(line)?.map((mark) => `${file}:${at + 1} ${mark}`) ?? []),
  );
  const found = findings.filter(({ kind, severity }) => severity === "error" || kind === "possible_break");
  const marks = found.map(({ file, line, severity }) => `${file}:${line} ${severity === "error" ? "BREAKS" : "MAYBE"}`);
  assert.deepEqual([...new Set(marks)].sort(), expected.sort(), JSON.stringify(found, undefined, 1));
  return found;
}
