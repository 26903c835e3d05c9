"""The one writer: it turns a house way into a manual's sentences, from what the rules do.

`layout` sorts a way into lines, by kind of hand, and proves that they set every hand as the way does.
`sentences` puts those lines into words. An author's own `text` plays no part in either.
"""
