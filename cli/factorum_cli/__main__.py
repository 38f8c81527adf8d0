from factorum_cli.program import main

main(prog_name="factorum")
