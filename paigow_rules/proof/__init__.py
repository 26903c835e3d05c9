"""Answer questions about every hand: what a ruleset covers, how two differ, and charts."""
