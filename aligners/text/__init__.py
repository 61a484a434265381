"""Words, sentences, sound keys, stems and names."""
