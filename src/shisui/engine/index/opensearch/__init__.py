"""The keyword index in an OpenSearch cluster."""
