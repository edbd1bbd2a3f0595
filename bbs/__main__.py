from bbs.cli import main

main()
