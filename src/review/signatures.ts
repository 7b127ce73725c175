import type { Argument, Declaration } from "../model/facts";
import { counted } from "../model/wording";
import type { SourceView } from "./source-view";

export interface Parameter {
  name: string;
  required: boolean;
  byPosition: boolean;
  byName: boolean;
}

/** What a function accepts, without its receiver. */
export interface Signature {
  parameters: Parameter[];
  takesMorePositional: boolean;
  takesMoreNamed: boolean;
}

export type Arguments = readonly Pick<Argument, "name" | "spread">[];

/** The signatures of which a call must fit one. For a class, that of its generated constructor. Empty where unknown. */
export function signaturesOf(view: SourceView, id: string): Signature[] {
  const { declarations } = view.facts;
  const declaration = view.declarationOf(id);
  if (declaration?.kind === "class") return generatedSignature(view, id, declaration);
  // Callers of a function with a declared type see that type, and an accessor is never called by name.
  if (declaration?.kind !== "function" || declaration.accessor || declaration.expected) return [];
  const isRun = view.rules?.checksArguments === "run";
  const overloads = declaration.overloads?.map((index) => declarations[index]!);
  const seen = overloads && (!isRun || declaration.abstract) ? overloads : [declaration];
  return seen.map((each) => signatureOf(view, each, declaration.symbol?.signature ?? ""));
}

function signatureOf({ facts }: SourceView, { parameters = [] }: Declaration, text: string): Signature {
  const all = parameters.map((index) => facts.declarations[index]!);
  // Facts say neither which parameters stand before Python's `/`, nor which TypeScript lets out as `void`.
  const words = (part: string): string[] => part.split(/[^\p{ID_Continue}$]+/u);
  const positionalOnly = words(/^(.*),\s*\/\s*[,)]/.exec(text)?.[1] ?? "");
  const voids = [...text.matchAll(/([\w$]+): (?:[\w$]+ \| )*void\b/g)].map((match) => match[1]);
  return {
    parameters: all
      .filter(({ rest }) => !rest)
      .map(({ name, optional, namedOnly }) => ({
        name,
        required: !optional && !voids.includes(name),
        byPosition: !namedOnly,
        byName: namedOnly ?? !positionalOnly.includes(name),
      })),
    takesMorePositional: all.some(({ rest }) => rest === "positional"),
    takesMoreNamed: all.some(({ rest }) => rest === "named"),
  };
}

/** Of a dataclass or named tuple whose fields are all its own and all plainly declared. */
function generatedSignature(view: SourceView, id: string, { decorated }: Declaration): Signature[] {
  const [constructor] = view.membersOf(id, view.language.family.traits.constructorNames[0] ?? "");
  if (!constructor || constructor.symbol || decorated !== undefined || view.rules?.checksArguments !== "run") return [];
  const { parameters, ...rest } = signatureOf(view, constructor, "");
  const fields = parameters.map(({ name }) => view.graph.symbol(`${id}.${name}`)?.signature);
  const isPlain = (field: string | undefined): boolean =>
    field !== undefined && !/^_|\b(?:init|alias|kw_only) ?=/.test(field);
  if (!fields.every(isPlain) || !parameters.every(({ byPosition }) => byPosition)) return [];
  return [{ ...rest, parameters: parameters.map((each, at) => ({ ...each, required: !fields[at]!.includes("=") })) }];
}

/** Why the arguments fit none of the signatures. Undefined where they fit one, or may. */
export function misfit(signatures: readonly Signature[], args: Arguments): string | undefined {
  const reasons = signatures.map((signature) => misfitOf(signature, args));
  return reasons.includes(undefined) ? undefined : reasons[0];
}

function misfitOf({ parameters, takesMorePositional, takesMoreNamed }: Signature, args: Arguments): string | undefined {
  const positional = parameters.filter(({ byPosition }) => byPosition);
  const given = args.filter(({ name, spread }) => name === undefined && !spread).length;
  if (given > positional.length && !takesMorePositional)
    return `it takes ${counted(positional.length, "positional argument")}, and is given ${given}`;
  const filled = new Set(positional.slice(0, given));
  for (const { name } of args.filter((each) => each.name !== undefined)) {
    const parameter = parameters.find((each) => each.byName && each.name === name);
    if (!parameter && !takesMoreNamed) return `it takes no argument named \`${name}\``;
    if (parameter && filled.has(parameter)) return `\`${name}\` is given twice`;
    if (parameter) filled.add(parameter);
  }
  const missing = parameters.find((each) => each.required && !filled.has(each));
  if (!missing || args.some(({ spread }) => spread)) return undefined;
  return `nothing is given for ${missing.name ? `\`${missing.name}\`` : `parameter ${parameters.indexOf(missing) + 1}`}`;
}

/** The call that passes only what it must, or all that it may. */
export function callOf({ parameters }: Signature, passing: "required" | "all"): Arguments {
  return parameters
    .filter(({ required }) => required || passing === "all")
    .map(({ name, byPosition }) => (byPosition ? {} : { name }));
}
