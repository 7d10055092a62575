import { once } from "node:events";
import { Client } from "colyseus.js";
import { SEATS } from "../chase.js";
import { Walker } from "../walker.js";

/** @param {string} url @returns {Promise<Walker[]>} */
export async function openRoom(url) {
  const client = new Client(url);
  const rooms = [await client.create("chase")];
  while (rooms.length < SEATS) rooms.push(await client.joinById(rooms[0].roomId));
  return Promise.all(rooms.map(seatWalker));
}

/** @param {import("colyseus.js").Room} room */
async function seatWalker(room) {
  const walker = new Walker({
    onStep(step) {
      room.send("step", step);
      walker.messages += 1;
    },
    leave: () => room.leave(),
  });
  function showState() {
    const me = room.state?.players?.get(room.sessionId);
    if (me) walker.see(me);
  }
  const seated = once(walker, "seated");
  room.onStateChange(showState);
  showState();
  await seated;
  return walker;
}
