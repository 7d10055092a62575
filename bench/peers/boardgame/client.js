import { once } from "node:events";
import { Client, LobbyClient } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { SEATS } from "../chase.js";
import { Walker } from "../walker.js";
import { chase } from "./game.js";

/** @param {string} url @returns {Promise<Walker[]>} */
export async function openRoom(url) {
  const lobby = new LobbyClient({ server: url });
  const { matchID } = await lobby.createMatch(chase.name, { numPlayers: SEATS });
  const walkers = [];
  for (let seat = 0; seat < SEATS; seat++) {
    const playerID = String(seat);
    const joined = await lobby.joinMatch(chase.name, matchID, { playerID, playerName: `Player ${seat}` });
    walkers.push(await seatWalker(url, { matchID, playerID, credentials: joined.playerCredentials }));
  }
  return walkers;
}

/** @param {string} url @param {{matchID: string, playerID: string, credentials: string}} seat */
async function seatWalker(url, seat) {
  const multiplayer = SocketIO({ server: url, socketOpts: { transports: ["websocket"], forceNew: true } });
  const client = Client({ game: chase, multiplayer, debug: false, ...seat });
  const walker = new Walker({
    onStep(step) {
      client.moves.step(step);
      walker.messages += 1;
    },
    leave: () => client.stop(),
  });
  const seated = once(walker, "seated");
  client.subscribe((state) => state && walker.see(state.G.walkers[seat.playerID]));
  client.start();
  await seated;
  return walker;
}
