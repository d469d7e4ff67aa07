"""The browser board: a page that draws, and a local server that does all its solving."""
