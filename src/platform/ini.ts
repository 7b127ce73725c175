/** An INI file in the dialect of `setup.cfg`, where a value goes on over indented lines. Comment lines are dropped. */
export function iniSections(text: string): Map<string, Record<string, string>> {
  const sections = text.split(/^(?=\[)/m).flatMap((part) => {
    const name = /^\[(.+)\]/.exec(part)?.[1];
    const entries = part.replace(/^[ \t]*[#;].*$/gm, "").matchAll(/^(\w+)[ \t]*[=:](.*(?:\n+[ \t].*)*)/gm);
    return name === undefined
      ? []
      : [[name, Object.fromEntries([...entries].map(([, key, value]) => [key!, value!]))] as const];
  });
  return new Map(sections);
}
