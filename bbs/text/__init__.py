"""Words in and out: decoding and tidying what people send, and wording what they are told."""

from bbs.text.refusal import Cancelled, Refused
from bbs.text.wording import ago, clock_face, counted, listed, span, time_left

__all__ = ["Cancelled", "Refused", "ago", "clock_face", "counted", "listed", "span", "time_left"]
