"""One module for each report, which turns a result into blocks. All of a report's wording is here."""
