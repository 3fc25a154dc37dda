# pyright: reportMissingTypeStubs=false
"""The PettingZoo environment: agents who take turns at one table."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .asking import NOTHING, Ask, mask_of
from .game import Game
from .infos import RENDER_MODES, info_of, read_render_mode, told
from .observations import seat_spaces, seat_view, table_spaces, table_view


def in_order(game: Game, hints: bool, render_mode: str | None) -> AECEnv[str, Any, Any]:
    return OrderEnforcingWrapper(TableEnv(game, hints, render_mode))


class TableEnv(AECEnv[str, Any, Any]):
    metadata = {"name": "upcard_table_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(self, game: Game, hints: bool, render_mode: str | None) -> None:
        super().__init__()
        self._game, self._hints, self.render_mode = game, hints, read_render_mode(render_mode)
        self._seats = {name: seat for seat, name in enumerate(game.names, 1)}
        self._rng, _ = np_random()
        self._illegal: dict[str, bool] = {}
        self.possible_agents = [*game.names]
        self.action_spaces = {name: spaces.Discrete(game.actions) for name in game.names}
        self.observation_spaces = {name: _observation_space(game) for name in game.names}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the next episode. With a seed, it is dealt from a new shoe."""
        if seed is not None:
            self._rng, _ = np_random(seed)
        self._game.begin(self._rng, new_shoe=seed is not None)
        self.agents = [*self.possible_agents]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._illegal = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._follow()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self._illegal[agent] = not self._game.answer(action)
        self._follow()

    def observe(self, agent: str) -> dict[str, Any]:
        game, seat = self._game, self._seats[agent]
        return {
            "observation": seat_view(game, seat) | table_view(game, seat),
            "action_mask": mask_of(self._ask_of(agent).legal, game.actions),
        }

    def render(self) -> str | None:
        return told(self._game) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing, but PettingZoo asks for this beside `render`."""

    def _ask_of(self, agent: str) -> Ask:
        ask, seat = self._game.ask, self._seats[agent]
        return ask if ask and ask.seat == seat else Ask(seat, NOTHING, ())

    def _follow(self) -> None:
        """An agent's one reward comes as it is terminated, and those leave before play goes on."""
        game, seats = self._game, {agent: self._seats[agent] for agent in self.agents}
        self.rewards = {agent: game.rewards.get(seat, 0.0) for agent, seat in seats.items()}
        self.terminations = {agent: seat in game.rewards for agent, seat in seats.items()}
        self.infos = {
            agent: info_of(
                game, self._ask_of(agent), hints=self._hints, illegal=self._illegal[agent]
            )
            for agent in seats
        }
        self._accumulate_rewards()
        if game.ask:
            self.agent_selection = game.names[game.ask.seat - 1]
        self._deads_step_first()


def _observation_space(game: Game) -> spaces.Dict:
    seen = spaces.Dict(seat_spaces(game) | table_spaces(game))
    mask = spaces.Box(0, 1, (game.actions,), np.int8)
    return spaces.Dict({"observation": seen, "action_mask": mask})
