"""The High Factorum's sentences, one to a line.

A report takes one on its time and one on its cause, from its own list first and then from the list for `ANY`. So that
none comes twice in twenty reports, `ANY` alone needs 20 times and 22 causes.

No sentence names anyone, makes a verb agree with a length of time, or supposes that a ship went. A time says nothing
of the outcome. A setback may cost nothing, and a disaster as little as 1 Profit Factor.
"""

ANY, RESCUE = "any", "rescue"
EARLY, PUNCTUAL, LATE = "early", "punctual", "late"
SUCCESS, SETBACK, DISASTER = "success", "setback", "disaster"

TIMES = {
    EARLY: """
I had allowed {reckoned}, and it was over in {took}.
It took only {took}, and I had scarcely ruled the page for it.
The matter was decided in {took}, sooner than anyone had wagered.
I did not look for an end before {reckoned} had passed, yet it came in {took}.
We budgeted for {reckoned} and were billed for {took}, which is a novelty.
It was finished in {took}, and I have learned to be wary of quick work.
My estimate was too cautious, for the whole affair lasted just {took}.
""",
    PUNCTUAL: """
It took {took}, exactly as I had reckoned.
I said that it would take {took}, and I should like it noted that it did.
The work ran to {took}, and not a day over.
It ended on the appointed day, after {took}.
We allowed {took}, and for once the void respected our calendar.
It lasted precisely {took}, and I have not seen such punctuality since my apprenticeship.
The estimate was {took}, and the estimate was correct.
""",
    LATE: """
I had allowed {reckoned}, but it took {took}.
It dragged on for {took}, and I wrote twice to ask why.
We were promised an answer in {reckoned}, and we waited {took}.
It took {took}, by which time I had begun to draft the letters of condolence.
The work overran, and lasted {took} in all.
After {took}, my clerks had moved the file to the shelf for lost causes.
Some hopeful soul had told us {reckoned}, and in the event it took {took}.
""",
    ANY: """
The business took {took} from first to last.
By my ledger, the work lasted {took}.
The account was open for {took}.
We paid wages on this for {took}.
It took {took} to bring the matter to an end.
The dispatches before me cover {took}.
From the sealing of the order to the last signature, I count {took}.
Our people were about it for {took}.
The affair ran its course in {took}.
For {took} I kept a candle lit, and charged it to the house.
The astropath had the answer for me after {took}.
It occupied my third-best clerk for {took}.
The house had its money at hazard for {took}.
The file lay on my desk for {took}.
It was {took} before I could rule a line under it.
Between the order and the answer lay {took}.
My purser has been grumbling about it for {took}.
The receipts run to {took}, and I have checked every one.
We had our people in the field for {took}.
I have carried this on the books for {took}.
""",
}

