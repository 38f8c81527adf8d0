"""From format 1, in which a thing was known only by its name, to format 2."""
