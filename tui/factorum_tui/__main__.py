from factorum_tui.cli import main

main(prog_name="factorum")
