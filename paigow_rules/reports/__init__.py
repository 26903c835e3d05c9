"""Results as people and programs get them: reports, their pages, JSON and exports. No game logic."""
