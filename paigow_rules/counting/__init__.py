"""Count deals exactly: odds and advice. docs/reference/counting.md works through the method."""
