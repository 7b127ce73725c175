import { hashText, mix } from "../../model/hash";

/** What a key stands for. A key is the same in every process, so dependencies can be saved. */
export const enum Topic {
  // Of a declaration, beside its own key, which stands for its shape.
  Body = 1,
  Member,
  AllMembers,
  Sites,
  Subclasses,
  Descendants,
  Overrides,
  Following,
  Concrete,
  Attribute,
  Callers,
  Arguments,
  Referents,
  StarImports,
  StarExports,
  // Of a name, across the project.
  Called,
  Stored,
  Declared,
  MethodDeclared,
  Frequency,
  Exported,
  // Of a path.
  File,
  Folder,
  FileName,
  FolderName,
  Manifest,
  Location,
  Global,
  Remembered,
  Hierarchy,
  Resolution,
  // Of packages, and of types that are declared in several places.
  Package,
  Packaged,
  Part,
  Extended,
  Added,
  Bodies,
  Whole,
  Ancestors,
  Outward,
  Visible,
  // Of what outside code may call.
  CalledBare,
  Hooks,
  // Of the packages that a repository is built as.
  PackageLinks,
  Manifests,
  // Of frameworks: a module that is imported anywhere, and a file as it is written, positions included.
  Imported,
  Text,
  Class,
  Keyword,
  Summarised,
  // Of a file: all that it includes, however indirectly.
  Included,
  // Of a question to the disk.
  Disk,
  // Of the types that places want.
  Expected,
  KnownBase,
  DeclaringClasses,
  Parts,
  // Of a declaration again: the values that its body comes to.
  Held,
}

export function keyOf(topic: Topic, subject: number): number {
  return mix(subject, topic);
}

export function namedKey(topic: Topic, subject: number, name: string): number {
  return hashText(name, keyOf(topic, subject));
}

export function textKey(topic: Topic, text: string): number {
  return namedKey(topic, 0, text);
}

/** The twin, for test files, of a name's key. */
export function inTests(key: number): number {
  return ~key;
}

/** The twin of a gate's key, as which its inputs are read. */
export function inputsOf(gate: number): number {
  return gate ^ 0x5bd1e995;
}
