"""Reads a JSON or GraphML export with networkx, and prints what networkx found in it."""

import json
import sys
from pathlib import Path

import networkx

path = Path(sys.argv[1])
if path.suffix == ".json":
    graph = networkx.node_link_graph(json.loads(path.read_text(encoding="utf-8")), edges="edges")
else:
    graph = networkx.read_graphml(path, force_multigraph=True)
found = {
    "name": graph.name,
    "directed": graph.is_directed(),
    "nodes": dict(graph.nodes(data=True)),
    "edges": list(graph.edges(data=True)),
}
print(json.dumps(found))
