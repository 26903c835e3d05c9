format: 1
id: riverside
version: 1.1.0
effective: 2026-03-01 06:00

approval:
  authority: The Board
  reference: A-17
  date: 2026-01-20
  fingerprint: sha256-v1:0cd1b3fa690433ca4fa0589181faa46d72d96e2e8b50f78d5ce3797daeffa99f
# Our own remark
extends: atlantic-city

wagers:
  main:
    maximum: 600
