import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { literalGlob } from "../../../config/globs";

const MAX_GLOBS = 64;
const [START, END] = ["\x01", "\x02"];

class NoGlob extends Error {}

/** Globs that match the paths in which the regular expression finds something. Undefined where none can say the same. */
export function globsOfRegex(source: string): string[] | undefined {
  try {
    const spellings = new RegExpParser().parsePattern(source).alternatives.flatMap(ofSequence);
    return [...new Set(spellings.map(anchored))];
  } catch (error) {
    if (error instanceof NoGlob || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function anchored(spelling: string): string {
  const start = spelling.startsWith(START)
    ? spelling.slice(1)
    : spelling.startsWith("/")
      ? `**${spelling}`
      : `**/*${spelling}`;
  const whole = start.endsWith(END) ? start.slice(0, -1) : start.endsWith("/") ? `${start}**` : `${start}*`;
  if (whole.includes(START) || whole.includes(END)) throw new NoGlob();
  return whole.replace(/(?<=[^/*])\*{2,}|\*{2,}(?=[^/*])/g, "*");
}

function ofSequence({ elements }: AST.Alternative): string[] {
  return elements.map(ofElement).reduce(
    (heads, tails) => {
      if (heads.length * tails.length > MAX_GLOBS) throw new NoGlob();
      return heads.flatMap((head) => tails.map((tail) => head + tail));
    },
    [""],
  );
}

function ofElement(element: AST.Element): string[] {
  if (element.type === "Character") return [literalGlob(String.fromCodePoint(element.value))];
  // In a path, a bare dot is nearly always meant as one.
  if (element.type === "CharacterSet" && element.kind === "any") return ["."];
  if (element.type === "Assertion" && element.kind === "start") return [START];
  if (element.type === "Assertion" && element.kind === "end") return [END];
  if (element.type === "Group" || element.type === "CapturingGroup") return element.alternatives.flatMap(ofSequence);
  if (
    element.type === "CharacterClass" &&
    !element.negate &&
    element.elements.every(({ type }) => type === "Character")
  )
    return element.elements.flatMap((each) => ofElement(each as AST.Character));
  if (element.type !== "Quantifier") throw new NoGlob();
  if (element.min === 0 && element.max === 1) return ["", ...ofElement(element.element)];
  if (element.min > 1 || element.max !== Infinity) throw new NoGlob();
  if (element.element.raw === ".") return ["*", "*/**/*"];
  if (/^\[\^\\?\/\]$/.test(element.element.raw)) return ["*"];
  throw new NoGlob();
}
