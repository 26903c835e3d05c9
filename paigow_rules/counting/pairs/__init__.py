"""Count every deal of two hands, by how their fronts and backs compare."""
