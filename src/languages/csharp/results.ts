import type { TypeExpr } from "../../model/facts";
import { libraryType } from "../support/values";
import { primitiveType } from "../support/walk/uses";

/** Containers, serializers and mappers give a value of the type that they are asked for. */
const GIVES_ITS_TYPE =
  /^(?:Get(?:Required)?(?:Keyed)?Service|Resolve|CreateInstance|Deserialize(?:Object)?|Get(?:Value|Component|CustomAttribute)?|Map|Adapt)$/;
const GIVES_IT_LATER = /^(?:(?:Get|Read)FromJson|Deserialize)Async$/;
const GIVES_MANY = /^(?:GetServices|Set|Empty)$/;
const GIVES_TEXT = /^(?:ToString|Format|Substring|Trim(?:Start|End)?|To(?:Lower|Upper)(?:Invariant)?)$/;

/** What a method of this name returns where it is not the project's. */
export function usualResult(name: string, typeArgs: TypeExpr[] | undefined): TypeExpr | undefined {
  if (typeArgs?.length !== 1) return GIVES_TEXT.test(name) ? primitiveType("string") : undefined;
  if (GIVES_IT_LATER.test(name)) return libraryType("Task", ...typeArgs);
  if (GIVES_MANY.test(name)) return libraryType("IEnumerable", ...typeArgs);
  return GIVES_ITS_TYPE.test(name) ? typeArgs[0] : undefined;
}
