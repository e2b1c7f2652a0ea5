"""Speed, memory and accuracy, each beside a peer. Run them with `make bench`."""
