"""The workbench: its routes, its jobs, and the page that shows them."""
