"""The learners: halfspaces for the pairs, their compression to one matrix, and the estimators."""
