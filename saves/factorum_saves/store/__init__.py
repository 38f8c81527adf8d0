"""The files of a campaign, and the one way of writing them."""
