"""The use cases of a casino's own folder of rulesets: listing, drafting, reviewing and releasing."""
