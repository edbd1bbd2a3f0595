"""The street, as the board sees it."""

from bbs.doors.kit import World
from bbs.doors.quake.burglary import worth
from bbs.doors.quake.play.house import BOTS
from bbs.doors.quake.street.house import House
from bbs.doors.quake.street.night import night
from bbs.doors.quake.street.page import visit_street
from bbs.doors.quake.street.postcard import postcard
from bbs.doors.quake.street.rules import WAGES

STREET = World(
    name="street",
    title="The street",
    key="k",
    state=House,
    new=House,
    visit=visit_street,
    value=lambda house: worth(house.plan),
    wages=WAGES,
    payslip="That {medal} pays ${amount} into your cashbox on the street.",
    welcome="Your medal has paid into the cashbox of your new house. Come and see it.",
    bots=BOTS,
    night=night,
    postcard=postcard,
)
