"""What the topics share: the café, its experiment, and the marks that draw rankings."""
