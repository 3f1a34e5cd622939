from sqlmine.cli.main import main

main()
