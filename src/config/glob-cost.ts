/** A glob is matched as a regular expression, which tries every way in which a path could fit. A few letters can make that hours. */

/** Roughly, the places at which a `*` may end within a name, and a `**` within a path. */
const WAYS_OF_STAR = 20;
const WAYS_OF_GLOBSTAR = 4;
const MAX_WAYS = 1_000_000;
const TOKEN = /\\.|\[\^?\]?[^\]/]*\]|(?<![^/])\*\*(?![^/])|\*+\(|\*+|[+!?@]?\(|\)\+?|[^]/g;

interface Group {
  /** Of the choices that have ended, and of the one that is being read. */
  earlier: number;
  ways: number;
  repeats: boolean;
  holdsRepeat: boolean;
}

export function isQuickToMatch(glob: string): boolean {
  // picomatch never ends on these.
  if (/\\{4}/.test(glob)) return false;
  const open: Group[] = [];
  let group = newGroup(false);
  // The last one of a name can end in one place only.
  let hasStar = false;
  const repeat = (): void => {
    if (hasStar) group.ways *= WAYS_OF_STAR;
    hasStar = group.holdsRepeat = true;
  };
  const close = (repeats: boolean): void => {
    const inner = group;
    group = open.pop()!;
    group.ways *= repeats && inner.holdsRepeat ? Infinity : inner.earlier + inner.ways;
    group.holdsRepeat ||= inner.holdsRepeat;
    if (repeats) repeat();
  };
  for (const token of glob.match(TOKEN) ?? []) {
    if (token === "{" || (token.endsWith("(") && !token.startsWith("\\"))) {
      if (token.startsWith("**") || token === "!(") repeat();
      open.push(group);
      group = newGroup(/^[*+]/.test(token));
    } else if (/^[)}]/.test(token) && open.length > 0) close(group.repeats || token.endsWith("+"));
    else if (token === "," || token === "|") [group.earlier, group.ways] = [group.earlier + group.ways, 1];
    else if (token === "/") hasStar = false;
    else if (token === "**") [group.ways, group.holdsRepeat] = [group.ways * WAYS_OF_GLOBSTAR, true];
    else if (/^[*+]/.test(token)) repeat();
    else if (token === "?" && open.length > 0) group.ways *= 2;
  }
  while (open.length > 0) close(group.repeats);
  return group.earlier + group.ways <= MAX_WAYS;
}

function newGroup(repeats: boolean): Group {
  return { earlier: 0, ways: 1, repeats, holdsRepeat: false };
}
