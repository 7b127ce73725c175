/** Each belongs to the family of the code that renders it. HTML is told apart by where it lies. */
import { java } from "../java";
import type { Language } from "../language";
import { python } from "../python";
import { ruby } from "../ruby";
import { typescript } from "../typescript";
import { extractAngular } from "./angular";
import { extractErb } from "./erb";
import { extractJinja } from "./jinja";
import { extractThymeleaf } from "./thymeleaf";

export const thymeleaf = templateOf(java, "thymeleaf", "Thymeleaf", extractThymeleaf, [], {
  paths: /(?:^|\/)resources\/templates\/.*\.html$/,
  globs: ["**/resources/templates/**/*.html"],
});

export const angular = templateOf(typescript, "angular", "Angular's templates", extractAngular, [], {
  paths: /\.component\.html$|(?:^|\/)src\/app\/(?!(?:.*\/)?templates\/).*\.html$/,
  globs: ["**/*.component.html", "**/src/app/**/*.html"],
});

export const jinja = templateOf(
  python,
  "jinja",
  "Django's and Jinja's templates",
  extractJinja,
  [".jinja", ".jinja2", ".j2", ".djhtml"],
  {
    paths: /(?:^|\/)(?:templates?|jinja2)\/.*\.(?:html?|txt|xml|svg|eml)$/,
    globs: ["**/{template,templates,jinja2}/**/*.{html,htm,txt,xml,svg,eml}"],
  },
);

export const erb = templateOf(ruby, "erb", "ERB", extractErb, [".erb"]);

function templateOf(
  host: Language,
  id: string,
  title: string,
  extract: Language["extract"],
  endings: string[],
  claims?: Language["claims"],
): Language {
  const extensions = Object.fromEntries(endings.map((ending) => [ending, ""]));
  return { id, title, extensions, claims, role: "template", extract, isTestFile: () => false, family: host.family };
}
