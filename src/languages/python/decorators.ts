import { ref } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { calleeName, calleeOf } from "./calls";
import type { Decorator, Walk } from "./walk";
import { dottedName, knownNameOf, lastName } from "./known-names";

export const DATACLASS_DECORATOR =
  /^(?:dataclass|pydantic\.dataclasses\.dataclass|attrs?\.(?:s|attrs|define|frozen|mutable|dataclass))$/;
/** Standard decorators after which the name still stands for the definition. */
const TRANSPARENT = new Set(
  `property cached_property classmethod staticmethod abstractmethod abstractproperty abstractclassmethod
  abstractstaticmethod overload wraps contextmanager asynccontextmanager lru_cache cache total_ordering final override
  runtime_checkable no_type_check unique singledispatch singledispatchmethod`.split(/\s+/),
);
const ACCESSOR_PARTS = new Set(["getter", "setter", "deleter"]);

/** Evaluates the decorators of a definition, from the top down. */
export function decoratorsOf(walk: Walk, definition: SyntaxNode): Decorator[] {
  return outerNode(definition).children.flatMap((node) => {
    const expression = node.type === "decorator" ? node.firstChild : undefined;
    if (!expression) return [];
    const target = (expression.type === "call" && expression.field("function")) || expression;
    return {
      target,
      known: knownNameOf(walk, target) ?? "",
      name: calleeName(target) ?? "",
      arguments: expression.field("arguments")?.children ?? [],
      value: walk.uncounted(() => calleeOf(walk, expression)),
    };
  });
}

/** The definition with its decorators. */
export function outerNode(definition: SyntaxNode): SyntaxNode {
  return definition.fieldName === "definition" ? definition.parent! : definition;
}

export function isProperty({ name }: Decorator): boolean {
  return /property$/i.test(name);
}

/** The `setter` of `@name.setter`. */
export function accessorPart(decorators: Decorator[]): string | undefined {
  return decorators.find(isAccessorPart)?.name;
}

function isAccessorPart({ name, target }: Decorator): boolean {
  return ACCESSOR_PARTS.has(name) && target.type === "attribute";
}

/** Makes the calls that apply the decorators, from the bottom up. */
export function applyDecorators(walk: Walk, declaration: number, decorators: Decorator[]): void {
  let decorated = ref(declaration);
  walk.builder.annotate(
    declaration,
    decorators.map(({ value }) => value),
  );
  if (decorators.some(({ known }) => known.startsWith("singledispatch"))) walk.dispatchers.add(declaration);
  const isMethod = walk.owner.kind === "class" && walk.builder.at(declaration).kind === "function";
  for (const decorator of decorators.toReversed()) {
    const { known, name, target, value } = decorator;
    if (TRANSPARENT.has(known) || DATACLASS_DECORATOR.test(known) || /^pytest(?:_asyncio)?\./.test(known)) continue;
    if (isAccessorPart(decorator) || joinsDispatcher(walk, declaration, decorator)) continue;
    const result = walk.builder.call("call", value, lastName(target), {
      name: name || undefined,
      args: [{ value: decorated }],
    });
    if (isMethod && isProperty(decorator)) continue;
    walk.builder.at(declaration).decorated = result.site;
    decorated = result;
  }
}

/** After `@f.register`, a call of the `singledispatch` function `f` may run this one instead. */
function joinsDispatcher(walk: Walk, declaration: number, { name, target }: Decorator): boolean {
  const dispatcherName = name === "register" ? dottedName(target.field("object")) : undefined;
  const dispatcher = dispatcherName ? walk.definitionOf(dispatcherName) : undefined;
  if (dispatcher?.op !== "ref" || !walk.dispatchers.has(dispatcher.to)) return false;
  const { parent } = walk.builder.at(dispatcher.to);
  const alternative = walk.builder.declare(
    { kind: "variable", name: dispatcherName!, values: [ref(declaration)] },
    parent,
  );
  walk.names.bind(dispatcherName!, ref(alternative), walk.scopeOf(dispatcherName!));
  return true;
}
