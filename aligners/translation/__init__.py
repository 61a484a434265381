"""Language models, phrases and a decoder: a rough translation learnt from a corpus."""
