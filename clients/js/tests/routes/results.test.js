// Ranked games, challenges and what they leave behind, against the real server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../../lib/index.js";
import { VirtualClock } from "../support/clock.js";
import { reveal } from "../support/mocks.js";
import { network } from "../support/network.js";
import { serve } from "../support/server.js";

const server = await serve();
after(() => server.stop());
const visitor = new Client({ url: server.url });

/** No beginner board has so high a 3BV that a win after this long is too fast to be listed. */
const HUMAN_TIME_MS = 4_000;

async function signIn(name) {
  return visitor.withPlayer(await visitor.createPlayer({ name }));
}

/** Wins a board that needs no guess, with no hint. */
async function win(client, queue) {
  while (queue.game.state === "ongoing") {
    const position = queue.game.counts.map((line) => line.map((count) => count ?? ".").join(""));
    const { probabilities } = await client.analyzePosition({ position, bombs_number: 10 });
    for (const [row, line] of probabilities.entries()) {
      for (const [column, risk] of line.entries()) if (risk === 0) queue.play(reveal(row, column));
    }
    assert.notEqual(queue.pending.length, 0);
    await queue.flush();
  }
  return queue.game;
}

async function lose(client, challenge) {
  const queue = client.openGame({ game: await client.createGame({ challenge }) });
  for (const [row, line] of queue.game.board.entries()) {
    for (const column of line.keys()) queue.play(reveal(row, column));
  }
  await queue.flush();
  return queue;
}

test("a ranked win reaches the leaderboard and the profile, with a public replay", async () => {
  const ada = await signIn("Ada");
  const queue = ada.openGame({ settings: { preset: "beginner", no_guess: true, ranked: true } });
  queue.play(reveal(4, 4));
  await queue.flush();
  await sleep(HUMAN_TIME_MS);
  const { id, standing, stats } = await win(ada, queue);
  assert.deepEqual(standing, { listed: true, reason: null, rank: 1, personal_best: true });

  const { entries, me } = await ada.getLeaderboard("beginner-no-guess");
  assert.deepEqual(entries, [me]);
  assert.deepEqual([me.name, me.time_ms], ["Ada", stats.time_ms]);
  assert.deepEqual(await ada.shareReplay(id), { replay: me.replay });
  assert.deepEqual((await visitor.getSharedReplay(me.replay)).stats, stats);
  assert.equal((await visitor.getProfile(me.player)).classic["beginner-no-guess"].best_ms, stats.time_ms);
});

test("a queue shows that a hint has unranked its game", async () => {
  const queue = (await signIn()).openGame({ settings: { preset: "expert", ranked: true } });
  queue.play(reveal(8, 15));
  await queue.flush();
  assert.equal(queue.game.ranked, true);
  assert.notEqual(await queue.hint(), null);
  assert.equal(queue.game.ranked, false);
  assert.equal((await queue.refresh()).ranked, false);
});

test("a lost attempt on a shared board is over, but shows no mines", async () => {
  const client = await signIn();
  const challenge = await client.createChallenge({ preset: "intermediate", same_board: true });
  const queue = await lose(client, challenge.id);
  const { id, state, mines, stats, standing } = queue.game;
  assert.deepEqual([state, mines, stats, standing.listed], ["lost", null, null, true]);
  assert.equal(queue.play(reveal(0, 0)), false);
  assert.equal(await queue.hint(), null);
  await assert.rejects(client.shareReplay(id), { code: "challenge_open", passing: false });
  assert.equal((await client.getChallenge(challenge.id)).game, id);
  // It shows more once the challenge closes, under the same version.
  const known = queue.game;
  assert.notEqual(await queue.refresh(), known);
});

test("a leaderboard's pages follow Link, and one can be around the player", async () => {
  const players = await Promise.all(["Ada", "Bob", "Cyd"].map(signIn));
  const { id } = await players[0].createChallenge({ preset: "intermediate" });
  for (const player of players) await lose(player, id);

  const first = await visitor.getLeaderboard(id, { limit: 2 });
  const second = await first.next();
  const ranks = [first, second].map(({ entries }) => entries.map(({ rank }) => rank));
  assert.deepEqual(ranks, [[1, 2], [3]]);
  assert.equal(second.next, null);
  const last = players.find(({ player }) => player.id === second.entries[0].player);
  assert.deepEqual((await last.getLeaderboard(id, { around: "me", limit: 1 })).entries, second.entries);
});

test("a lost answer is followed by the same challenge", async () => {
  const { player } = await signIn();
  const clock = new VirtualClock();
  const fates = [{ arrivals: [1], answer: null, error: 2 }];
  const lossy = network(clock, () => fates.pop() ?? { arrivals: [1], answer: 1 });
  const keys = [];
  function fetch(url, init) {
    keys.push(init.headers.get("Idempotency-Key"));
    return lossy(url, init);
  }
  const client = new Client({ url: server.url, player, fetch, clock });
  const made = await clock.finish(client.createChallenge({ preset: "beginner" }));
  assert.deepEqual(keys, [keys[0], keys[0]]);
  const again = await visitor.withPlayer(player).createChallenge({ preset: "beginner" }, { key: keys[0] });
  assert.equal(again.id, made.id);
});

test("a name in a path stays one segment", async () => {
  for (const method of ["getLeaderboard", "getProfile", "getChallenge", "getSharedReplay"]) {
    for (const text of ["../info", "expert?limit=1", "daily#top", "100%", "\ud83d"]) {
      await assert.rejects(visitor[method](text), { code: "not_found" }, `${method} of ${text}`);
    }
    await assert.rejects(visitor[method](".."), { code: "invalid_input" });
  }
});
