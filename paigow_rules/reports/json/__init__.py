"""The JSON form of each result. docs/reference/json.md lists the keys.

A result's fields are its keys, unless its function here says otherwise. A key is a promise to programs, so
a new field that is only for the package's own use must be left out by name, or be keyword-only.
"""
