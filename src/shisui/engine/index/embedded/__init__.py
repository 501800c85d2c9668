"""The keyword index in a folder, by Tantivy."""
