"""Find where a house way gives money away, and rules that would win it back."""
