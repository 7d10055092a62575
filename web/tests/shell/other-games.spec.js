// A server that has other games than the standard ones. The stock server's answers are changed to say so.

import {
  api,
  changeAnswers,
  DESKTOP,
  expect,
  expectAccessible,
  heading,
  named,
  PHONE,
  setName,
  test,
} from "../support.js";

const CARDS = { name: "cards", seats: 8, queue: true, bots: false, rated: true };

function listCardsInsteadOfChase(page) {
  return changeAnswers(page, "**/info", (info) => ({
    ...info,
    games: [...info.games.filter(({ name }) => name !== "chase"), CARDS],
  }));
}

test("a game that the server does not list is not offered", async ({ visitor }) => {
  const page = await visitor();
  await page.goto("/#/chase/solo");
  await page.waitForFunction(() => JSON.parse(localStorage["minefield.last-room"] ?? "{}").playingSince);
  await page.goto("about:blank");
  await page.goto("/");
  await expect(page.getByText("Back to your Chase")).toBeVisible();

  await listCardsInsteadOfChase(page);
  await page.reload();
  await expect(page.locator("article h2")).toHaveText([/Classic/, /Co-op/, /Sprint/, /Race/, /Tic-tac-toe/]);
  await expect(page.getByText("Back to your Chase")).toBeHidden();
  await page.goto("/#/chase/bots");
  await expect(page.getByText("This server does not have Chase.")).toBeVisible();
  await page.goto("/#/leaderboard/chase");
  await expect(heading(page, "No such leaderboard")).toBeVisible();
});

test("an invitation to another game takes no seat", async ({ visitor }) => {
  const page = await visitor(DESKTOP, /status of 404/);
  await listCardsInsteadOfChase(page);
  await page.goto("/");
  await setName(page, "Zoë");
  const { room } = await api(page, "POST", "/rooms", { game: "race" });
  const pattern = `**/rooms/${room}?watch=true`;
  await changeAnswers(page, pattern, (view) => ({ ...view, game: "cards" }));
  await page.goto(`/#/room/${room}`);
  await expect(page.getByText("This room is for cards, which this page cannot play.")).toBeVisible();
  expect((await api(page, "GET", `/rooms/${room}`)).players).toEqual([]);

  const unknown = {
    status: 404,
    code: "not_found",
    reason: "unknown_game",
    params: { game: "dice" },
    message: "",
  };
  await page.route(pattern, (route) => route.fulfill({ status: 404, json: unknown }));
  await page.reload();
  await expect(page.getByText("This room is for a game that the server no longer has.")).toBeVisible();

  await page.unroute(pattern);
  await page.reload();
  await expect(page.getByRole("list", { name: "Seats" })).toContainText("Zoë");
});

test("another game's rating, matches and leaderboard show under its name", async ({ visitor }) => {
  const page = await visitor(PHONE);
  await listCardsInsteadOfChase(page);
  await page.goto("/");
  await setName(page, "Zoë");
  const { id } = await api(page, "GET", "/players/me");
  const standings = ["Ada", "Ben", "Cy", "Dee", "Eve", "Fay", "Zoë", "<i>Hal"].map((name, seat) => ({
    seat,
    name,
    player: name === "Zoë" ? id : `p_${seat}`,
    place: seat + 1,
    score: -seat,
    played: true,
    gave_up: false,
  }));
  const match = { game: "cards", at: 0, reason: "last_trick", rated: true, rating_change: -9, standings };
  await changeAnswers(page, "**/players/me/matches*", () => [match]);
  await changeAnswers(page, "**/profiles/*", (profile) => ({
    ...profile,
    ratings: { ...profile.ratings, cards: { rating: 1491, games: 1, provisional: true } },
  }));
  await page.route("**/leaderboards/cards*", async (route) => {
    const response = await route.fetch({ url: route.request().url().replace("cards", "race") });
    await route.fulfill({ response });
  });
  await page.reload();
  await expect(page.locator("#own-ranks")).toHaveText("cards1491 · provisional");

  await page.goto("/#/profile");
  await expect(page.locator(".rounds li")).toHaveText(
    /^cards against Ada, Ben, Cy, Dee, Eve, Fay, <i>Hal.* · last trickPlace 7−9$/,
  );
  await expectAccessible(page);
  await page.getByRole("link", { name: "cards" }).click();
  await expect(page.getByText("Your rating of 1491 is provisional.")).toBeVisible();
  await expect(named(page, "Play")).toBeHidden();

  await page.goto("/#/leaderboard/beginner");
  const lastBoards = page
    .getByRole("combobox", { name: "Leaderboard" })
    .locator("option:nth-last-child(-n+2)");
  await expect(lastBoards).toHaveText(["Sprint", "cards"]);
  await expect(named(page, "Play")).toBeVisible();
});
