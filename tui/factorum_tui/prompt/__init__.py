"""The guided prompt: one field at a time, for the dashboard and for seats."""
