# In March it swaps the house way, and keeps its ranking and wager.
format: 1
id: example-casino
version: 2.0.0
title: Example Casino
effective: 2026-03-16 06:00 America/New_York
extends: 2026-01.yaml
house_way: {from: foxwoods}
