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
  /** Without named parameters, it takes named arguments as one last value. Its required parameters are filled first. */
  gathersNamed?: true;
}

export const NO_PARAMETERS: Signature = { parameters: [], takesMorePositional: false, takesMoreNamed: false };

export type Arguments = readonly Pick<Argument, "name" | "spread" | "trailing">[];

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
  return seen.map((each) => signatureOf(view, each));
}

function signatureOf({ facts, rules }: SourceView, { parameters = [] }: Declaration): Signature {
  const { ignoreExtraArguments = false, gatherNamed } = rules?.calls ?? {};
  const all = parameters.map((index) => facts.declarations[index]!).filter(({ takesBlock }) => !takesBlock);
  const gathering = all.findIndex(({ rest }) => rest === "positional");
  const isAfterRest = (parameter: Declaration): boolean => gathering >= 0 && all.indexOf(parameter) > gathering;
  return {
    parameters: all
      .filter(({ rest }) => !rest)
      .map((each) => ({
        name: each.name,
        required: each.ofField ? each.ofField === "required" : !each.optional,
        byPosition: !each.namedOnly && (gatherNamed === true || !isAfterRest(each)),
        byName: each.namedOnly ?? !(each.positionOnly ?? gatherNamed),
      })),
    takesMorePositional: gathering >= 0 || ignoreExtraArguments,
    takesMoreNamed: all.some(({ rest }) => rest === "named") || (ignoreExtraArguments && gathering >= 0),
    ...(gatherNamed && { gathersNamed: true }),
  };
}

/** Of a class whose fields are all its own and all plainly declared, and become its constructor's parameters. */
function generatedSignature(view: SourceView, id: string, { decorated }: Declaration): Signature[] {
  const [constructor] = view.membersOf(id, view.language.family.traits.constructorNames[0] ?? "");
  if (!constructor || constructor.symbol || decorated !== undefined) return [];
  const fields = constructor.parameters?.map((index) => view.facts.declarations[index]!);
  return fields?.every(({ ofField, namedOnly }) => ofField && !namedOnly) ? [signatureOf(view, constructor)] : [];
}

/** Why the arguments fit none of the signatures. Undefined where they fit one, or may. */
export function misfit(signatures: readonly Signature[], args: Arguments): string | undefined {
  const reasons = signatures.map((signature) => misfitOf(...withoutSugar(signature, args)));
  return reasons.includes(undefined) ? undefined : reasons[0];
}

/** The same call, with each argument either in its position or named for a parameter. */
function withoutSugar(signature: Signature, written: Arguments): [Signature, Arguments] {
  const { parameters, gathersNamed, takesMoreNamed } = signature;
  const args = written.filter(({ trailing }) => !trailing);
  if (!gathersNamed) {
    const takesBlock = args.length < written.length;
    if (takesBlock && parameters.length === 0) return [signature, written];
    return [{ ...signature, parameters: takesBlock ? parameters.slice(0, -1) : parameters }, args];
  }
  const ordered = parameters.toSorted((a, b) => Number(b.required) - Number(a.required));
  const unnamed = args.filter(({ name }) => name === undefined);
  const isGathered = unnamed.length < args.length && !takesMoreNamed && !parameters.some(({ byName }) => byName);
  return [{ ...signature, parameters: ordered }, isGathered ? [...unnamed, {}] : args];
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
