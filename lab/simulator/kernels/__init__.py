"""A round, compiled. It knows the order of play, and looks all else up in tables.

A hand is a node of `graph.Graph`, which grows on demand: the kernel gives back a link that it finds
blank, and plays that round again once the link is filled in.
"""
