"""Pictures of answers. One `Scene` is drawn in the terminal, as SVG or as PNG."""
