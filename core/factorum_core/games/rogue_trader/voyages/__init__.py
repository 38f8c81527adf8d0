"""The explorers' own passage through the warp, whose true length is sealed."""
