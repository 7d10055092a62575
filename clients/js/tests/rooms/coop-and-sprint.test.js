// Whole rounds of Co-op and Sprint against the real server.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { WebSocket } from "ws";
import { Client } from "../../lib/index.js";
import { serve } from "../support/server.js";

const server = await serve();
after(() => server.stop());
const nobody = new Client({ url: server.url, WebSocket });

async function newRoom(game) {
  const host = nobody.withPlayer(await nobody.createPlayer());
  return (await host.createRoom({ game, setup: { preset: "beginner" } })).room;
}

async function sitDown(context, id) {
  const room = await nobody.withPlayer(await nobody.createPlayer()).joinRoom(id);
  context.after(() => room.close());
  await room.until(() => true);
  return room;
}

/** Reveals what the solver proves safe, for as long as the player can act. */
async function clear(room) {
  await room.until(({ phase }) => phase !== "lobby" && phase !== "countdown");
  while (room.canAct) {
    const position = room.view.board.map((line) => line.replace(/[^0-8]/g, "."));
    const { probabilities } = await nobody.analyzePosition({ position, bombs_number: 10 });
    for (const [row, line] of probabilities.entries()) {
      for (const [column, chance] of line.entries()) {
        if (chance === 0) room.play({ do: "reveal", row, column });
      }
    }
    await room.flush();
  }
}

describe("a whole round", { concurrency: true }, () => {
  test("in Co-op a friend joins in mid-round, lifts a flag and clears the board", async (context) => {
    const id = await newRoom("coop");
    const host = await sitDown(context, id);
    host.start();
    const { board } = await host.until(({ phase }) => phase === "playing");
    const row = board.findIndex((line) => line.includes("."));
    const column = board[row].indexOf(".");
    host.play({ do: "flag", row, column });
    await host.flush();

    const friend = await sitDown(context, id);
    assert.deepEqual([friend.view.you, friend.view.board[row][column]], [1, "a"]);
    friend.play({ do: "flag", row, column, flagged: false });
    assert.equal((await friend.flush()).board[row][column], ".");
    await clear(friend);
    const { result, lives } = await host.until(({ result }) => result);
    assert.deepEqual([result.reason, lives], ["cleared", 3]);
  });

  test("in Sprint one who has finished cannot act, while the other plays on", async (context) => {
    const id = await newRoom("sprint");
    const first = await sitDown(context, id);
    const second = await sitDown(context, id);
    first.start();
    await clear(first);
    assert.deepEqual([first.view.phase, first.me.progress, first.canAct], ["playing", 100, false]);
    await clear(second);
    const { result } = await first.until(({ result }) => result);
    assert.deepEqual([result.reason, result.finished_ms[0]], ["cleared", first.me.finished_ms]);
  });
});
