"""Who a client is."""

import hashlib
from dataclasses import dataclass, field

_PREFIX_WITH_ID = "mf2_"
_ID_DIGITS = 32


@dataclass(eq=False)
class Identity:
    """Signing in makes a new one, so a call that is under way stays with the player it began as."""

    token: str | None = field(repr=False)
    user_id: str | None
    """Whose games are played. Unless it is given, that is the token's player."""
    device_id: str | None = None
    """Unknown until a list of devices has shown it."""
    deletion_begun: bool = False
    """Whether the token was good for a deletion that may have been applied."""

    def __post_init__(self) -> None:
        token = self.token
        # httpx would put a token that no header can hold into its error.
        if token is not None and not (token and all("!" <= char <= "~" for char in token)):
            raise ValueError("a token or a key must be as it was given, with no spaces or line end")
        if token is not None and self.user_id is None:
            self.user_id = _player_id(token)


def _player_id(token: str) -> str:
    """An `mf2_` token begins with the id's digits, and an `mf1_` token hashes to them."""
    if token.startswith(_PREFIX_WITH_ID):
        digits = token.removeprefix(_PREFIX_WITH_ID)
    else:
        digits = hashlib.sha256(token.encode()).hexdigest()
    return f"p_{digits[:_ID_DIGITS]}"
