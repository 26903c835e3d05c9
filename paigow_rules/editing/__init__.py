"""Change the text of a ruleset as a form asks, and leave the rest of it as its author wrote it."""
