"""The browser table: its routes, its database, and the page that shows them."""
