import { getOrCreate, groupBy } from "../../model/collections";
import type { GuardRecord, MountRecord, RouteRecord, WiringPlace } from "../../model/wiring";

/** Routers that are mounted in one another many times over would multiply without end. */
const MAX_PLACEMENTS = 32;
const MAX_MOUNT_DEPTH = 16;

/** One way in which a route is served. */
export interface Placement {
  path: string;
  namespace: string;
  through: string[];
}

/** Composes the prefixes, namespaces and middleware above each route. */
export class Mounts {
  private readonly byChild: Map<string, MountRecord[]>;
  private readonly guards: Map<string, GuardRecord[]>;
  private readonly chains = new Map<string, MountRecord[][]>();

  constructor(mounts: MountRecord[], guards: GuardRecord[]) {
    this.byChild = groupBy(mounts, ({ child }) => child);
    this.guards = groupBy(guards, ({ scope }) => scope);
  }

  placementsOf(route: RouteRecord): Placement[] {
    const { scope } = route;
    const chains = scope === undefined ? [[]] : getOrCreate(this.chains, scope, () => this.chainsAbove(scope));
    return chains
      .filter((chain) => chain.length > 0 || !route.ifMounted)
      .map((chain) => {
        let path = route.path;
        let namespace = "";
        const through = [...this.guarding(scope, path, route.at), ...route.through];
        for (const mount of chain) {
          path = mount.prefix + path;
          namespace = (mount.namespace ?? "") + namespace;
          through.unshift(...this.guarding(mount.parent, path, mount.at), ...mount.through);
        }
        return { path, namespace, through: [...new Set(through)] };
      });
  }

  private guarding(scope: string | undefined, path: string, added: WiringPlace): string[] {
    return (this.guards.get(scope ?? "") ?? [])
      .filter(({ ordered, at }) => !ordered || at.from !== added.from || at.line <= added.line)
      .filter(({ prefix }) => !prefix || `${path}/`.startsWith(`${prefix}/`))
      .flatMap(({ through }) => through);
  }

  /** Each line of mounts from the scope up to a root, innermost first. */
  private chainsAbove(scope: string): MountRecord[][] {
    const finished: MountRecord[][] = [];
    let open: MountRecord[][] = [[]];
    for (let depth = 0; open.length > 0 && depth < MAX_MOUNT_DEPTH; depth++) {
      open = open.slice(0, MAX_PLACEMENTS).flatMap((chain) => {
        const top = chain.length === 0 ? scope : chain.at(-1)!.parent;
        const above = this.mountsOf(top).filter(
          ({ parent }) => parent !== top && !chain.some(({ child }) => child === parent),
        );
        if (above.length === 0) finished.push(chain);
        return above.map((mount) => [...chain, mount]);
      });
    }
    return [...finished, ...open].slice(0, MAX_PLACEMENTS);
  }

  private mountsOf(child: string | undefined): MountRecord[] {
    const all = (child !== undefined && this.byChild.get(child)) || [];
    return all.some(({ fallback }) => !fallback) ? all.filter(({ fallback }) => !fallback) : all;
  }
}
