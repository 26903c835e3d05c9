"""The use cases that the commands, the pages and programs share, over text and streams as well as paths.

`public` and `analyses` are the part that is exported.
Nothing is imported here, so that each command loads only the use case that it needs.
"""
