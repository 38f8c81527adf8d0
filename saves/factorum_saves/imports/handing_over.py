"""Recording that the changes to some sheets have been copied to them."""

import secrets
from collections.abc import Sequence

from factorum_core.common.merging import changes
from factorum_core.engine import sheets
from factorum_core.model.errors import Refusal
from factorum_core.model.text import count, listing
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import Result
from factorum_saves.imports.plan import NAMED_IN_SUMMARY
from factorum_saves.store.campaign import Campaign


def hand_over(campaign: Campaign, names: Sequence[str] = (), seen: str = "") -> Result:
    """Mark the changes of the characters named, or else of all, as copied. It is one undo step."""

    def work(editor: Editor) -> list[Result]:
        state = editor.history.state
        chosen = [sheets.character(state, name) for name in dict.fromkeys(names)] or state.characters
        people = [who for who in chosen if changes.pending(state, who) != {}]
        if not people:
            raise Refusal("there are no changes to hand over")
        whose = listing(who.name for who in people) if len(people) <= NAMED_IN_SUMMARY else count(len(people), "sheet")
        records = changes.hand_over(state, people, secrets.token_hex(6))
        done = editor.batch([], f"The changes for {whose} are handed over.", records)
        return [Result(done.verb, [], notice=done.entries[0].text)]  # the log keeps a step with no commands veiled

    return campaign.edit(work, seen=seen)[0]
