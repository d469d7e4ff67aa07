from gridwalk.cli import main

main()
