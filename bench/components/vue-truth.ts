/** What Vue's own tooling says that each call in a `.vue` file runs. It is the type checker that `vue-tsc` builds. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import type * as TS from "typescript";
import { npmProgram } from "../support/packages";

export interface TrueCall {
  file: string;
  line: number;
  column: number;
  /** `file:line` of the named function that runs, or the file of a component. Left out where it is not the project's. */
  target?: string;
  /** Other names for it: the variable that holds it. */
  aliases: string[];
}

interface Mapper {
  toSourceLocation(offset: number): Iterable<[number]>;
}

interface VolarLanguage {
  scripts: { get(id: string): { generated?: { root: unknown; languagePlugin: VolarPlugin } } | undefined };
  maps: { get(code: unknown, script: unknown): Mapper };
}

interface VolarPlugin {
  typescript: { getServiceScript(root: unknown): { code: unknown } };
}

interface VueCore {
  createParsedCommandLine(
    ts: typeof TS,
    host: TS.System,
    config: string,
  ): TS.ParsedCommandLine & { vueOptions: object };
  createVueLanguagePlugin(ts: typeof TS, options: object, vue: object, asName: (id: string) => string): unknown;
}

interface Volar {
  proxyCreateProgram(ts: typeof TS, create: typeof TS.createProgram, plugins: () => object): typeof TS.createProgram;
}

/** These stand in for the project's own where its dependencies are not installed. */
const LIBRARIES = ["vue@3.5.13", "pinia@2.3.1", "vue-router@4.5.0", "@vueuse/core@12.8.2"];

export function trueCalls(root: string, config: string, files: readonly string[]): TrueCall[] {
  const home = npmProgram("vue-tsc", "2.2.12", "typescript@5.8.3", ...LIBRARIES);
  const load = createRequire(join(home, "index.js"));
  const ts = load("typescript") as typeof TS;
  const core = load("@vue/language-core") as VueCore;
  const parsed = core.createParsedCommandLine(ts, ts.sys, join(root, config));
  const paths = { "*": [join(dirname(home), "*")], ...parsed.options.paths };
  const options = { ...parsed.options, paths, allowJs: true, allowNonTsExtensions: true, noEmit: true };
  let language: VolarLanguage;
  const createProgram = (load("@volar/typescript") as Volar).proxyCreateProgram(ts, ts.createProgram, () => ({
    languagePlugins: [core.createVueLanguagePlugin(ts, options, { ...parsed.vueOptions, target: 3.5 }, (id) => id)],
    setup: (made: VolarLanguage) => (language = made),
  }));
  const [host, extensions] = [
    ts.createCompilerHost(options),
    (ts as unknown as { supportedTSExtensionsFlat: string[] }).supportedTSExtensionsFlat,
  ];
  extensions.push(".vue");
  const declarations = parsed.fileNames.filter((name) => name.endsWith(".d.ts"));
  const program = createProgram({
    rootNames: [...files.map((file) => join(root, file)), ...declarations],
    options,
    host,
  });
  const checker = program.getTypeChecker();

  /** Undefined for generated code and for libraries. */
  const placeOf = (node: TS.Node): Omit<TrueCall, "aliases"> | undefined => {
    const { fileName, text } = node.getSourceFile();
    const file = relative(root, fileName).replaceAll("\\", "/");
    if (/^\.|node_modules/.test(file)) return undefined;
    let [offset, source]: [number | undefined, string] = [node.getStart(), text];
    const script = language.scripts.get(fileName);
    if (script?.generated) {
      // The generated code follows a blank copy of the file.
      source = readFileSync(fileName, "utf8");
      const { code } = script.generated.languagePlugin.typescript.getServiceScript(script.generated.root);
      const [range] = language.maps.get(code, script).toSourceLocation(offset - source.length);
      offset = range?.[0];
    }
    const lines = source.slice(0, offset).split("\n");
    return offset === undefined ? undefined : { file, line: lines.length, column: lines.at(-1)!.length };
  };
  const keyOf = (node: TS.Node | undefined): string[] => {
    const place = node && placeOf(node);
    return place ? [`${place.file}:${place.line}`] : [];
  };
  const declarationsOf = (node: TS.Node): TS.Declaration[] => {
    const symbol = checker.getSymbolAtLocation(node);
    return (
      (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? []
    );
  };
  /** Of a function with a body and a name of its own, or one that a variable or property is given. */
  const nameOf = (declaration: TS.Node): TS.Node | undefined => {
    const { body, name } = declaration as TS.FunctionDeclaration;
    if (!body) return undefined;
    if (ts.isConstructorDeclaration(declaration))
      return declaration.getChildren().find(({ kind }) => kind === ts.SyntaxKind.ConstructorKeyword);
    const { parent } = declaration;
    return name ?? (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) ? parent.name : undefined);
  };

  const calls = new Map<string, TrueCall>();
  const note = (at: TS.Node, target: string | undefined, aliases: string[] = [], shift = 0): void => {
    const place = placeOf(at);
    if (place) place.column += shift;
    if (place) calls.set(JSON.stringify(place), { ...place, target, aliases });
  };
  const noteCall = (callee: TS.Expression, signature: TS.Signature | undefined): void => {
    const at = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
    const { declaration } = signature ?? {};
    if (!ts.isMemberName(at) || !declaration || !placeOf(at)) return;
    const aliases = declarationsOf(at).flatMap((each) => keyOf(ts.getNameOfDeclaration(each)));
    const [target] = keyOf(nameOf(declaration));
    const isOutside = (each: TS.Node): boolean => each.getSourceFile().fileName.includes("node_modules");
    // A type's signature, or a library's wrapper around the project's function, does not say what runs.
    if (target ?? (declarationsOf(at).length > 0 && declarationsOf(at).every(isOutside))) note(at, target, aliases);
  };
  const componentOf = (node: TS.Node): string | undefined => {
    const exported = declarationsOf(node)
      .find((each) => ts.isExportAssignment(each))
      ?.getSourceFile().fileName;
    return exported?.endsWith(".vue") && !exported.includes("node_modules")
      ? relative(root, exported).replaceAll("\\", "/")
      : undefined;
  };
  /** A tag is two statements: one names the component, and the variable of the next stands at the tag. */
  const noteTag = (made: TS.CallExpression): void => {
    const statement = ts.findAncestor(made, ts.isVariableStatement)!;
    const { statements } = statement.parent as TS.Block;
    const next = statements[statements.indexOf(statement) + 1];
    const component = componentOf(made.arguments[0]!);
    if (component && next && ts.isVariableStatement(next))
      note(next.declarationList.declarations[0]!.name, component, [], "<".length);
  };

  for (const file of files) {
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    const visit = (node: TS.Node): void => {
      if (ts.isCallExpression(node) && node.expression.getText() === "__VLS_asFunctionalComponent") noteTag(node);
      else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
        if (placeOf(ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression))
          noteCall(node.expression, checker.getResolvedSignature(node));
      } else if (ts.isIdentifier(node)) {
        const place = placeOf(node);
        const before = place ? lines[place.line - 1]!.slice(0, place.column) : "";
        const after = place ? lines[place.line - 1]!.slice(place.column + node.text.length) : "";
        if (/(?:@|v-on:)[\w:.-]+="[\w$.]*$/.test(before) && after.startsWith('"'))
          noteCall(node, checker.getTypeAtLocation(node).getCallSignatures()[0]);
      }
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(join(root, file))!);
  }
  return [...calls.values()];
}
