/** For each node, numbered from 0, the nodes that it points to, each once. */
export type Successors = readonly (readonly number[])[];

/**
 * The strongly connected components, each after all that it points to. This is Tarjan's algorithm with a stack of its
 * own, because a chain of calls can be longer than the call stack is deep.
 */
export function stronglyConnected(successors: Successors): number[][] {
  const UNSEEN = -1;
  const DONE = 2 ** 31 - 1;
  const order = new Int32Array(successors.length).fill(UNSEEN);
  const lowest = new Int32Array(successors.length);
  const nextEdge = new Int32Array(successors.length);
  const components: number[][] = [];
  const unassigned: number[] = [];
  let seen = 0;

  for (let start = 0; start < successors.length; start++) {
    const path = order[start] === UNSEEN ? [start] : [];
    while (path.length > 0) {
      const node = path.at(-1)!;
      if (order[node] === UNSEEN) {
        order[node] = lowest[node] = seen++;
        unassigned.push(node);
      }
      const next = successors[node]![nextEdge[node]!++];
      if (next !== undefined) {
        if (order[next] === UNSEEN) path.push(next);
        else lowest[node] = Math.min(lowest[node]!, order[next]!);
        continue;
      }
      path.pop();
      if (lowest[node] === order[node]) {
        const component = unassigned.splice(unassigned.lastIndexOf(node));
        for (const member of component) order[member] = DONE;
        components.push(component);
      } else {
        lowest[path.at(-1)!] = Math.min(lowest[path.at(-1)!]!, lowest[node]!);
      }
    }
  }
  return components;
}
