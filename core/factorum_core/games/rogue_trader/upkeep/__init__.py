"""Whether the dynasty can keep an asset that has been hurt."""
