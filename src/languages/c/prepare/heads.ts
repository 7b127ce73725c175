/** Takes macros out of the head of a declaration: `API const char * CALL name(int) NO_THROW`. */
import { BUILT_IN_TYPES, isKeyword, looksLikeMacro, OPERATOR_WORDS, type Token, TYPE_KEYS } from "../tokens";
import type { Draft } from "./draft";

/** A token, with what follows it in round brackets where it is a name. A bracket group is one too. */
export interface Item {
  text: string;
  isName: boolean;
  tokens: Token[];
  /** The index in `tokens` of the bracket that opens its arguments. */
  argumentsAt?: number;
}

const ANNOTATION =
  /API|EXPORT|IMPORT|EXTERN|PUBLIC|PRIVATE|INLINE|STATIC|CALL$|DECL|ATTR|CONST|UNUSED|FAR$|^__|^local$/;
const TYPE_OPERATOR = /^(?:decltype|_*typeof_*|_Atomic)$/;
const AFTER_PARAMETERS = /^(?:const|volatile|noexcept|override|final|throw|try)$/;
const STARTS_ANEW = /^(?:namespace|template|using|typedef|static_assert)$/;
const ENDS_DECLARATOR = new Set(["=", ":", "->", ",", "requires"]);

const isMacro = ({ isName, tokens }: Item): boolean => isName && looksLikeMacro(tokens[0]!.text);
const isCalled = ({ isName, argumentsAt }: Item): boolean => isName && argumentsAt !== undefined;
const isOwnName = (item: Item): boolean => item.isName && !isKeyword(item.text);

/** @param ending the `;`, `{` or `}` after the head */
export function cleanHead(head: Item[], ending: string, draft: Draft): void {
  const remove = (items: Item[]): void => items.forEach(({ tokens }) => draft.remove(tokens));
  const start = head.findIndex(({ text }) => STARTS_ANEW.test(text));
  if (start > 0 && head.slice(0, start).every(isOwnName)) remove(head.slice(0, start));
  if (ending === "}") return remove(head.every(isOwnName) ? head : []);
  if (head[start]?.text === "namespace") return remove(head.slice(start + 2).filter(isMacro));
  if (head[start]?.text === "using" || head[start]?.text === "static_assert") return;

  const all = head.slice(head.findLastIndex(({ text }) => text === "template") + 1 || Math.max(start, 0));
  const end = all.findIndex(({ text }) => ENDS_DECLARATOR.has(text));
  const items = end < 0 ? all : all.slice(0, end);
  const key = items.findIndex(({ text }) => TYPE_KEYS.has(text));
  const isFunction = items.slice(key + 1).some((item) => isCalled(item) && isOwnName(item) && !isMacro(item));
  if (key >= 0 && ending === "{" && all[end]?.text !== "=" && !isFunction && !items.at(-1)!.text.startsWith("(")) {
    const names = items.slice(key + 1).filter((item) => item.isName && !/^(?:final|class|struct)$/.test(item.text));
    const name = names.findLast((item) => !isCalled(item));
    if (names.at(-1) === name || !items.some(({ text }) => text === "*"))
      return remove([...items.slice(0, key).filter(isOwnName), ...names.filter((item) => item !== name)]);
  }

  const position = declaredName(items, ending);
  const name = items[position];
  if (!name) return;
  const after = items.slice(position + 1);
  const wrapper = after[0];
  if (!isCalled(name) && wrapper && wrapsParameters(wrapper)) {
    draft.remove([wrapper.tokens[0]!, wrapper.tokens[1]!, wrapper.tokens.at(-1)!]);
    after.shift();
  }
  remove(after.filter(({ isName, text }) => isName && !AFTER_PARAMETERS.test(text)));
  cleanType(items.slice(0, position), draft);
  cleanParameters(name.tokens.slice(name.argumentsAt ?? Infinity), draft);
}

