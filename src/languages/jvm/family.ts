import type { TypeExpr } from "../../model/facts";
import type { LanguageFamily, ModuleLocator } from "../language";
import { ARRAY, CONSTRUCTOR } from "../support/walk/functions";
import { libraryIn } from "../support/walk/language";

/** The packages whose types the library summary lists, all at its top level. */
export const LIBRARY_ROOTS = new Set(["java", "kotlin", "scala"]);
const MAIN_SOURCE_SET = /(?:^|\/)src\/(?:main|\w+Main)\//;
const TEST_FILE =
  /(?:^|\/)(?:tests?|src\/(?:it|test\w+|\w+Test))\/|(?:[a-z\d](?:Tests?|IT)\.\w+|\w(?:Spec|Suite)\.(?:scala|kt))$/;

/** Files say which package they are in, so source roots and build files make no difference. */
const modules: ModuleLocator = {
  isManifest: () => false,
  locate(specifier, _importer, project) {
    if (!LIBRARY_ROOTS.has(specifier.split(".")[0]!)) return { found: "package", name: specifier };
    // A project may add packages under these names, as the standard libraries themselves do.
    const folder = specifier.replaceAll(".", "/");
    const folders = specifier.includes(".") ? project.foldersNamed(folder.slice(folder.lastIndexOf("/") + 1)) : [];
    const isOwn = folders.some((each) => `/${each}`.endsWith(`/${folder}`) && !`/${each}`.endsWith(`/main/${folder}`));
    return isOwn ? { found: "package", name: specifier } : { found: "library" };
  },
};

/** Java, Kotlin and Scala see each other's declarations. All three spell the primitives as Java does. */
export const jvmFamily: LanguageFamily = {
  id: "jvm",
  modules,
  packageFiles: ["pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"],
  library: libraryIn("jvm"),
  traits: {
    constructorNames: [CONSTRUCTOR],
    explicitReceiver: false,
    decoratorsRebind: false,
    separateFields: true,
    singleMethodInterfaces: true,
    typesAreValues: true,
    extendsAnyType: true,
    implicitReceiver: "this",
    rootClass: "Object",
    overloading: {
      "*": ["Object", "Any", "AnyRef", "Comparable", "Serializable"],
      String: ["CharSequence"],
      Boolean: ["boolean"],
      Character: ["char", "int", "long"],
      Byte: ["Number", "byte", "int", "long", "double"],
      Short: ["Number", "short", "int", "long", "double"],
      Integer: ["Number", "int", "long", "float", "double"],
      Long: ["Number", "long", "float", "double"],
      Float: ["Number", "float", "double"],
      Double: ["Number", "double"],
      boolean: ["Boolean"],
      byte: ["short", "int", "long", "float", "double", "Byte", "Number"],
      short: ["int", "long", "float", "double", "Short", "Number"],
      char: ["int", "long", "float", "double", "Character"],
      int: ["long", "float", "double", "Integer", "Number"],
      long: ["float", "double", "Long", "Number"],
      float: ["double", "Float", "Number"],
      double: ["Double", "Number"],
    },
    methods: {
      call: "apply",
      otherCall: "invoke",
      index: "get",
      iterate: "iterator",
      next: "next",
      missingMember: "applyDynamic",
    },
    classes: { iterable: "Iterable", awaitable: "Future", tuple: ARRAY },
  },
};

/** Kotlin's and Scala's `Int` is Java's `int`. */
export function primitiveNamed(name: string): TypeExpr | undefined {
  return /^(?:Int|Long|Short|Byte|Char|Float|Double|Boolean|Unit)$/.test(name)
    ? { is: "external", name: name.toLowerCase() }
    : undefined;
}

export function isJvmTestFile(path: string): boolean {
  return TEST_FILE.test(path) && !MAIN_SOURCE_SET.test(path);
}

/** JUnit's, TestNG's, jqwik's and kotlin.test's. */
export function isTestAnnotation(name: string): boolean {
  return /(?:^|\.)(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/.test(name);
}
