"""Turn what the reader makes of a manual into a ruleset, and ask about whatever the manual leaves open."""
