"""A phone's pages for a character whose sheet is kept elsewhere."""

from factorum_saves.imports.handing_over import hand_over
from tests.web.tapping import accept, sees, tap, taps

ILSE = "Ilse Varrow"
LINES_OF_TEXT = """node => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return range.getClientRects().length;
}"""


def test_no_heading_of_the_changes_breaks_in_the_middle(server, device):
    hand_over(server.campaign)
    server.campaign.run(f"characteristic '{ILSE}' Fellowship value=61")
    phone = device(server.link(ILSE) + "sheet")
    assert phone.locator("dt", has_text="Characteristics").evaluate(LINES_OF_TEXT) == 1


def test_a_sale_tells_namesakes_apart_by_their_qualities(server, device):
    add = f"item '{ILSE}' Grenade another=yes"
    server.campaign.script([add, add, f"{add} flaws=Shoddy"])
    phone = device(server.link(ILSE))
    tap(phone, "Sell")
    assert phone.inner_text("main").count("Grenade") == 2 and "Nth" not in phone.inner_text("main")
    taps(phone, "• Shoddy", "price=80", "Send")
    sees(phone, "waits for the GM")
    assert "nth=3" in accept(server)


def test_no_characteristic_is_parted_from_its_number(server, device):
    names = ("Strength", "Toughness", "Agility", "Intelligence", "Perception", "Willpower", "Fellowship")
    server.campaign.script([f"characteristic '{ILSE}' {name} value=41" for name in names])
    phone = device(server.link(ILSE) + "sheet")
    assert "Ag\N{NO-BREAK SPACE}41 Int" in phone.locator("dt:text-is('Profile') + dd").text_content()


def test_a_proposal_with_no_questions_has_its_terms_in_the_frame(server, device):
    server.campaign.run("character Newcomer")
    phone = device(server.link("Newcomer"))
    taps(phone, "Make a proposal", "Devout Worship")
    assert "Lore (Theology)" in phone.inner_text(".framed")
