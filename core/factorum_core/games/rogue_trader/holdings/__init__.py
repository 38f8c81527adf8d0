"""The colonies, mines and contracts that stand behind Profit Factor."""
