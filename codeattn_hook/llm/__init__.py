"""A team's own large model, as a second writer. Nothing imports this unless a run asks for it."""
