"""Writes comments: gathers evidence and drafts, chooses among them, and sets the confidence."""
