"""Events that bend a downtime."""
