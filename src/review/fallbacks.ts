import { symbolId } from "../model/graph";
import type { SourceView } from "./source-view";

/** Whether the module has a function for missing names that may answer this one. */
export function moduleMayMakeUp({ graph, file, lines, language }: SourceView, name: string): boolean {
  const fallback = graph.symbol(symbolId(file, language.family.traits.methods.missingMember));
  if (!fallback) return false;
  const [head = "", ...body] = lines.slice(fallback.line - 1, fallback.endLine);
  const parameter = /\(\s*(\w+)/.exec(head)?.[1];
  if (!parameter || !/^\s+raise AttributeError\b/m.test(body.join("\n"))) return true;
  // One that only compares its parameter with literals answers just those.
  const mentions = new RegExp(String.raw`\b${parameter}\b(?! == ["']\w+["']:| in [({[]["'][^:]*["'],?[)}\]]:)`);
  return body.some(
    (line) =>
      line.includes(`"${name}"`) || line.includes(`'${name}'`) || (mentions.test(line) && !/^\s+raise\b/.test(line)),
  );
}

/** Whether a base class or interface only demands the member, so that a class without its own cannot be used. */
export function onlyDemands(view: SourceView, container: string, name: string): boolean {
  const { graph, lines, rules } = view;
  const member = graph.symbol(`${container}.${name}`);
  if (!member || !view.declarationOf(member.id)?.abstract) return false;
  const head = lines.slice(member.startLine - 1, member.line).join("\n");
  return rules?.checksArguments === "compile" ? !head.includes(`${name}?`) : /@(?:\w+\.)?abstractmethod\b/.test(head);
}
