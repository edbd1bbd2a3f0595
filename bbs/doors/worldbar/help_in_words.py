"""The help for a phone and for plain lines. It leans on no picture and no colour."""

from bbs.doors.worldbar.play.turn_controller import WORDS_CLOCK_FACTOR

_RULES = """
{Y}The game{w}

You are a waiter. You hold five guests, each a man or a woman from one of twelve countries. You
score by seating them, and the waiter with the most points wins.

Each country has two tables, such as Italy 1 and Italy 2. A table has four chairs, for guests from
its country. A bench is a chair that two tables share: it takes a guest from either country, and
counts at both.

A guest scores a point for each guest then at their table, if that makes two or more. On a bench
they score at both tables. Nobody may sit alone: to start an empty table, seat two guests there in
one turn.

Tables must stay mixed. The second guest must be of the other sex. The third can be either, and the
fourth must make it two men and two women. If you break a rule, your turn is taken back, to play
again.

Instead of seating, you may send one guest to the bar. The first five stools pay 1 to 5 points, and
the other fifteen cost 2 to 14. You can't skip a turn. After it, your hand is filled from the queue.
"""
_TYPING = """
{Y}How to play{w}

Type a guest's number, such as 2, to hear their places. Each place starts with the line that takes
it, such as seat 2 14, which seats guest 2 on chair 14. Type bar 2 to send guest 2 to the bar.

After a guest who scores, seat a second, or type E to end your turn. A takes the turn back.

Ask at any time: hand for your guests, hands for the other waiters', floor for the tables in play,
table italy 2 for one table, chair 14 for one chair, and guest 2 for where that guest can and can't
sit. Each figure has its word: score, bar, queue, time, and last for the last turns.

C calls the coach or sends them home. T talks to the other callers. N, twice, deals a new game
against computers. Type look for all that there is to see, and menu to leave.
"""
_TAPPING = """
{Y}How to play{w}

Tap one of your guests, under the floor plan. Their chairs light up with letters, and each letter is
a button under your hand. After a guest who scores, seat a second or end your turn.

On the plan, a table is its country's code, with a chair on each side. After a guest's face, a star
marks a free guest, an x a guest from another country than their table's, and a card suit a
waiter's last move. The same tables are listed further down.

AFR is Africa, ITA Italy, CHN China, ESP Spain, USR Russia, TUR Turkey, IND India, FRA France, GER
Germany, USA America, CUB Cuba and GBR Great Britain.
"""
_FULL_RULES = """
{Y}More rules{w}

Each country sends four men and four women. Four more guests are free: they pass for any country
that you choose, but never go to the bar. With no legal move, you pass. The game ends when the bar
or every chair is full.

The rest holds under the usual rules, which are called Full. Under Classic rules, a turn ends as
soon as you score.

After a guest who scores you may seat one more, who must score too.

A table filled by four guests of its own country pays 8 in place of 4, and your hand shrinks by one
for good.

As your whole turn, you may swap a guest for a seated free guest of the same sex, if yours fits that
chair. The free guest comes into your hand.

The game also ends when a waiter is out of guests, or when four or fewer wait outside. Then each
guest in your hand costs 5, and each free guest 10.
"""
_WAYS = f"""
{{Y}}Ways to play{{w}}

Play opens a table for two to four, with callers or computers. Your first game is against Random
Rita. Opponents are five computers to beat in order. A game by post lasts days, and is rated.

The daily is an endgame that you serve alone, in a few turns. Its queue is face up, and you are told
what every chair pays. Unless its brief says so, there are no swaps, and guests left in hand cost
nothing.

The coach tells you what each chair pays, and which move is good. With the coach for over three
turns, a game earns bronze at most. A game below bronze is no win, but the most points still open
the next opponent.

A game with only computers in it is saved. With other callers there may be a turn clock, and yours
is {WORDS_CLOCK_FACTOR} times as long as the table's. If it runs out or you leave, the computer
serves for you.
"""


def _unwrapped(page: str) -> str:
    """Each view wraps a paragraph to its own width."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in page.split("\n\n"))


PHONE_PAGES = [_unwrapped(page) for page in (_RULES, _TAPPING, _FULL_RULES, _WAYS)]
LINE_PAGES = [_unwrapped(page) for page in (_RULES, _TYPING, _FULL_RULES, _WAYS)]
