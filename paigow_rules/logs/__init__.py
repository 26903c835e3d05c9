"""Read logs of dealt rounds, as spreadsheets and programs save them, one row at a time."""
