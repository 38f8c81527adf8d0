from factorum_core.engine.agenda import next_task
from tests.core.table import Table


def test_reports_are_offered_in_the_order_in_which_they_fell_due_unless_held():
    table = Table("character Vex", "skill Vex Command total=40", games=["rogue-trader"])
    for number, days in enumerate([30, 10, 20], 1):
        table.play(f"declare background who=Vex name=Survey days={days}", f"roll {number} d100=40 time=60")
    assert next_task(table.play("advance days=99").state).endeavour == 2
    assert next_task(table.play("hold 2").state).endeavour == 3
    assert next_task(table.play("resolve 3").state).endeavour == 1
