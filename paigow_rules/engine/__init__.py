"""Apply the parts of a ruleset to cards. Nothing here reads a file or prints."""