CAUSES = {
    SUCCESS: {
        "trade": """
Our people reached the market a week ahead of the competition, and named their own price.
The buyer haggled for three days, and never guessed that we would have taken half.
A rival's cargo spoiled on the quay, and his customers came to us with their purses open.
The guild signed without reading the ninth clause, of which I am rather proud.
We bought in a glut and sold in a famine, which is the whole of the art.
The governor's wife took a fancy to our samples, and by morning so had the entire court.
Our factor found an exemption in the tariff that had lain unclaimed for six hundred years.
The other bidders ruined one another, and left us the contract at the reserve.
""",
        "exploration": """
The old charts were wrong in every particular but the one that mattered.
Our people followed a dead beacon to its source, and found the place unclaimed.
A storm that had barred the way for a century lifted just long enough to let us through.
The natives remembered the last expedition fondly, and showed us where it was buried.
What the augurs took for a fault in the instruments proved to be the very thing we sought.
An earlier surveyor had left his journal in a cairn, and it spared us all of his mistakes.
The expedition went one day further than its water allowed, and on that day it found the place.
The soundings are taken, the markers are set, and no other house has the bearing.
""",
        "military": """
Our people struck during the enemy's victory feast, and met very little resistance.
The other side's mercenaries had not been paid since spring, and ours had.
A deserter sold us the watchword for the price of a hot meal.
The line held through three assaults, and nobody could be found to lead a fourth.
We cut off their water and waited, which is cheaper than ammunition.
The enemy commander stood up to make a speech, within range of our best shot.
The enemy guarded the gate admirably, and our people came in by the drains.
One salvo was fired for show, and the surrender arrived before the smoke had cleared.
""",
        "criminal": """
The inspector was paid to look to the left, and everything of interest passed on the right.
Our papers were so much better than the real ones that the real ones were seized.
The goods travelled in coffins, and nobody cared to check the mourners' story.
Another house has been blamed, and I have sent it our sympathies.
The only witness has come into some money, and has gone to live a long way off.
The lock was the finest in the sector, but the man with the key had debts.
The watch was called to a fire across the harbour, at a remarkably convenient hour.
Officially nothing took place, and I have entered the proceeds under candles.
""",
        "creed": """
The relic wept on the very morning of the bishop's visit, and I have not asked how.
Our preacher spoke for nine hours, and by the end the crowd would have granted him anything.
The local god proved on inspection to be the Emperor, under another name.
We mended the cathedral roof, and the synod found our doctrine to be sound.
Our people walked the last mile barefoot, and the pilgrims have taken them to their hearts.
The fever broke on the day that we opened the shrine, and we have been given the credit.
The confessor who opposed us was found to keep a most unsuitable library.
An anchorite broke forty years of silence to speak in our favour.
""",
        RESCUE: """
Our people traced the whole trouble to one man, who has since been persuaded to travel.
We paid those who could be paid, and had a quiet word with the rest.
The rot went deeper than we feared, but our agents cut until they reached sound timber.
Someone was profiting by our distress, and stopped as soon as we knew his name.
The remedy was in our own archive all along, misfiled under fish.
Our people went at it in shifts, day and night, and the trouble tired before they did.
A favour owed to the founder of this house was called in, and to my surprise it was honoured.
Our envoys found the cause almost at once, and spent the rest of the time making sure of it.
""",
        ANY: """
Our people followed their instructions to the letter, and the instructions happened to be right.
The official who stood in our way was promoted, and his successor is a friend of the house.
The first plan failed within the hour, but the second was a good one.
A sight of the Warrant opened every door that money had not.
Our rivals heard of it a day too late, and I am told that furniture was broken.
A junior clerk noticed what everyone else had missed, and I have raised her wages slightly.
Our agents found a guide who was both honest and sober, and had the sense to keep him.
An old friend of the house put in a word, and the difficulties melted away.
Our people were refused eleven times, and asked a twelfth.
The opposition fell to quarrelling among themselves, and forgot about us entirely.
It was done by patience and sound bookkeeping, so there will be no songs about it.
Our envoys disobeyed me in one particular, and I am obliged to admit that it saved the day.
The right gift reached the right steward on the right morning.
Everything turned on a single bluff, and nobody called it.
Our people had packed two of everything, and in the end they needed both.
The one man who could have stopped us was in bed with a fever.
Word had got about that you were coming in person, and all objections were withdrawn.
Our agents spent the first days listening in taverns, and so knew exactly whom to ask.
A stranger whom our agents had helped on the road turned out to be someone of consequence.
I have been through the account three times in search of a mistake, and there is none.
The local customs are absurd, but our people troubled to learn them, and it told.
It came down to luck at the last, and the Emperor was pleased to lend us some.
""",
    },
    SETBACK: {
        "trade": """
We were outbid at the last moment, by a house that cannot possibly afford it.
The fashion changed while our goods were in transit, and nobody would be seen with them.
The buyer died on the eve of signing, and his heirs have other plans.
The port has invented a new duty, which comes to precisely our margin.
Three other traders had the same idea, and all of us arrived in the same week.
The samples were excellent, but the bulk turned out to be largely gravel.
""",
        "exploration": """
Our people reached the place marked on the chart, and there was nothing there at all.
Our surveyors arrived to find another house's flag, and the paint on it still wet.
The dust got into the instruments, and every reading has had to be thrown away.
The guide led our party in a wide circle, and charged by the day.
The way was shut by storms, and the expedition turned back when the water ran low.
The ruins were just where we were told, and had been stripped bare a century ago.
""",
        "military": """
The enemy had word of our coming, and left us an empty camp to capture.
The ammunition arrived in good time, and fitted none of the guns.
Our allies promised to attack at dawn, but did not say which dawn.
The walls were twice as thick as reported, and our people wisely declined to test them.
It rained until the guns sank to their axles, and both sides went home.
A truce was signed over our heads, an hour before the assault.
""",
        "criminal": """
The officer whom we had bribed was transferred, and his replacement has principles.
Our people got into the vault without a sound, and found that someone else had done so first.
The forger misspelt the governor's name, and everyone had to leave in a hurry.
A patrol came by at the wrong moment, and the goods went into the harbour.
The go-between lost his nerve, and has entered a monastery with our deposit.
The local gangs wanted a share, and their shares came to more than the whole.
""",
        "creed": """
The synod has referred our petition to a committee, which last met two centuries ago.
Our holy relic was the third skull of that saint to be offered this year.
Our preacher used the wrong form of the blessing, and the congregation walked out.
A rival shrine announced a miracle, and the pilgrims went there instead.
The bishop accepted our donation warmly, and cannot now recall what it was for.
Our people arrived during a year of holy silence, and could get an answer from no one.
""",
        RESCUE: """
Our people dealt firmly with the wrong culprit, and have had to apologise.
Our people treated the symptoms with great energy, and never came near the cause.
Everyone who knows the truth of it is too frightened to say.
The trouble lay quiet while our agents watched it, and stirred again the day that they left.
""",
        ANY: """
The permit needed three seals, and the first expired while we waited for the third.
Our people found every door shut, and had the sense not to force one.
Our agents trusted a local broker, who was last seen boarding a fast ship.
A fever went through the party, and by the time it passed, so had the opportunity.
Somebody talked in a tavern, and a rival got there first.
Our people gave offence where they should have given gifts.
The astropath garbled one word of the orders, and it was the word “not”.
The man whom our agents were sent to see had been dead for eleven years.
The baggage went to another world of the same name.
The two in charge fell out on the first day, and thereafter communicated only in writing.
The Administratum has no record of this house, and would not be argued with.
A dock strike held our agents until there was no longer any point in going.
The plan was sound, but it rested on a rumour, and the rumour was not.
Our patron at court fell from favour on the morning of the audience.
Our envoys spent the bribes on lodgings, and then had need of the bribes.
The interpreter, it now appears, spoke neither language.
A cousin of the house offered to help, and could not be prevented.
Our agents came within a day of managing it, and then the money ran out.
The port was put under quarantine, and our envoys saw the whole affair through a window.
An old grudge against this house proved to be in excellent health.
Our people were too cautious by half, and the moment went by while they conferred.
The account sent to me blames the weather, the natives and me, in that order.
""",
    },
    DISASTER: {
        "trade": """
The market collapsed on the day after we bought, and we had bought on credit.
Our partner never existed, and neither did the warehouses that he showed us.
The cargo was tainted, people have died of it, and our seal is on every crate.
The governor seized the goods, and then hanged our factor for asking for a receipt.
We were paid in full, in the coin of a government that fell that same night.
A rival bought up our notes in secret, and presented them all on one morning.
""",
        "exploration": """
The world was listed as uninhabited, and the survivors wish that entry corrected.
Our people opened a door that someone had taken great pains to seal.
The chart was a wrecker's forgery, and it led us exactly where he wished.
The ice gave way under the main camp, and took the stores and the night watch with it.
The expedition brought something back among the samples, and we had to burn all that it touched.
The forward party still signals every night, although we have found their bodies.
""",
        "military": """
It was an ambush, and the enemy knew our numbers better than I did.
Our allies changed sides in the middle of the battle, and they were standing behind us.
The guns were given the wrong bearing, and shelled our own advance for an hour.
The magazine took a single hit, and I am still compiling the list of names.
Our people held to the last, waiting for a relief that had never been sent.
The retreat was ordered too late, and the wounded and the pay chest were left on the field.
""",
        "criminal": """
The buyer was an officer of the Arbites, and so was nearly everyone else in the room.
One of our people was taken alive, and has proved to have an excellent memory.
The goods belonged to someone far worse than the law, and he has made an example of us.
A crate broke open on the customs floor, and what was inside it got up and ran.
Our partners kept the goods and the money, and sent back our envoy's hat.
Our second set of books has been found, and is being read aloud in court.
""",
        "creed": """
The relic was proved false at the high altar, before forty thousand pilgrims.
Our preacher strayed into heresy, and the mob did not wait for a trial.
The pious brotherhood that we had been funding turns out to pray to something else.
The shrine burned down on its feast day, and the candles were of our supplying.
The cardinal has denounced this house by name, from every pulpit in his see.
Our mission set off a holy war, and both sides agree that we are to blame.
""",
        RESCUE: """
Those behind the trouble were waiting for our people, and few got away.
The cure was worse than the disease, and we still have the disease.
The man whom we trusted to end it was the man who began it.
Our meddling turned a private embarrassment into a public scandal, with deaths.
""",
        ANY: """
We were betrayed from the start, by someone who has dined at your table.
Our people walked into a rival's snare, and fewer came back than went out.
A fire broke out in the night, and the doors had been locked against thieves.
The Inquisition took an interest, and I am advised not to ask after those who are missing.
Raiders fell on our party at the halfway mark, and took whatever they did not burn.
The paymaster absconded, and the rest mutinied when they heard.
A quarrel over precedence ended with a nobleman dead, and his family has sent the bill.
Plague broke out among our people, and the port authorities dealt with it by artillery.
Our agents arrived on the first day of a revolution, bearing letters to the losing side.
To hide one small mistake our agents made a larger, and so on until the shooting began.
The man in charge went quietly mad, and was obeyed for some time before anyone noticed.
The whole party was thrown into prison, and the ransom was set by someone who knows our worth.
A machine spirit took offence, and it was the one in charge of the air.
Our people were warned three times to turn back, and the third warning was the last thing in the log.
Our cipher was broken, and the enemy had been writing our orders from the start.
The guards whom we hired on the spot were the very bandits that we feared.
Our envoys pledged the name of the house to a fraud, and the victims have found our address.
Xenos came out of the dark without a word, and the survivors will not speak of it.
A riot began over nothing, and ended with our colours burning in the square.
Our agents staked all that we had given them on one last attempt, and then borrowed to try again.
One of the party was an unsanctioned psyker, and learned it at the same moment as everyone else.
An enemy whom we had thought dead has been planning this for twenty years.
""",
    },
}
