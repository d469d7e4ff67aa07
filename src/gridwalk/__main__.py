from gridwalk.cli import main

# The board's workers import this module again.
if __name__ == "__main__":
    main()
