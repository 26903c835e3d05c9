"""Exact odds, advice and prices. docs/reference/counting.md works through the method.

Throughout, a *class* is a set of hands that every house way sets alike (see `engine.classes`). A `deck`
marks the classes that can be dealt, so that tests can check a count on a deck with fewer ranks.
"""
