"""Release sealed versions into a folder, keep its history, and verify it."""
