"""The help pages."""

# Tiles make these lines longer than they look on the screen.
# ruff: noqa: E501

from bbs.ansi import with_legend
from bbs.doors.worldbar.view.cards import TILES

_PAGES = (
    """
{Y}You are a waiter.{w} Seat the guests on your tray; the most points win.

{Y}A turn{w}   {W}1.{w} Pick a guest, under the floor. Their legal chairs light up.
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

{Y}Signs{w}    <table-west>{ky}ITA{w}<table-east> a table, under its flag; grey when it is full
         <chair-east> <chair> empty chairs      <bench>  a bench that two tables share
         {Y}ok{w}    a legal chair     {R}no{w}  would be refused: point to see why
         {G}↔{w}     a swap            {W}♥♠♦♣{w}  a waiter's last move

{Y}Coach{w}    In your first three games the coach shows what each chair pays,
         as in {Y}+3{w}, and gives advice. {C}C{w} calls the coach or sends them home.
         There is none in rated games or the daily challenge.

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
  {C}O{w}      Five opponents to beat in order, from Random Rita to Sharp Sasha.
  {C}P{w}      By post: challenge members to a rated game that lasts days. Move
         when you call, within three days. If they are on, it plays live.
  {C}Y{w}      The daily challenge: one deal for everyone, against Sharp Sasha.

{Y}Leaving{w}

  A game with only computers in it is saved, and carries on next time.

  At a table with other callers, the computer serves for you if you leave
  or the turn clock runs out. If your line drops, it first waits a minute.
  Come back before the end, and the seat is yours again.
""",
)
PAGES = with_legend(_PAGES, TILES.sprite)
