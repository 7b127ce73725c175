/** The keys on the `template` channel, for what words them or looks for them. See `templates/names.ts`. */

/** A project overrides a library's template by giving its own the same name. */
const OF_LIBRARIES =
  /^(?:admin|registration|account|socialaccount|allauth|rest_framework|django\w*|wagtail\w+|security|devise|kaminari|vendor|errors)[/.]/;

/** What renders these spells them without their ending. Rails shows any view but a partial by its name alone. */
const NAMED_BY_STEM =
  /(?:^|\/)(?:views\/(.*\/)_([^/.]+)[^/]*\.erb|views\/(.*\/)?([^/]+)\.blade\.php|resources\/templates\/(.*\/)?([^/]+)\.html)$/;

/** How the code would ask for the template, where it must spell that for the template to be used. */
export function spelledNameOf(path: string): string | undefined {
  const byStem = NAMED_BY_STEM.exec(path)?.slice(1).join("");
  if (byStem === undefined) return /(?:^|\/)templates\/(.+)$/.exec(path)?.[1];
  return /^(?:components|livewire|pages|mail)\/|^error$/.test(byStem) ? undefined : byStem;
}

/** `kind` is left out for a template's own name. */
export function partsOfTemplateKey(key: string): { kind?: string; name: string } {
  const [, kind, name = key] = /^(filter|tag library|tag|element|pipe|macro) (\S+)/.exec(key) ?? [];
  return { kind, name };
}

export function mayBeOfLibrary(template: string): boolean {
  return OF_LIBRARIES.test(template);
}

/** Whether source could mean the key by this text. Rails adds a folder and an underscore, and Angular a folder. */
export function spellsTemplateKey(text: string, key: string): boolean {
  const plain = (name: string): string =>
    `/${name
      .replace(/^\.?\//, "")
      .replace(/(?<=^|\/)_/, "")
      .replaceAll(".", "/")}`;
  return plain(partsOfTemplateKey(key).name).endsWith(plain(text));
}
