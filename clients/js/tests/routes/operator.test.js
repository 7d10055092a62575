// What a key does beyond single requests: the feed, a pause, and rooms.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { inspect } from "node:util";
import WebSocket from "ws";
import { Client } from "../../lib/index.js";
import { Operator } from "../../lib/operator.js";
import { reveal } from "../support/mocks.js";
import { serveWithKey } from "../support/server.js";

async function start(context) {
  const { url, key, stop } = await serveWithKey();
  context.after(stop);
  const server = new Client({ url, WebSocket });
  const newClient = async (name) => server.withPlayer(await server.createPlayer({ name }));
  return { url, key, newClient, operator: new Operator({ url, key }) };
}

test("the feed gives each event once through an outage, until its key is revoked", async () => {
  const page = (ids, next) => Response.json({ events: ids.map((id) => ({ id })), next });
  const outage = Array.from({ length: 5 }, () => new Response("", { status: 502 }));
  const revoked = Response.json({ code: "unauthorized", reason: "key_unknown" }, { status: 401 });
  const answers = [page(["a", "b"], "1"), page([], "2"), ...outage, page(["c"], "3"), revoked];
  let asked = "";
  async function fetch(url) {
    asked += new URL(url).searchParams.get("after");
    return answers.shift();
  }
  // Every wait ends at once, and no attempt times out.
  function after(wait, task) {
    if (wait < 15_000) setImmediate(task);
    return () => {};
  }
  const clock = { wallTime: () => 0, after };
  const feed = new Operator({ url: "http://127.0.0.1", key: "mfk_0", fetch, clock }).followEvents({
    after: "0",
  });

  const seen = [];
  async function readOne() {
    for await (const { id } of feed) return seen.push(id + feed.cursor);
  }
  for (let count = 0; count < 3; count++) await readOne();
  assert.deepEqual(seen, ["aa", "b1", "c3"]);
  await assert.rejects(readOne(), { reason: "key_unknown" });
  assert.equal(asked, "012222223");
});

test("a pause is never retried, by a call, a game's queue or a room", async (context) => {
  const { url, key, newClient, operator } = await start(context);
  assert.ok(!inspect(operator, { getters: true, showHidden: true }).includes(key));
  const { player } = await newClient("Ada");
  await operator.updateSettings({ paused: true });
  const client = new Client({ url, player, WebSocket, onRetry: () => assert.fail("it was retried") });
  await assert.rejects(client.createRoom({ game: "race" }), { code: "paused", maybeApplied: false });

  for (const socketUrl of [undefined, null]) {
    const room = await client.queue("race", { socketUrl });
    await assert.rejects(room.until(Boolean), { code: "paused" });
  }

  const queue = client.openGame({ settings: { preset: "beginner" } });
  queue.play(reveal(0, 0));
  const [{ error, dropped }] = await once(queue, "refusal");
  assert.deepEqual([error.code, dropped], ["paused", [reveal(0, 0)]]);
  await operator.updateSettings({ paused: false });
  queue.play(reveal(4, 4));
  await queue.flush();
  assert.equal(queue.game.board[4][4], "E");
});

test("a key sees the maker remove two guests, one of whom polls", async (context) => {
  const { newClient, operator } = await start(context);
  const [ada, bob, cy] = [await newClient("Ada"), await newClient("Bob"), await newClient("Cy")];
  const { room: id } = await ada.createRoom({ game: "coop" });
  const rooms = [
    await ada.joinRoom(id),
    await bob.joinRoom(id),
    await cy.joinRoom(id, { socketUrl: null, orWatch: true }),
  ];
  context.after(() => Promise.all(rooms.map((room) => room.close())));
  await Promise.all(rooms.map((room) => room.until(({ players }) => players.length === 3)));
  const [makers, ...guests] = rooms;
  makers.remove(bob.player.id);
  makers.remove(cy.player.id);
  for (const room of guests)
    await assert.rejects(
      room.until(() => false),
      { reason: "removed" },
    );

  for await (const { you, players } of operator.pollRoom(id)) {
    assert.deepEqual([you, players.map(({ name }) => name)], [null, ["Ada"]]);
    break;
  }
});
