"""Refuse import circles in the package. Local and TYPE_CHECKING imports count too."""

import sys

import grimp

# As in Xt, a widget knows its shell and its application, and they know their widgets.
ALLOWED = {f"xpygames.xt.{name}" for name in ("application", "core", "resources", "shell")}

graph = grimp.build_graph("xpygames", cache_dir=None)
circles = {}
for module in sorted(graph.modules - ALLOWED):
    for imported in sorted(graph.find_modules_directly_imported_by(module)):
        if way_back := graph.find_shortest_chain(imported, module):
            circles.setdefault(frozenset(way_back), " -> ".join((module, *way_back)))
if circles:
    sys.exit("\n".join(f"Import circle: {circle}" for circle in circles.values()))
