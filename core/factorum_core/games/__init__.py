"""One folder for each game. `engine/rulebook.py` lists them."""
