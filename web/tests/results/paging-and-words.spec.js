// The parts of results that need no browser.

import { expect, test } from "@playwright/test";
import { nextCount, readEntries } from "../../public/js/results/leaderboard-pages.js";
import { outcomeInWords, ratingNote, remarkOn } from "../../public/js/results/round-words.js";

test("a leaderboard is read in few pages, and shows once a player who fell between two of them", async () => {
  const page = (players, next) => ({ entries: players.map((player) => ({ player })), me: null, next });
  const third = page(["e"], null);
  const second = page(["a", "d"], async () => third);
  const limits = [];
  async function readFirst(limit) {
    limits.push(limit);
    return page(["a", "b", "c"], async () => second);
  }
  const { entries, hasMore } = await readEntries(readFirst, 200);
  expect([entries.map(({ player }) => player).join(""), hasMore]).toEqual(["bcad", true]);
  expect((await readEntries(readFirst, 300)).hasMore).toBe(false);
  expect((await readEntries(readFirst, 50)).entries).toHaveLength(3);
  expect(limits).toEqual([100, 100, 50]);
  expect([11, 25, 86, 100, 1_000].map(nextCount)).toEqual([36, 50, 100, 200, 1_000]);
});

test("a match says who gave up, and who made no move", () => {
  const winner = { place: 1, score: 3, played: true, gave_up: false };
  const leaver = { place: 2, score: 9, played: true, gave_up: true };
  const idler = { place: 2, score: 0, played: false, gave_up: false };
  expect(outcomeInWords(winner, [leaver])).toBe("Won");
  expect(outcomeInWords(leaver, [winner])).toBe("Gave up");
  expect(outcomeInWords({ ...leaver, place: 1 }, [leaver])).toBe("Gave up");
  expect([winner, leaver, idler].map(remarkOn)).toEqual(["", " (gave up)", " (made no move)"]);
  expect(ratingNote({ rated: false, refunded: null }, idler)).toBe("You made no move.");
  expect(ratingNote({ rated: false, refunded: null }, winner)).toBeNull();
});
