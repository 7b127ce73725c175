/** Writes the program that a component stands for: its scripts, and one function that does what its markup does. */
import { hashText } from "../../model/hash";
import { attributeText, type Element } from "../markup/scanner";
import { type Soundness, type Span, Translation } from "../support/translation";

export const MARKUP_FUNCTION = "$$markup";
/** Stands for a value that the framework supplies. */
export const ANY = "$$any";

const ENTITY = /&(amp|lt|gt|quot|apos|#39);/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'" };
const NAME_OR_PATH = /^\s*[\p{L}_$][\p{L}\d_$]*(?:\??\.[\p{L}_$][\p{L}\d_$]*)*\s*$/u;

export class ComponentCode extends Translation {
  isTyped = false;
  /** In the code: the script that runs for each instance. Any other runs once, as the file is loaded. */
  instance: Span = { start: 0, end: 0 };
  /** The components and directives that the markup names, which may be registered elsewhere. */
  readonly tags = new Set<string>();
  private readonly scripts: Span[] = [];

  constructor(
    file: string,
    private readonly isSound: Soundness = () => true,
  ) {
    super(file, "typescript");
  }

  text({ start, end }: Span): string {
    return this.file.slice(start, end);
  }

  addScriptElement(element: Element, isOfInstance: boolean): void {
    const [language, source] = ["lang", "src"].map((name) => attributeText(this.file, element, name));
    this.isTyped ||= /^(?:tsx?|typescript)$/.test(language ?? "");
    if (language === "tsx" || language === "jsx") this.grammar = "tsx";
    if (source) this.write(`import ${JSON.stringify(source)};\n`, element.start);
    if (!language || /^(?:[jt]sx?|(?:type|java)script|babel)$/.test(language))
      this.addScript(element.content, isOfInstance);
    else this.noteError(element.start);
  }

  addScript(span: Span, isOfInstance: boolean): void {
    const start = this.code.length;
    this.copy(span);
    this.write("\n");
    this.scripts.push(span);
    if (isOfInstance) this.instance = { start, end: this.code.length };
  }

  /**
   * Text, styles and custom blocks change what a component does too, so each is in a hash, as a number.
   * @param markup what is the component's own, beside the scripts
   */
  addMarkup(markup: Span | undefined, write: () => void): void {
    const { file } = this;
    const [scripts, whole] = [this.scripts.toSorted((a, b) => a.start - b.start), { start: 0, end: file.length }];
    const outside = markup ? [...scripts, markup].sort((a, b) => a.start - b.start) : scripts;
    this.write(`;function ${MARKUP_FUNCTION}() {\n`, markup?.start ?? 0);
    write();
    this.write(`${markup ? this.hashOf(markup, scripts) : 0};\n}\n`, Math.max(0, (markup ?? whole).end - 1));
    this.write(`${this.hashOf(whole, outside)};\n`, 0);
  }

  /**
   * Copies the code between two texts, or a name in its place where it is empty or does not parse.
   * @param trial a whole program, with `…` for the code
   */
  framed(before: string, span: Span, after: string, trial = "(…\n)"): void {
    const text = this.text(span).replace(ENTITY, (_, name: string) => ENTITIES[name]!);
    const isEmpty = /^\s*(?:\/\*(?:[^*]|\*(?!\/))*\*\/\s*)?$/.test(text);
    this.write(before, span.start);
    if (
      !isEmpty &&
      this.parses(
        trial.replace("…", () => text),
        span.start,
      )
    )
      this.copyDecoded(span);
    else this.write(ANY);
    // A line comment would take what follows with it.
    this.write(text.includes("//") ? `\n${after}` : after);
  }

  /** Notes an error at `origin` if the code does not. */
  parses(code: string, origin: number): boolean {
    const isSound = this.isSound(code);
    if (!isSound) this.noteError(origin);
    return isSound;
  }

  statements(span: Span): void {
    this.framed("{", span, "}\n", "…");
  }

  expression(span: Span): void {
    this.framed("(", span, ");\n");
  }

  /** The parameters of a function. */
  parameters(span: Span): void {
    this.framed("(", span, ")", "(…\n) => {}");
  }

  /** What a loop or a block binds. */
  pattern(before: string, span: Span, after: string): void {
    this.framed(before, span, after, "const …\n = 0");
  }

  /** A function that an event runs. Where the code only names one, that is called. */
  handler(span: Span, mayBeStatements: boolean): void {
    if (NAME_OR_PATH.test(this.text(span))) this.framed("() => ", span, `(...${ANY})`);
    else if (
      mayBeStatements &&
      !/^\s*(?:async\s*)?(?:function\b|(?:[\w$]+|\([^)]*\))\s*(?::[^=]+)?=>)/.test(this.text(span))
    )
      this.framed("($event) => {", span, "}", "() => {…\n}");
    else this.framed("(", span, ")");
  }

  /** Starts an entry of an object of props. */
  key(name: string, origin: number): void {
    this.write(/^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name), origin);
    this.write(": ");
  }

  private copyDecoded(span: Span): void {
    let { start } = span;
    for (const { 0: entity, 1: name, index } of this.text(span).matchAll(ENTITY)) {
      this.copy({ start, end: span.start + index });
      this.write(ENTITIES[name!]!, span.start + index);
      start = span.start + index + entity.length;
    }
    this.copy({ start, end: span.end });
  }

  /** @param without in order */
  private hashOf(span: Span, without: readonly Span[]): number {
    let [hash, { start }] = [0, span];
    for (const gap of without.filter((each) => each.start >= span.start && each.end <= span.end)) {
      hash = hashText(this.file.slice(start, Math.max(start, gap.start)).trim(), hash);
      start = Math.max(start, gap.end);
    }
    return hashText(this.file.slice(start, span.end).trim(), hash) >>> 0;
  }
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** Of any text, a file's name included. */
export function pascalCase(name: string): string {
  return name.replace(/(?:[^\p{L}\d]+|^)([\p{L}\d]?)/gu, (_, letter: string) => letter.toUpperCase()) || name;
}

export function isComponentPath(name: string): boolean {
  return /^[\p{L}_$][\p{L}\d_$]*(?:\.[\p{L}_$][\p{L}\d_$]*)*$/u.test(name);
}

export function partOf({ start, end }: Span, from: number, to = end - start): Span {
  return { start: start + from, end: start + to };
}
