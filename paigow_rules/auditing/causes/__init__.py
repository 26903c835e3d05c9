"""Look for one cause behind many findings: other rules, other limits, or misread columns."""
