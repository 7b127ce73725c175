import { SHOP } from "../support/shop";

/** A test's title becomes a symbol's name, so this much can stand in a name on every system. */
export const ODD_TITLE =
  'a "b" <i>&amp;</i> ]]> --> [c] {d} (e) | #f; %%g \\N é 日本 </script><img src=x onerror=alert(1)> \\';
export const ODD_FILE = "it's [a] {b} &lt; #1.test.ts";
export const ODD_ID = `${ODD_FILE}::${ODD_TITLE}`;

export const ODD_SHOP = {
  ...SHOP,
  ".callweave.toml": `project.name = ${JSON.stringify(ODD_TITLE)}`,
  [ODD_FILE]: `function helper(bell = "\u0007\uffff") {}\ntest(${JSON.stringify(ODD_TITLE)}, () => helper());\n`,
};
