"""Turn a YAML file into a `LoadedRuleset`, or into located problems."""
