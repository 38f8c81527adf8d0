"""Lines of styled plain text, and the pictures made of them. Nothing here knows a widget or a key."""
