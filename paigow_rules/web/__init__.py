"""The local server. It talks to a browser, and leaves each use case to the library."""
