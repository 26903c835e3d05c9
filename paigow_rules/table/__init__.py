"""The browser table: a local server that decides everything, and a page that shows it."""
