/** Text that people write for a project and that no extractor reads. It can still name the project's symbols. */
import { extensionOf } from "./registry";

export interface TextType {
  /** `config` holds no code, so it does not count as source. */
  kind: "source" | "template" | "config";
  /** Its ending without the dot, or its name where that is what tells. */
  language: string;
}

const ENDINGS: Record<TextType["kind"], string> = {
  source: `mdx marko riot gjs gts coffee elm res ml mli rmd qmd pyx pxd pxi pyi pyw ru gemspec
    jbuilder ex exs erl hrl clj cljs cljc groovy gradle fs fsx vb m mm cu cuh zig nim cr jl r pl pm tcl sol gd f90 pas
    sh bash zsh fish ps1 psm1 bat cmd sql`,
  template: `html htm xhtml jinja jinja2 j2 djhtml njk mako pt tpl tmpl gotmpl gohtml templ erb haml slim hbs handlebars
    mustache ejs pug jade twig liquid phtml jsp jspx ftl ftlh vm cshtml razor aspx xaml eex heex leex tera`,
  config: `json jsonc json5 yaml yml toml ini cfg conf properties xml zcml plist storyboard xib graphql gql proto prisma
    thrift tf hcl service feature robot`,
};
const BY_ENDING = new Map<string, TextType>(
  (Object.keys(ENDINGS) as TextType["kind"][]).flatMap((kind) =>
    ENDINGS[kind].split(/\s+/).map((language) => [`.${language}`, { kind, language }] as const),
  ),
);

const CONFIG_NAME = /(?:^|\/)(Dockerfile|Containerfile|Makefile|Procfile|[Jj]ustfile|Rakefile|Jenkinsfile|crontab)$/;
const SCRIPT = /(?:^|\/)(?:bin|scripts?)\/[^/.]+$/;
/** Mail and feeds are rendered from these. */
const TEXT_TEMPLATE = /(?:^|\/)(?:templates?|jinja2)\/.*\.(?:txt|xml|md|eml|svg)$/;
/** Written by tools or by translators, and full of words that only happen to be names. */
const NOT_CONFIG =
  /(?:[-.]lock\.(?:json|ya?ml)|shrinkwrap\.json)$|^\.(?:callweave|livegraph)|(?:^|\/)(?:locales?|i18n|l10n|lang|translations)\//;

/** For a path in no language that is read. Undefined for prose, styles, data and all else that names no symbol. */
export function unreadTypeOf(path: string): TextType | undefined {
  const ending = extensionOf(path);
  if (TEXT_TEMPLATE.test(path)) return { kind: "template", language: ending.slice(1) };
  const type = BY_ENDING.get(ending);
  if (type) return type.kind === "config" && NOT_CONFIG.test(path) ? undefined : type;
  const name = CONFIG_NAME.exec(path)?.[1];
  if (name) return { kind: "config", language: name };
  return SCRIPT.test(path) ? { kind: "source", language: "script" } : undefined;
}
