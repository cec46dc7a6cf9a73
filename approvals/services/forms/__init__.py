"""What keeps a form of the console from acting twice, or on something that has changed."""
