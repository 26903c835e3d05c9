"""The rule language: text in, a checked tree out."""
