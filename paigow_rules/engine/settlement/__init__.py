"""Settle rounds: who wins each hand, what is charged, and the ledger of who pays whom."""
