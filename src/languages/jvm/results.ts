import type { TypeExpr } from "../../model/facts";
import { primitiveType } from "../support/walk/uses";

/** The JDK names its methods so regularly that the name gives the result. */
const RESULTS: [RegExp, string][] = [
  [
    /^(?:is[A-Z]|has(?:Next|More)|contains|equals|(?:starts|ends)With|matches|exists|booleanValue|parseBoolean)/,
    "boolean",
  ],
  [/^(?:to\w*String|to(?:Lower|Upper)Case|substring|trim|strip|format|join|group|readLine|toExternalForm)$/, "String"],
  [/^(?:replace(?:All|First)?|get(?:\w*Name|Message|Path|Property|Host\w*|TextContent))$/, "String"],
  [/^(?:length|size|ordinal|hashCode|compare(?:To)?|(?:i|lastI)ndexOf|codePointAt|intValue|parseInt|nextInt)$/, "int"],
  [/^(?:longValue|parseLong|nextLong|currentTimeMillis|nanoTime|getTime(?:InMillis)?|toMillis)$/, "long"],
  [/^(?:doubleValue|parseDouble|nextDouble)$/, "double"],
  [/^(?:floatValue|parseFloat)$/, "float"],
  [/^(?:shortValue|parseShort)$/, "short"],
  [/^(?:byteValue|parseByte)$/, "byte"],
  [/^(?:charAt|charValue)$/, "char"],
];
const FACTORY = /^(?:valueOf|of|forName|getInstance|compile|create|parse|now|getDefault)$/;

/** What a library's method of this name nearly always returns. */
export function usualResult(method: string, receiver = ""): TypeExpr | undefined {
  const isFactory = FACTORY.test(method) && /^[A-Z]\w*$/.test(receiver);
  const name = isFactory
    ? receiver
    : (/^to(Path|File|URI|URL|Instant)$/.exec(method)?.[1] ?? RESULTS.find(([pattern]) => pattern.test(method))?.[1]);
  return name === undefined ? undefined : primitiveType(name);
}
