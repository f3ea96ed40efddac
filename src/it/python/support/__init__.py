"""What the tests share: the packaged server and clients for it."""
