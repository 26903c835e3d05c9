"""Choose hands for dealers to practise on."""
