"""`oversight-mcp`: Oversight as an MCP server, alone or in front of another."""
