"""The rules that every game shares: characters, notes, clocks, time, and declaring, rolling and resolving."""
