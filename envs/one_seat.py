"""The Gymnasium environment: one seat, and a round for an episode."""

from collections.abc import Iterable
from typing import Any

from gymnasium import Env, spaces

from ..engine.rules.rules import Variant, read_variant
from .asking import NOTHING, Ask, Mask, mask_of, read_bets
from .game import ONLY_STAND, Game
from .infos import RENDER_MODES, info_of, read_render_mode, told
from .observations import Observation, seat_spaces, seat_view

# A mask with no action would make a learner's max or softmax fail on the last observation.
_OVER = Ask(1, NOTHING, ONLY_STAND)


class BlackjackEnv(Env[Any, Any]):
    """The reward is the round's net, in bets, or in chips if there are `bets` to choose from."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        variant: Variant = "classic",
        hints: bool = False,
        bets: Iterable[int] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._game = Game(read_variant(variant), ("agent",), read_bets(bets))
        self._hints, self.render_mode = hints, read_render_mode(render_mode)
        self.action_space = spaces.Discrete(self._game.actions)
        self.observation_space = spaces.Dict(seat_spaces(self._game))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the next round. With a seed, it is the first of a new shoe."""
        super().reset(seed=seed)
        self._game.begin(self.np_random, new_shoe=seed is not None)
        return seat_view(self._game, 1), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._game
        info = self._info(illegal=not game.answer(action))
        return seat_view(game, 1), game.rewards.get(1, 0.0), not game.ask, False, info

    def action_masks(self) -> Mask:
        """As `info["action_mask"]`, for libraries that ask the environment for it."""
        return mask_of((self._game.ask or _OVER).legal, self._game.actions)

    def render(self) -> Any:
        return told(self._game) if self.render_mode else None

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return info_of(self._game, self._game.ask or _OVER, hints=self._hints, illegal=illegal)
