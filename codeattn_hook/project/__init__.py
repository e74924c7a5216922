"""Names across files: which declaration a type name, a call or a field access means."""
