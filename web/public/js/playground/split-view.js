// Telling a game's own fields from those that every room has.

const ROOM_FIELDS = new Set(
  `type id room version game mode phase round seats you ack refused setup watchers bots_at ready_by next_round_at
   server_time client_time wake_at starts_at ends_at players result last_result maker match`.split(/\s+/),
);
const ROOM_FIELDS_OF_PLAYER = new Set(
  "seat player name bot forfeit_at connected ready gave_up wins".split(" "),
);

/**
 * The game's part also has the result and the set-up, unless they are empty, since the game fills those in.
 * @param {AnyRoomView} view
 */
export function splitView(view) {
  const { room, game } = split(view, ROOM_FIELDS);
  const players = view.players.map((player) => split(player, ROOM_FIELDS_OF_PLAYER));
  room.players = players.map((player) => player.room);
  if (players.some((player) => Object.keys(player.game).length > 0)) {
    game.players = players.map((player) => ({ seat: player.room.seat, ...player.game }));
  }
  for (const name of /** @type {const} */ (["result", "setup"])) {
    if (Object.keys(view[name] ?? {}).length === 0) continue;
    game[name] = view[name];
    delete room[name];
  }
  return { room, game };
}

/**
 * @param {object} fields
 * @param {Set<string>} roomNames
 */
function split(fields, roomNames) {
  const entries = Object.entries(fields);
  return {
    room: Object.fromEntries(entries.filter(([name]) => roomNames.has(name))),
    game: Object.fromEntries(entries.filter(([name]) => !roomNames.has(name))),
  };
}
