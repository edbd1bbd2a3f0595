"""The help for a phone and for plain lines, where the keys are others."""

_RULES = """
{Y}The game{w}

Digibot does exactly what it is told. Write a program, a list of orders, that takes the robot to
the end flag. You need never have programmed: each track starts with a short lesson.

The best program has the fewest statements, and then the fewest steps. Match a track's par for
gold. There are three hints under options, but a try with a hint stays off the tables.

On the daily track a chalk line marks the route. Writing it out step by step earns no medal. Test
runs are free: your try is what you hand in.
"""
TAPPING = f"""{_RULES}
{{Y}}Building a program{{w}}

Tap a statement to add it after the line that is lit, and tap a line to light it. +1 and -1 change
that line's number, and delete takes it out. Close each repeat, while and if with end.

Word teaches a new word, or uses one that you have taught. Run starts the robot, and step moves it
once. Programs are saved.
"""
TYPING = f"""{_RULES}
{{Y}}Finding your way{{w}}

A square is a column and a row, counted from 0,0 in the north-west corner. Columns go east, and
rows go south. Type track to hear every row, or row 2, column 5 or square 5,2 for a part. Type
robot for where it is, and chalk for a daily's route.

{{Y}}Writing a program{{w}}

Type a statement, such as forward 3, and it is added to the program. Several can go on one line,
with semicolons between. Type run to hear how it goes, or step for one move at a time.

Type list to hear the program with its line numbers. Then change 2 left, insert 2 left and delete 2
mend it, erase empties it, and undo takes back an edit. Type score for its size and the next medal,
and options for the lesson, hints and the way out. Programs are saved.
"""
LANGUAGE = """
{Y}Moves{w}

Type forward to go one square ahead, pushing any box, or forward 3 for three. The same in reverse
is back, which never pushes. For a quarter turn on the spot, type left or right.

{Y}Blocks{w}

Each runs down to its own end. The lines after repeat 4 are done four times. Those after while and
a test are done for as long as the answer is yes, and those after if and a test only if it is. An
else within an if starts the lines for no. The lines after to and a name teach me a new word.

{Y}Tests{w}

Four ask what is just ahead: wall, door, box and hole. The edge is a wall. The test clear says yes
if none of those is. Two ask what I am standing on: stone and flag. Put not before a test to turn
its answer round.

{Y}Counting{w}

A new line or a semicolon ends a statement, and a number sign starts a comment. Capitals don't
matter. Else and end are free, and all else counts as one statement, up to 200. Each turn, and each
square moved or tried, is a step. Numbers are 1 to 999.

A run fails past 10,000 steps, past 100,000 statements and tests, or when calls nest more than 100
deep.
"""
MAKING = """
{Y}Making a track{w}

Choose Make on the title screen. Put down walls, holes, boxes, flags, stones and doors, and the end
flag. Stones and doors pair up by number, and those from 5 to 9 look alike to players. Then solve
your track, and send it in. Once the sysop has approved it, it appears under your name.
"""
