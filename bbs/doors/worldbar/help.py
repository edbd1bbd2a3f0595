"""The help pages."""

PAGES = (
    """
{Y}You are a waiter.{w} Seat the guests in your hand; the most points win.

{Y}A turn{w}   {W}1.{w} Pick a guest. Their legal chairs light up with the points.
         {W}2.{w} Pick a chair. It takes guests from its table's country, and
            a chair between two tables takes either and scores at both.

{Y}Score{w}    One point for each guest at a table that now holds two or more.
         A guest who would sit alone needs a second from you at once.

{Y}Ranking{w}  After its first guest a table must stay mixed, in any order:
            {W}m {Y}w     {W}m m {Y}w     {W}m {Y}w w     {W}m m {Y}w w{w}     (m man, w woman)
         Break a rule and your turn is taken back, to play again.

{Y}The bar{w}  Instead of seating, send one guest to the next stool. The first
         five pay {G}+1{w} to {G}+5{w}. The rest cost {R}-2{w} to {R}-14{w}.

{Y}Keys{w}     {C}Enter{w} or {C}Space{w} select   {C}1{w}-{C}5{w} pick a guest   {C}Arrows{w} move
         {C}E{w} end turn   {C}A{w} take the turn back   {C}Esc{w} put a guest back   {C}T{w} talk
         Every other key moves the pointer on, so two keys can play.
""",
    """
{Y}Guests{w}   A card is a country, and {W}m{w} for a man or {Y}w{w} for a woman.

         {Wb}AFRm{w} Africa    {Wr}ITAm{w} Italy     {Wg}CHNm{w} China
         {Wm}ESPm{w} Spain     {Wc}USRm{w} Russia    {kw}TURm{w} Turkey
         {B}IND{Y}w{w} India     {R}FRA{Y}w{w} France    {G}GER{Y}w{w} Germany
         {M}USA{Y}w{w} America   {C}CUB{Y}w{w} Cuba      {W}GBR{Y}w{w} Great Britain

         Each country sends four men and four women. Four more are free:
         {ky}***m{w} passes for any country you choose, but never goes to the bar.
         Seated, a free guest shows that country in small letters: {ky}itam{w}

{Y}Signs{w}    {ky}ITA{Ry}■{w}  a table (grey when it is full)    {R}[ ┌┐{w}  empty chairs
         {Y}(+3){w}  a legal chair, and its points     {R}xx{w}    would be refused
         {Y}(+0){w}  legal if a second guest follows   {W}♥♦♣♠{w}  a waiter's last move

{Y}The end{w}  The game ends when the bar is full or every chair is taken.
         A waiter with no legal move passes. Ties share the win.

{Y}Away{w}     If you leave, or the turn clock runs out, the computer serves for
         you. Come back before the end and the seat is yours again.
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

{Y}Computer waiters{w}

  {W}Random Rita{w} plays anything. {W}Greedy Gus{w} takes the most points in sight.
  {W}Sharp Sasha{w} reads your hand and plans ahead. Add them in the lobby.
""",
)
