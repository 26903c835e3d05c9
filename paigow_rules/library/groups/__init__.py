"""A group of casinos: one shared way, and properties that each have their own exceptions and versions."""
