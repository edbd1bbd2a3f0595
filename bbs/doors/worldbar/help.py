"""The help pages."""

# Tiles make these lines longer than they look on the screen.
# ruff: noqa: E501

from bbs.ansi import with_legend
from bbs.doors.worldbar.help_in_words import LINE_PAGES, PHONE_PAGES
from bbs.doors.worldbar.view.cards import TILES
from bbs.ui import HelpPages, Medium

_PAGES = (
    """
{Y}You are a waiter.{w} Seat the guests on your tray; the most points win.

{Y}A turn{w}   {W}1.{w} Pick a guest, under the floor. Their chairs light up {kg}green{w}.
         {W}2.{w} Pick a chair. It takes guests from its table's country, and
            a bench between two tables takes either and scores at both.

{Y}Score{w}    One point for each guest at a table that now holds two or more.
         A guest who would sit alone needs a second from you at once.

{Y}Ranking{w}  After its first guest a table must stay mixed, in any order:
            <man><woman>   <man><man><woman>   <man><woman><woman>   <man><man><woman><woman>      (<man> man, <woman> woman)
         Break a rule and your turn is taken back, to play again.

{Y}The bar{w}  Instead of seating, send one guest to the next stool. The first
         five pay {G}+1{w} to {G}+5{w}. The rest cost {R}-2{w} to {R}-14{w}.

{Y}Keys{w}     {C}Enter{w} or {C}Space{w} select   {C}1{w}-{C}5{w} pick a guest   {C}Arrows{w} move
         {C}E{w} end turn   {C}A{w} take the turn back   {C}Esc{w} put a guest back
         {C}C{w} coach   {C}T{w} talk   {C}N{w} a new deal, against computers
         Every other key moves the pointer on, so two keys can play.
         With a mouse, click a guest and then a chair, or the bar.
""",
    """
{Y}Guests{w}   A guest is a country and a face: <man> a man, <woman> a woman.
         {Wb}AFR{w} Africa    {Wr}ITA{w} Italy     {Wg}CHN{w} China
         {Wm}ESP{w} Spain     {Wc}USR{w} Russia    {kw}TUR{w} Turkey
         {B}IND{w} India     {R}FRA{w} France    {G}GER{w} Germany
         {M}USA{w} America   {C}CUB{w} Cuba      {W}GBR{w} Great Britain

         Each country sends four men and four women. Four more are free:
         {Wy}***{w} passes for any country you choose, but never goes to the bar.
         Seated, a free guest shows that country in small letters: {Wy}ita{w}

{Y}Signs{w}    <table-west>{Wy}ITA{w}<table-east> a table: grey when full, flagged if you hold its country
         <chair> an empty chair   <bench> a bench, in both its tables' colours
         {kg}ok{w} a chair for this guest   {kg}↔{w} a swap   {W}♥♠♦♣{w} a last move
         <man>ITA  a guest from another country than their table's
         <woman>{Wy}*{w}    a free guest. The close-up on the right names everyone.

{Y}Coach{w}    The coach shows what each chair pays, as in {kg}+3{w}, and says which
         move is good and why. They stay until you have beaten Greedy Gus.
         {C}C{w} calls them or sends them home. Rated games have no coach.
         With the coach for over three turns, a game earns {y}bronze{w} at most.
{Y}The end{w}  The bar or every chair is full. With no legal move, you pass.
""",
    """
{Y}Full rules{w}, for 2 to 4 waiters

  {W}Two guests{w}     After a guest who scores you may seat one more, who must
                 score too. Press {C}E{w} to stop at one.
  {W}One country{w}    Fill a table with four guests of its own country and it
                 pays {G}8{w}, not 4. Your hand shrinks by one card for good.
  {W}Swap{w}           Take a seated free guest into your hand, for a guest of
                 the same sex who fits that chair. It is your whole turn.
  {W}Closing time{w}   The game also ends when a waiter is out of guests, or
                 when four or fewer wait outside.
  {W}Left in hand{w}   At the end each guest costs {R}5{w}, and each free guest {R}10{w}.

{Y}Classic rules{w}, for 2 waiters, as on the ZX Spectrum

  Your turn ends as soon as you score, and none of the above applies.
""",
    """
{Y}Ways to play{w}, from the title screen

  {C}Enter{w}  A table for two to four. If nobody joins you, you get Greedy Gus.
         The host can change the rules, and add computers with {C}C{w}.
         Your first game is against Random Rita, unless somebody waits.
  {C}O{w}      Five opponents to beat in order, from Random Rita to Sharp Sasha.
  {C}P{w}      By post: challenge members to a rated game that lasts days. Move
         when you call, within three days. If they are on, it plays live.
  {C}Y{w}      The daily challenge: an endgame, the same for everyone.

{Y}Leaving{w}

  A game with only computers in it is saved, and carries on next time.

  At a table with other callers, the computer serves for you if you leave
  or the turn clock runs out. If your line drops, it first waits a minute.
  Come back before the end, and the seat is yours again.
""",
    """
{Y}The daily endgame{w}

  It is late, the bar is nearly full, and you serve alone for a few turns.
  The queue is face up on the right: the guest at the top comes in next,
  one for each that leaves your tray. Every chair shows what it pays.

  There are ten kinds, each with a twist of its own. Unless the day's brief
  says so, there are no swaps, and guests left in hand cost nothing.
  {C}A{w} takes back the turn that you are in, but never an earlier one.

  {y}Bronze{w} takes counting, {W}silver{w} a look at the queue, and {Y}gold{w} the best
  play or very nearly. Monday is easy, and Sunday is hard.

{Y}Medals, in every game{w}

  Your next target is under your score. It allows for what the guests in
  your hand would cost if the bar closed now. A game below {y}bronze{w} is no
  win, but the most points still open the next opponent.

  The bill names the three turns that cost you most. {C}B{w} shows better ones.
""",
)
PAGES = HelpPages(
    with_legend(_PAGES, TILES.sprite), {Medium.HTML: PHONE_PAGES, Medium.LINES: LINE_PAGES}
)
