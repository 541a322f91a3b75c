"""Reading with a chat model, on this machine or on a server, held to quotes that stand in the paper."""
