import logging
import sqlite3

import pytest
from live import RawClient

from upcard import protocol as p
from upcard.refusal import Refusal
from upcard.server.names import clean_chat, clean_name, name_key

OTHER_TOKEN = "x" * 30


async def hello(server, name, token=OTHER_TOKEN, version=p.VERSION, **more):
    return await (await RawClient.open(server.url)).ask(p.Hello(version, name, token, **more))


async def test_a_new_name_gets_chips_and_keeps_them_over_a_restart(serve):
    server = await serve(cards="A 9 K 9")
    ann = await RawClient.signed_in(server.url, "ann", "t")
    assert (ann.welcome.new, ann.welcome.balance) == (True, 100_000)
    await ann.play_round(10)
    await server.__aexit__()
    again = await RawClient.signed_in((await serve()).url, "ann")
    assert (again.welcome.new, again.welcome.balance) == (False, 101_500)


@pytest.mark.parametrize(
    "name", ["Lily", "lily", "LiIy", "L1ly", "Li-ly", "L\u00edly", "Lil\u0443"]
)
async def test_a_name_or_its_look_alike_gets_nothing_without_the_token(serve, name):
    server = await serve()
    await RawClient.signed_in(server.url, "Lily")
    assert (await hello(server, name)).code == "name_taken"


@pytest.mark.parametrize("name", ["Dealer", "dea1er", "basic 3", "hi1o-1", "b\u0430sic2"])
async def test_no_one_can_pass_for_the_dealer_or_a_house_bot(serve, name):
    assert (await hello(await serve(), name)).code == "name_taken"


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "a" * 17,
        "\x1b[31mann",
        "<b>a</b>",
        "[red]a",
        "basic#1",
        "=1+1",
        "a\u202eb",
        "\u3164",
    ],
)
def test_a_name_that_is_not_plain_text_is_refused(name):
    with pytest.raises(Refusal, match="name"):
        clean_name(name, p.MAX_NAME)


def test_names_in_any_script_are_welcome_and_distinct():
    names = [
        "Zo\u00eb",
        "O'Neil",
        "\u0418\u0432\u0430\u043d",
        "\u592a\u90ce",
        "\u0930\u093e\u092e",
        "p2",
    ]
    assert [clean_name(name, p.MAX_NAME) for name in names] == names
    assert len(set(map(name_key, names))) == len(names)


def test_chat_is_one_line_with_no_control_character():
    assert clean_chat(" a\x1b[2J\r\n<b>\u202e ") == "a\ufffd[2J <b>\ufffd"
    with pytest.raises(Refusal, match="200 characters"):
        clean_chat("a" * 201)


async def test_another_protocol_version_is_refused_by_name(serve):
    refused = await hello(await serve(), "ann", version=2)
    assert (refused.code, "protocol 1" in refused.message) == ("wrong_version", True)


async def test_a_sign_in_code_works_once_and_not_for_long(serve):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann")
    code = (await ann.must(p.GetSignInCode())).code
    assert (await hello(server, "ann", code="0" * 32)).code == "bad_code"
    assert (await hello(server, "ann", code)).code == "name_taken"
    assert (await hello(server, "ann", code=code)).name == "ann"
    assert (await hello(server, "ann")).name == "ann"
    assert (await hello(server, "ann", "y" * 30, code=code)).code == "bad_code"
    late = await ann.must(p.GetSignInCode())
    server.clock.advance(late.seconds)
    assert (await hello(server, "ann", "y" * 30, code=late.code)).code == "bad_code"


async def test_neither_the_database_nor_the_log_holds_a_token(serve, caplog):
    caplog.set_level(logging.INFO)
    server = await serve()
    await hello(server, "ann")
    dump = "".join(sqlite3.connect(server.database).iterdump())
    assert "ann" in dump and "ann" in caplog.text
    assert OTHER_TOKEN not in dump + caplog.text
    assert OTHER_TOKEN.encode().hex().upper() not in dump


async def test_a_ban_beside_a_running_server_ends_the_connection(serve, upcard):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann", "t")
    assert upcard("account", "ban", "ann", "--db", server.database).status == 0
    server.clock.advance(2)
    assert (await ann.next(p.Goodbye)).code == "signed_out"
    assert (await hello(server, "ann", f"{'ann':-<30}")).code == "banned"


async def test_a_reissue_leaves_the_old_connection_no_way_back_in(serve, upcard):
    server = await serve()
    ann = await RawClient.signed_in(server.url, "ann")
    assert upcard("account", "reissue", "ann", "--db", server.database).status == 0
    assert await ann.refusal(p.GetSignInCode()) == "signed_out"
