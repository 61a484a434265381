"""The pages of corpora and their documents."""
