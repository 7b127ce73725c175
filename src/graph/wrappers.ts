/**
 * A decorator's wrapper calls every function that it decorates, so the graph joins them all through it. A use of one of
 * those functions has an edge to the function itself, and a walk that went through the wrapper too would reach the rest.
 */
import { getOrCreate, groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { EntryPoint } from "../model/wiring";
import type { GraphReader } from "../store/graph-reader";
import type { CallEdge } from "./call-edges";

export class Wrappers {
  private readonly decorated = new Map<string, Set<string>>();
  private routes: Map<string, EntryPoint[]> | undefined;

  constructor(private readonly graph: GraphReader) {}

  /** The call is a wrapper's, to a function that it decorates or to the next wrapper of one. */
  passesOn({ from, to, evidence, channel }: CallEdge): boolean {
    if (evidence === "exact" || channel !== undefined) return false;
    const own = this.wrappedBy(from);
    if (own.size === 0) return false;
    if (own.has(to)) return true;
    const isOfSameDecorator = this.around(to).at(-1)?.id === this.around(from).at(-1)!.id;
    return !isOfSameDecorator && [...this.wrappedBy(to)].some((id) => own.has(id));
  }

  /** The call is a wrapper's to the handler of one of its routes, as in `withUser(show)`. The route has its own edge to that. */
  servesRoute({ from, to, evidence, channel }: CallEdge): boolean {
    if (evidence === "exact" || channel !== undefined) return false;
    const routes = (this.routes ??= groupBy(this.graph.entryPoints(), ({ handler }) => handler)).get(to);
    if (!routes) return false;
    const wrappers = [from, ...this.around(from).map(({ id }) => id)];
    return routes.some(({ through }) => through?.some((id) => wrappers.includes(id)));
  }

  /** The call into a wrapper does not say which function it is for, as where the decorator keeps them in a table. */
  isForAny({ from, to, sites }: CallEdge): boolean {
    const decorators = new Set(this.around(to).map(({ id }) => id));
    if (decorators.has(from)) return false;
    const edges = this.graph.edgesFrom(from).filter(({ evidence }) => evidence !== "guess");
    const wrapped = this.wrappedBy(to);
    const wrapsItsOwn = !wrapped.has(from) && edges.some((edge) => decorators.has(edge.to));
    const namesOne = (line: number | undefined): boolean =>
      edges.some((edge) => edge.line === line && (wrapped.has(edge.to) || decorators.has(edge.to)));
    return !wrapsItsOwn && !sites.every(({ line }) => namesOne(line));
  }

  /** The edge only says that a decorator holds its wrapper. */
  isHeld({ from, to }: { from: string; to: string }): boolean {
    return this.wrappedBy(to).size > 0 && this.around(to).some(({ id }) => id === from);
  }

  /** The functions that a function is defined in, from the innermost. */
  private around(id: string): GraphSymbol[] {
    const parent = this.graph.symbol(this.graph.symbol(id)?.parent ?? "");
    return parent?.kind === "function" || parent?.kind === "method" ? [parent, ...this.around(parent.id)] : [];
  }

  private wrappedBy(wrapper: string): Set<string> {
    const { graph } = this;
    return getOrCreate(this.decorated, wrapper, () => {
      const uses = this.around(wrapper).flatMap(({ id }) => graph.edgesTo(id));
      const aboveTheirNames = uses.filter(({ from, line }) => {
        const user = graph.symbol(from)!;
        return line >= user.startLine && line < user.line;
      });
      return new Set(aboveTheirNames.map(({ from }) => from));
    });
  }
}
