"""Turn a YAML file into a `Rulebook`, or into located problems."""
