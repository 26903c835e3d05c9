"""Check dealt rounds against the rules.

This package is not called `audit`: importing it would then replace the public function of that name.
"""
