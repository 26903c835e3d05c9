"""Read logs of dealt rounds, as spreadsheets and programs save them, a block of rows at a time."""
