"""Count the hands and deals that each line of a side bet pays."""
