"""Background orders, from their giving to their report."""
