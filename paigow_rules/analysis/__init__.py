"""Answer questions about every hand: proofs, differences, odds, advice and audits."""
