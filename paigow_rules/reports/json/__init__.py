"""The JSON form of each result, key by key.

A key is a promise to programs, so none follows from the name of a field. docs/reference/json.md lists them.
"""
