"""Design a side bet's pay table to order: round pays, near a wanted edge."""
