import { operated } from "../account/support.js";
import {
  DESKTOP,
  expect,
  expectAccessible,
  heading,
  NETWORK,
  named,
  roomOf,
  serve,
  setName,
  test,
} from "../support.js";
import { giveUp, raceTo, socketLine, startRound, walkIntoAMine } from "./support.js";

const wayBack = (page) => page.getByRole("link", { name: "Back to your Race" });

test("Leave and the logo ask first, the rival sees a countdown, and home has a way back", async ({
  visitor,
}) => {
  const [page, rival] = [await visitor(), await visitor()];
  await startRound("race", page, rival);
  await raceTo(page, 1);
  await named(page, "Leave").click();
  await named(page, "Cancel").click();
  await page.getByRole("link", { name: "Minefield" }).click();
  await named(page, "Step away").click();
  await expect(rival.getByText(/Forfeits in \d+ s/)).toBeVisible();
  await expect(rival.getByText(/You win in \d+ s, unless they return/)).toBeVisible();
  await page.reload();
  await expectAccessible(page);
  await wayBack(page).click();
  await expect(page.locator(".score.you strong")).toHaveText("1");
  await expect(rival.getByText(/Forfeits in/)).toBeHidden();

  await giveUp(page);
  await heading(page, "Minesweeper").waitFor();
  await expect(wayBack(page)).toBeHidden();
});

test("a player who comes back after a forfeit is told the result, once", async ({ visitor }) => {
  const [page, rival] = [await visitor(), await visitor()];
  await rival.goto("/");
  await setName(rival, "Grace");
  await startRound("race", page, rival);
  await page.goto("/#/");
  await heading(rival, "Last round").waitFor({ timeout: 90_000 });
  await wayBack(page).click();
  await expect(heading(page, "While you were away: Grace won")).toBeVisible();
  await expect(page.locator(".overlay")).toContainText("forfeited");
  await expect(page.locator(".overlay")).toContainText("being away for a minute, counts as giving up");
  await expect(rival.getByText("While you were away")).toBeHidden();
  await named(page, "Play on").click();
  await page.reload();
  await page.locator(".board").waitFor();
  await expect(page.getByText("While you were away")).toBeHidden();
});

test("a Race's result stays for the one whose friend leaves during it", async ({ visitor }) => {
  const [page, friend] = [await visitor(), await visitor()];
  const views = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => views.push(JSON.parse(payload))),
  );
  await startRound("race", page, friend);
  await raceTo(page, 50);
  await named(friend, "Leave").click();
  await expect(page.getByText("You can play again if they return.")).toBeVisible();
  await heading(page, "Last round: You won!").waitFor();
  const result = views.find(({ phase }) => phase === "finished");
  const lobby = views.find(({ round }) => round === 2);
  expect(lobby.server_time - result.ends_at).toBeGreaterThanOrEqual(5_000);
});

test("a Chase ends soon for a dead player whose only rival has gone", async ({ visitor }) => {
  const [page, rival] = [await visitor(), await visitor()];
  await startRound("chase", page, rival);
  await walkIntoAMine(page);
  await named(page, "Watch the others").click();
  const link = rival.url();
  await rival.goto("about:blank");
  await expect(page.getByText(/The others have gone. The round ends in \d+ s/)).toBeVisible();
  await expect(named(page, "Rematch")).toBeVisible({ timeout: 40_000 });
  await expect(heading(page, "You won!")).toBeVisible();
  await expect(page.locator(".standings li").last()).toContainText("Gave up");
  await rival.goto(link);
  await expect(rival.getByText("being away for 15 s while everyone else is out")).toBeVisible();
});

test("giving up with the network cut reaches the server later, also after a reload", async ({ visitor }) => {
  const [page, rival] = [await visitor(DESKTOP, NETWORK), await visitor()];
  const line = await socketLine(page);
  await startRound("chase", page, rival);
  await page.route("**/rooms/messages", (route) => route.abort());
  await line.cut();
  await giveUp(page);
  await expect(page.getByText("The server will be told that you left")).toBeVisible();
  await expect(page.locator("#way-back")).toBeHidden();
  await expect(rival.locator(".score:not(.you)")).toContainText("Disconnected");
  await page.reload();
  await page.unroute("**/rooms/messages");
  await expect(rival.locator(".score:not(.you)")).toContainText("Gave up");
  await expect.poll(() => page.evaluate(() => localStorage["minefield.unsent-leave"])).toBeUndefined();
});

// The core's tests make the outage a long one.
operated("a Race goes on after the server has been away", async ({ visitor, server }) => {
  const refused = /WebSocket connection|net::ERR_/;
  const pages = [await visitor(DESKTOP, refused), await visitor(DESKTOP, refused)];
  await startRound("race", ...pages);
  await raceTo(pages[0], 3);
  await server.stop();
  for (const page of pages) await page.getByText("Reconnecting…").waitFor();
  const restarted = await serve({ port: new URL(server.url).port, data: server.data });
  try {
    for (const page of pages) await page.getByText("Connected").waitFor();
    await raceTo(pages[1], 1);
    await expect(pages[0].locator(".score strong")).toHaveText(["3", "1"]);
    expect((await roomOf(pages[0])).round).toBe(1);
  } finally {
    await restarted.stop();
  }
});
