"""Reading the saves of earlier releases. Each `format_N` package turns format N into format N + 1.

A migration turns plain JSON into plain JSON and imports nothing of the core, so no later change there can alter it.
"""
