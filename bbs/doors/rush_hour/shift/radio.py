"""What the radio says of a surge or an incident."""

from bbs.doors.rush_hour.maps.plan import time_of_day
from bbs.doors.rush_hour.rules.game import Game
from bbs.doors.rush_hour.rules.orders import Happening
from bbs.doors.rush_hour.rules.peak import WRECK_BONUS, Incident, Kind, Peak, Stage
from bbs.doors.rush_hour.rules.surges import WARNING_MINUTES
from bbs.doors.rush_hour.rules.town import Town


def _first_light(town: Town, cell: int) -> str:
    """The light that a lane leads to."""
    for line, (junction, _) in town.stop_lines.items():
        if junction.number and cell in town.lane_before(line):
            return f"light {junction.number}"
    return "its light"


def surge_warning(game: Game) -> str:
    """The warning of the next surge, with what to do about it."""
    town = game.town
    surge = game.surges_within(WARNING_MINUTES)[-1]
    port = town.ports[surge.port]
    news = f"RADIO: A surge at {port.name} from {time_of_day(surge.starts)}"
    if port.place.district != game.district:
        return f"{news}, in {town.layout.plans[port.place.district].title}. IJKL go there."
    return f"{news}. Give it most of the green at {_first_light(town, port.cell)}."


def _warning(town: Town, incident: Incident) -> str:
    when = time_of_day(incident.minute)
    if incident.kind is Kind.BREAKDOWN:
        near = _first_light(town, incident.where)
        return f"RADIO: A car is smoking near {near}. Arrows drive the truck to the !!"
    entry = town.entries[incident.where]
    if incident.kind is Kind.AMBULANCE:
        light = _first_light(town, entry.cell)
        return f"RADIO: An ambulance comes in by {entry.name} at {when}. Clear its way at {light}."
    name = dict(town.layout.plans[0].businesses)[entry.name]
    return f"RADIO: The night shift leaves {name} at {when}. Let them out!"


def bulletin(game: Peak, happening: Happening) -> str | None:
    """The words for a turn in one of Peak's incidents, if it needs any."""
    match happening:
        case Happening.RADIO:
            return _warning(game.town, game.announced()[-1])
        case Happening.BROKE_DOWN:
            return (
                f"It has broken down! Get beside it and tow it with A, S, W or Z: +{WRECK_BONUS}."
            )
        case Happening.WRECK_TOWED:
            return f"The wreck is off the road: +{WRECK_BONUS}. Park the truck on the grass."
        case Happening.SIREN:
            return "Here comes the ambulance. Every second that it waits costs you."
        case Happening.AMBULANCE_THROUGH:
            runs = [each for each in game.incidents if each.kind is Kind.AMBULANCE]
            run = [each for each in runs if each.stage is Stage.HANDLED][-1]
            held = f"held up for {run.stops} s" if run.stops else "without a stop"
            return f"The ambulance is through, {held}: +{run.worth}."
    return None
