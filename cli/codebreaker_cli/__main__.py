from codebreaker_cli.app import main

main()
