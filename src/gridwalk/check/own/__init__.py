"""Problems that the user brings: a sample input and a reference program."""
