"""What a table will win: exactly on average, and by simulation for the spread."""
