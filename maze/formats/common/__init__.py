"""What all readers and writers share: a reader's result, the choice of ends, and plan colours."""
