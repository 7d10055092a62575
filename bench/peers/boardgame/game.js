// Chase on boardgame.io: all four players are active at once, and the mines are a secret.

import { ActivePlayers, PlayerView } from "boardgame.io/dist/cjs/core.js";
import { deal, newPlayer, SEATS, takeStep } from "../chase.js";

/** @type {import("boardgame.io").Game} */
export const chase = {
  name: "chase",
  setup() {
    const { board, mines } = deal();
    return { board, secret: mines, walkers: Array.from({ length: SEATS }, (_, seat) => newPlayer(seat)) };
  },
  playerView: PlayerView.STRIP_SECRETS,
  turn: { activePlayers: ActivePlayers.ALL },
  // Otherwise the state would hold a copy of itself for each step.
  disableUndo: true,
  moves: {
    step: {
      move({ G, playerID }, step) {
        takeStep(G.board, G.secret, G.walkers[playerID], step);
      },
      client: false,
      // Otherwise it would drop a step that crosses with another player's.
      ignoreStaleStateID: true,
    },
  },
};
