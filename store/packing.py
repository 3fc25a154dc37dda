"""A round's events as stored: a format byte, then their JSON, deflated with a preset dictionary."""

import zlib
from collections.abc import Sequence

import msgspec

from ..engine import RoundEvent
from ..engine.events import RoundEnded, RoundStarted

_FORMAT = b"\x01"

# Part of format 1: change a byte of it and no stored round can be read.
_DICTIONARY = (
    b'"side_bets":{"perfect_pairs":100,"three_card":100}"bet":"insurance""lines":["'
    b'"action":"decline""action":"surrender""action":"split""source":"timer""unaffordable":["'
    b'[{"type":"round_started","round":1,"at":17,"wagers":[{"seat":1,"name":"basic#1","bet":1000},'
    b'{"seat":2,"name":"basic#2","bet":100},{"seat":3,"name":"'
    b'{"type":"hole_dealt","place":1},{"type":"peeked","natural":false},'
    b'{"type":"acted","seat":4,"action":"double","source":"player","after":1,"staked":1000,'
    b'"hands":[{"cards":["5S","6H"],"total":11,"stake":2000}]},'
    b'{"type":"settled","seat":5,"results":[{"outcome":"blackjack","stake":1000,"net":1500}]},'
    b'{"type":"settled","seat":6,"results":[{"outcome":"push","stake":1000,"net":0}]},'
    b'{"type":"settled","seat":7,"results":[{"outcome":"bust","stake":1000,"net":-1000}]},'
    b'{"type":"settled","seat":1,"results":[{"outcome":"win","stake":1000,"net":1000}]},'
    b'{"type":"settled","seat":2,"results":[{"outcome":"lose","stake":1000,"net":-1000}]},'
    b'{"type":"round_ended","round":1}]'
    b'{"type":"acted","seat":3,"action":"hit","source":"bot","after":0},'
    b'{"type":"acted","seat":4,"action":"stand","source":"bot","after":0,"hand":1},'
    b'{"type":"dealt","seat":0,"card":"AD","place":2,"total":11,"soft":true},'
    b'{"type":"dealt","seat":1,"card":"10C","place":1,"total":10},'
)
_WINDOW = -13

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(list[RoundEvent]).decode


def pack(events: Sequence[RoundEvent]) -> bytes:
    deflater = zlib.compressobj(4, zlib.DEFLATED, _WINDOW, 4, zdict=_DICTIONARY)
    return _FORMAT + deflater.compress(_encode(events)) + deflater.flush()


def unpack(packed: bytes) -> list[RoundEvent]:
    """Raises ValueError on damage."""
    if packed[:1] != _FORMAT:
        raise ValueError("its events are in an unknown format")
    inflater = zlib.decompressobj(_WINDOW, zdict=_DICTIONARY)
    try:
        events = _decode(inflater.decompress(packed[1:]))
    except (zlib.error, ValueError) as error:
        raise ValueError(f"its events cannot be read ({error})") from None
    whole = events and type(events[0]) is RoundStarted and type(events[-1]) is RoundEnded
    if not whole or not inflater.eof or inflater.unused_data:
        raise ValueError("its events are not a whole round")
    return events
