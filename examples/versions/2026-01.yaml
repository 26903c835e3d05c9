# An imaginary casino that opens the year with the Atlantic City rules.
format: 1
id: example-casino
version: 1.0.0
title: Example Casino
effective: 2026-01-01 06:00 America/New_York
extends: atlantic-city
