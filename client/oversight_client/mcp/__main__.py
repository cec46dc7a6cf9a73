from oversight_client.mcp.command import main

main()
