"""Results for people and programs: JSON, manuals and self-contained pages. No game logic."""
