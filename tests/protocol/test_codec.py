import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard import protocol as p
from upcard.engine.events import Vacated
from upcard.refusal import Refusal

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@st.composite
def near_requests(draw):
    kind = draw(st.sampled_from(p.AnyRequest.__args__))
    names = st.sampled_from(kind.__struct_fields__)
    fields = draw(st.dictionaries(names, st.integers(0, 9) | VALUES))
    frame = json.dumps({"type": kind.__struct_config__.tag} | fields).encode()
    return frame[: draw(st.none() | st.integers(0, len(frame)))]


@settings(max_examples=400)
@given(near_requests() | st.binary() | st.text())
def test_any_frame_is_a_request_or_a_plain_refusal(frame):
    try:
        request = p.decode_request(frame)
    except Refusal as refusal:
        assert refusal.code == "bad_frame"
        assert refusal.message.isprintable() and len(refusal.message) < 2100
    else:
        assert p.decode_request(p.encode(request)) == request


def test_every_number_and_string_of_a_request_is_bounded():
    schema = json.dumps(msgspec.json.schema(p.AnyRequest))
    numbers = schema.count('"type": "integer"') + schema.count('"type": "number"')
    assert numbers == schema.count('"maximum"') > 0
    assert schema.count('"type": "string"') <= schema.count('"maxLength"')


def test_a_client_skips_messages_and_fields_that_it_does_not_know():
    frame = '[{"type":"confetti"},{"type":"vacated","seat":2,"why":"tea"}]'
    assert p.decode_frame(frame) == [Vacated(2)]


def test_a_seed_is_nothing_but_its_digits():
    with pytest.raises(Refusal, match="seed"):
        p.decode_request(p.encode(p.Seed(1, "ab" * 16 + "\n")))
