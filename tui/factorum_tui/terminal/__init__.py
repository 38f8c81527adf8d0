"""The plumbing between a real terminal and a screen."""
