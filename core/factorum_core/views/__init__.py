"""What front ends are given to draw: frozen views, built from the players' copy of a campaign or from the GM's."""
