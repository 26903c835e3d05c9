format: 1
id: riverside
version: 1.0.0
effective: 2026-01-01 06:00
# Our own remark
extends: atlantic-city
