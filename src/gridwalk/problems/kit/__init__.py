"""The protocol that every problem fills, and the parts that problems share."""
