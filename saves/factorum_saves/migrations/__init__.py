"""Reading the saves of earlier releases.

A migration turns plain JSON into plain JSON and imports nothing of the core, so no later change there can alter it.
"""
