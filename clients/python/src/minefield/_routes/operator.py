"""The routes for keys, but for moderation."""

from minefield._models.generated import AuditPage, Key, Member, SignUp, Status
from minefield._models.operator import CreatedSignIn, EventPage, SiteSettings
from minefield._models.players import Code
from minefield._routes import deletion
from minefield._routes.base import AnyPlayer, BaseRoutes, given, id_of, path_segment, query_of
from minefield._transport.requests import Operation, read


class OperatorRoutes(BaseRoutes):
    def get_key(self) -> Operation[Key]:
        return self._get_model(Key, "/operator/key")

    def create_sign_in(
        self, external_id: str | int, name: str | None = None, *, code: str | None = None
    ) -> Operation[CreatedSignIn]:
        """Gives the player with your id for them, who is made if need be, and a code to sign in.

        A `name` is set and locked. With `code`, the player who made that link code gets the id.
        """
        body = given(external_id=external_id, name=name, code=code)
        # A link code works once, so a second copy with the same one would be refused.
        response = yield from self._send("POST", "/operator/sign-ins", body, repeatable=not code)
        return read(CreatedSignIn, response)

    def find_players(
        self, *, external_id: str | int | None = None, id: str | None = None
    ) -> Operation[list[Member]]:
        """Give one of the two ids. The list has one player, or none."""
        query = query_of(external_id=external_id, id=id)
        return self._get_model(list[Member], f"/operator/players?{query}")

    def create_player_code(self, player: AnyPlayer, reason: str | None = None) -> Operation[Code]:
        """A link code for any player, such as one who has lost every device."""
        path = f"{player_path(player)}/codes"
        response = yield from self._send("POST", path, given(reason=reason), repeatable=True)
        return read(Code, response)

    def remove_player(self, player: AnyPlayer) -> Operation[None]:
        """Deletes a player and all that is theirs. After `OutcomeUnknown`, call it again."""
        path = player_path(player)
        return deletion.remove_player(lambda: self._send("DELETE", path, repeatable=True))

    def get_settings(self) -> Operation[SiteSettings]:
        return self._get_model(SiteSettings, "/operator/settings")

    def update_settings(
        self,
        *,
        sign_up: SignUp | None = None,
        paused: bool | None = None,
        banner: str | None = None,
        webhook_url: str | None = None,
    ) -> Operation[SiteSettings]:
        """What is not given stays as it is. An empty text clears `banner` or `webhook_url`."""
        body = given(sign_up=sign_up, paused=paused, banner=banner, webhook_url=webhook_url)
        # A first attempt that arrived late would replace the secret that a retry returned.
        repeatable = not webhook_url
        response = yield from self._send("PATCH", "/operator/settings", body, repeatable=repeatable)
        return read(SiteSettings, response)

    def list_events(
        self, after: str | None = None, *, limit: int | None = None
    ) -> Operation[EventPage]:
        """One page of the feed, from its oldest event unless `after` is given.

        That is a page's `next`, an event's id, a time in RFC 3339, or "now".
        """
        return self._get_model(EventPage, f"/operator/events?{query_of(after=after, limit=limit)}")

    def list_audit(
        self, before: str | None = None, *, limit: int | None = None
    ) -> Operation[AuditPage]:
        """One page of what operators did, the newest first. `before` is a page's `next`."""
        return self._get_model(AuditPage, f"/operator/audit?{query_of(before=before, limit=limit)}")

    def get_status(self) -> Operation[Status]:
        return self._get_model(Status, "/operator/status")


def player_path(player: AnyPlayer) -> str:
    return f"/operator/players/{path_segment(id_of(player))}"
