"""Hirelings, equipment and ships."""
