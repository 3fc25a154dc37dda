"""A tournament as its entrants and followers are told of it."""

from .... import protocol as p
from .hosted import HostedTournament


def info_of(hosted: HostedTournament) -> p.TournamentInfo:
    config, format, state = hosted.config, hosted.config.format, hosted.state
    begun = "playing" if state.play else "waiting"
    return p.TournamentInfo(
        id=hosted.id,
        name=hosted.name,
        variant=config.variant,
        status="cancelled" if state.cancelled else "finished" if state.ended else begun,
        stack=format.stack,
        min_bet=format.min_bet,
        max_bet=format.max_bet,
        rounds=format.rounds,
        advance=format.advance,
        seats=format.seats,
        entrants=len(state.play.entrants if state.play else state.entrants),
        players=config.players,
        bots=len(config.bots),
        hints=config.hints,
        private=hosted.door.code is not None,
        maker=hosted.door.maker,
    )


def standings_of(hosted: HostedTournament) -> p.Tournament:
    play, door, heats = hosted.state.play, hosted.door, hosted.heats()
    tables = [
        p.StageTable(name, heat.played, heat.advance, not call, bool(call and call.playoff))
        for name, heat in heats.items()
        if name in hosted.tables
        for call in [heat.call()]
    ]
    seated_at = {name: table.name for table in tables for name in heats[table.name].names}
    if play:
        entrants = [
            p.Entrant(name, stack, status, place, stage, seated_at.get(name), p.is_house_bot(name))
            for name, place, stack, status, stage, _ in play.standings()
        ]
    else:
        stack = hosted.config.format.stack
        entrants = [p.Entrant(name, stack, "waiting") for name in hosted.state.entrants]
    return p.Tournament(
        info=info_of(hosted),
        entrants=tuple(entrants),
        stage=len(play.stages) if play else 0,
        tables=tuple(tables),
        next_stage=hosted.countdown.reading().seconds,
        paused=door.state.paused,
        muted=tuple(door.state.muted),
        removed=tuple(door.state.removed),
        code=door.code,
    )
