"""The Code Attention model: features, network, runtimes, search and checker."""
