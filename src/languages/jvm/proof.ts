/** What proofs of breakage know of Java and Kotlin. */
import { oneOf, type ProofRules } from "../support/proof";

/** Of `java.lang`, and of the packages that files often take whole. */
const isJavaType = oneOf(`Object String Number Math System Thread Process Record Module Package Class Enum Void Error
  Exception Runnable Comparable Iterable AutoCloseable Override Deprecated SafeVarargs FunctionalInterface Objects
  Optional Arrays Collections List Map Set Queue Deque Stack Iterator Base64 StringJoiner Function Predicate Supplier
  Consumer BiFunction BiConsumer Stream Path Paths Files File Duration Instant Clock Timer Random Scanner Lock Future
  Callable Charset StandardCharsets UncheckedIOException Closeable`);
const isKotlinName = oneOf(`Pair Triple Result Lazy Sequence Regex ArrayDeque Uuid listOf setOf mapOf buildList buildMap
  buildSet buildString require check error lazy repeat run with maxOf minOf print println readln measureTime`);
const isObjectMember = oneOf("equals hashCode toString clone finalize getClass wait notify notifyAll");
const isEnumMember = oneOf("name ordinal values valueOf entries compareTo");
const isMarker = oneOf("Object Serializable Cloneable RandomAccess Enum");
/** Small bases, each with all its members. */
const SMALL_BASES = new Map([
  ["Comparable", ["compareTo"]],
  ["Runnable", ["run"]],
  ["Closeable", ["close"]],
  ["AutoCloseable", ["close"]],
  ["Iterable", ["iterator", "forEach", "spliterator"]],
  ["Iterator", ["hasNext", "next", "remove", "forEachRemaining"]],
]);
const THROWABLE_MEMBER = /Message|Cause|StackTrace|Suppressed/;

const SHARED = {
  checksArguments: "compile",
  names: "packages",
  mayPatchOutside: (_, packageName) => /^(?:javax?|kotlin|android)(?:\.|$)/.test(packageName),
  isTestInput: (path) => /\/(?:resources|testData|testdata)\//.test(path),
  baseLacks: (base, member) =>
    isMarker(base) ||
    SMALL_BASES.get(base)?.includes(member) === false ||
    (/^(?:Runtime|IO|Illegal\w+)?Exception$/.test(base) && !THROWABLE_MEMBER.test(member)),
  checksImports: true,
  demandsAbstract: true,
} satisfies Partial<ProofRules>;

export const javaProof: ProofRules = {
  ...SHARED,
  title: "Java",
  isBuiltIn: isJavaType,
  isUniversalMember: (name) => isObjectMember(name) || isEnumMember(name),
  caveats: {
    // Lombok is the one annotation processor that adds to the class itself.
    import_declaration(node, notes) {
      if (node.firstChild?.text.startsWith("lombok"))
        notes.caveats.generators.push({ line: 1, endLine: node.tree.root.endLine, hash: node.text });
    },
    "class_declaration enum_declaration"(node, notes) {
      if (node.type === "enum_declaration" || node.child("modifiers")?.child("abstract"))
        notes.mark(node.field("name"), "abstract");
    },
  },
};

export const kotlinProof: ProofRules = {
  ...SHARED,
  title: "Kotlin",
  isBuiltIn: (name) => isJavaType(name) || isKotlinName(name),
  isUniversalMember: (name) =>
    isObjectMember(name) ||
    isEnumMember(name) ||
    /^(?:copy|component\d+|let|also|apply|run|use|to|takeIf|takeUnless|serializer)$/.test(name),
  caveats: {
    class_declaration(node, notes) {
      if (node.child("modifiers")?.children.some(({ text }) => /^(?:abstract|sealed|enum|expect)$/.test(text)))
        notes.mark(node.field("name"), "abstract");
    },
    explicit_delegation: (node, notes) => notes.generator(node),
  },
};
