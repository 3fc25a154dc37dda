"""Messages as frames, and back."""

from typing import TypeAlias

import msgspec

from ..engine import Event
from ..refusal import Refusal
from .learning import LearningReply, LearningRequest
from .notices import AnyNotice
from .replies import AnyReply
from .requests import PlayRequest

AnyRequest: TypeAlias = PlayRequest | LearningRequest
Message: TypeAlias = Event | AnyNotice | AnyReply | LearningReply

encode = msgspec.json.Encoder().encode

_request = msgspec.json.Decoder[AnyRequest](AnyRequest)
_frame = msgspec.json.Decoder(list[Message])
_parts = msgspec.json.Decoder(list[msgspec.Raw])
_message = msgspec.json.Decoder[Message](Message)


def decode_request(frame: str | bytes) -> AnyRequest:
    try:
        return _request.decode(frame)
    except RecursionError:
        raise Refusal("bad_frame", "The frame is nested too deeply.") from None
    except ValueError as error:
        cause = ascii(str(error)[:200])[1:-1]
        raise Refusal("bad_frame", f"The frame is not a request: {cause}.") from None


def decode_frame(frame: str | bytes) -> list[Message]:
    """Skips messages that this version does not know. Raises ValueError on what is no frame."""
    try:
        return _frame.decode(frame)
    except msgspec.ValidationError:
        known: list[Message] = []
        for part in _parts.decode(frame):
            try:
                known.append(_message.decode(part))
            except msgspec.ValidationError:
                continue
        return known
