"""Time one sweep of graph-tool. It comes from conda-forge, so it runs in its own Python."""

import json
import sys
import time

import graph_tool.all as gt
import numpy as np

stored = np.load(sys.argv[1])
graph = gt.Graph(int(stored["n"]), directed=False)
graph.add_edge_list(stored["edges"])
gt.seed_rng(1)

state = gt.EMBlockState(graph, B=4)
start = time.perf_counter()
state.e_iter(max_iter=1)
print(json.dumps({"seconds": time.perf_counter() - start}))
