"""The board's own screens. Each is `async def name(board, node)`, and returns when left."""
