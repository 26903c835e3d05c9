"""Put a price on a change of rules, and on the differences among several rulesets."""
