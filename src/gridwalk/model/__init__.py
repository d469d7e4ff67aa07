"""What a question is made of: grids, moves, arrow boards, errors and limits."""
