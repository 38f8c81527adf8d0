"""What the dynasty holds, undertakes and suffers."""
