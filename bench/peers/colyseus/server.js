// Chase on Colyseus. The state is in memory, and its changes go out at the default patch rate.

import { Room, Server } from "@colyseus/core";
import { ArraySchema, defineTypes, MapSchema, Schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { deal, newPlayer, SEATS, takeStep } from "../chase.js";

class Player extends Schema {}
defineTypes(Player, { row: "uint8", column: "uint8", alive: "boolean", score: "int16", ack: "uint32" });

class State extends Schema {}
defineTypes(State, { board: ["uint8"], players: { map: Player } });

class ChaseRoom extends Room {
  maxClients = SEATS;

  onCreate() {
    const { board, mines } = deal();
    this.state = new State().assign({ board: new ArraySchema(...board), players: new MapSchema() });
    this.onMessage("step", (client, step) => {
      takeStep(this.state.board, mines, this.state.players.get(client.sessionId), step);
    });
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    this.state.players.set(client.sessionId, new Player().assign(newPlayer(this.state.players.size)));
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("chase", ChaseRoom);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