/** `name OF((int a))`, from the time before prototypes. */
function wrapsParameters(item: Item): boolean {
  return isMacro(item) && !OPERATOR_WORDS.has(item.text) && item.tokens[2]?.text === "(";
}

function declaredName(items: Item[], ending: string): number {
  const pointer = items.findIndex(({ text }) => text === "(");
  if (pointer >= 0) return pointer;
  const own = items.findLastIndex((item) => isCalled(item) && isOwnName(item) && !isMacro(item));
  const plain = items.findLastIndex((item, index) => index > 0 && isOwnName(item) && !isMacro(item));
  if (own >= 0) return own;
  const called = items.findLastIndex((item) => isCalled(item) && isOwnName(item) && !wrapsParameters(item));
  const hasType = items
    .slice(0, Math.max(plain, 0))
    .some((item) => !isMacro(item) && !/^(?:static|const|extern|typedef|struct)$/.test(item.text));
  // In `Type name GUARDED_BY(lock);` the macro follows a whole declaration.
  if (called >= 0 && (ending === "{" || (called > plain && !hasType))) return called;
  return hasType ? plain : items.findLastIndex((item) => isOwnName(item) && !isCalled(item));
}

/** Of the names before a declarator, one at most is its type. */
function cleanType(items: Item[], draft: Draft): void {
  const key = items.findIndex(({ text }) => TYPE_KEYS.has(text));
  const star = items.findIndex(({ text }) => text === "*" || text === "&");
  const names = items.filter((item) => isOwnName(item) || (item.isName && OPERATOR_WORDS.has(item.text)));
  const candidates = names.filter((item) => star < 0 || items.indexOf(item) < star);
  const plain = candidates.filter((item) => !isCalled(item));
  const type = items.some(({ text }) => BUILT_IN_TYPES.has(text))
    ? undefined
    : key >= 0
      ? items[key + 1]
      : (candidates.find(({ text }) => TYPE_OPERATOR.test(text)) ??
        plain.findLast((item) => !isMacro(item) && !ANNOTATION.test(item.text)) ??
        plain.findLast((item) => !ANNOTATION.test(item.text)) ??
        candidates.findLast((item) => !OPERATOR_WORDS.has(item.text)));
  for (const { tokens } of names.filter((item) => item !== type)) draft.remove(tokens);
  if (!type || !isCalled(type) || TYPE_OPERATOR.test(type.text)) return;
  // `PUBLIC(char *) name(void)` has the type inside the macro.
  const inner = type.tokens.slice(2, -1);
  const isType = inner.length > 0 && inner.every(({ kind, text }) => kind === "word" || text === "*");
  draft.remove(isType ? [type.tokens[0]!, type.tokens[1]!, type.tokens.at(-1)!] : type.tokens.slice(1));
}

/** `(IN char FAR *text, int size UNUSED)` */
function cleanParameters(tokens: Token[], draft: Draft): void {
  const isTypeWord = (token: Token | undefined): boolean =>
    token?.kind === "word" && !/^(?:const|volatile|register|struct|union|enum|class|typename)$/.test(token.text);
  tokens.forEach((token, index) => {
    if (token.kind !== "word" || !looksLikeMacro(token.text) || OPERATOR_WORDS.has(token.text)) return;
    const [before, next] = [tokens[index - 1], tokens[index + 1]];
    const follows = isTypeWord(before) && !draft.removed.has(before!);
    const isInside = next?.kind === "word" || next?.text === "*";
    const isExtra = isInside ? follows || before?.text === "*" : follows && /^[\w*&]/.test(tokens[index - 2]!.text);
    const leads = next?.kind === "word" && (isKeyword(next.text) || /^[\w*&]/.test(tokens[index + 2]?.text ?? ""));
    if (
      (isExtra && next?.text !== "(" && ANNOTATION.test(token.text)) ||
      (leads && next.text !== "const") ||
      (isExtra && isInside)
    )
      draft.remove([token]);
  });
}
