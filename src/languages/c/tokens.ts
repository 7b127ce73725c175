/** The preprocessor works on tokens, so what it does is undone on tokens too, before the grammar sees the text. */
export interface Token {
  kind: "word" | "directive" | "other";
  text: string;
  start: number;
  end: number;
}

const COMMENT = String.raw`\/\*[^]*?(?:\*\/|$)|\/\/(?:[^\\\n]+|\\[^])*`;
const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^]){1,10}'`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"(?<fence>[^\s()\\]{0,16})\([^]*?(?:\)\k<fence>"|$)`;
const DIRECTIVE = String.raw`#(?:[^\\\n/"']+|\\[^]|${COMMENT}|${STRING}|["'/])*`;
const WORD = String.raw`[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*`;
const REST = String.raw`${RAW_STRING}|${STRING}|(${WORD})|\d(?:'?[\w.])*|::|->|##|\.\.\.|[^\s\\]`;

/** Comments are left out. In a macro's body, `#` starts no directive. */
export function tokenize(text: string, { inMacro = false } = {}): Token[] {
  const pattern = new RegExp(`(${COMMENT})|(${inMacro ? "(?!)" : DIRECTIVE})|${REST}`, "g");
  const tokens: Token[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[1] !== undefined) continue;
    const kind = match[2] !== undefined ? "directive" : match[4] !== undefined ? "word" : "other";
    tokens.push({ kind, text: match[0], start: match.index, end: pattern.lastIndex });
  }
  return tokens;
}

/** For each opening bracket, the index of its closing one. One that is never closed has 0. */
export function matchBrackets(tokens: readonly Token[]): Int32Array {
  const closing = new Int32Array(tokens.length);
  let open: number[] = [];
  const braces: { index: number; open: number[] }[] = [];
  tokens.forEach(({ text }, index) => {
    if (text === "(" || text === "[") open.push(index);
    else if ((text === ")" || text === "]") && open.length > 0) closing[open.pop()!] = index;
    else if (text === "{") {
      braces.push({ index, open });
      open = [];
    } else if (text === "}" && braces.length > 0) {
      const brace = braces.pop()!;
      closing[brace.index] = index;
      open = brace.open;
    }
  });
  return closing;
}

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export const BUILT_IN_TYPES = words("void char short int long float double signed unsigned bool _Bool auto _Complex");
export const TYPE_KEYS = words("struct union enum class");
export const SPECIFIERS = words(
  `static extern inline const volatile register restrict typedef virtual explicit friend mutable constexpr consteval
  constinit thread_local typename`,
);
export const STATEMENT_WORDS = words(
  "if else for while do switch case default return goto break continue try catch throw new delete co_return co_await",
);
/** Written like calls, though they call nothing. */
export const OPERATOR_WORDS = words(
  `sizeof alignof _Alignof __alignof__ typeof __typeof __typeof__ decltype noexcept defined asm __asm __asm__
  __volatile__ __attribute__ __declspec _Pragma __pragma _Generic static_assert _Static_assert alignas _Alignas requires`,
);

export function isKeyword(word: string): boolean {
  return [BUILT_IN_TYPES, TYPE_KEYS, SPECIFIERS, STATEMENT_WORDS, OPERATOR_WORDS].some((each) => each.has(word));
}

/** By convention only: a file does not say which names its headers define. */
export function looksLikeMacro(word: string): boolean {
  return /^(?:_?Py_)?[A-Z_][A-Z\d_]+$|^__|^_[A-Z]\w*_$/.test(word);
}
