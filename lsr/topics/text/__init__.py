"""Running text with formulas and the glossary's terms, for pages, proofs and lessons."""
