import { FreshFlags } from "../../public/js/coop/fresh-flags.js";
import { gather, playOverHttp, provenMine, revealUntil, seatOverHttp, socketLine } from "../rooms/support.js";
import {
  cell,
  certain,
  countdown,
  expect,
  expectInSight,
  heading,
  named,
  PHONE,
  roomOf,
  setName,
  test,
} from "../support.js";

const UPRIGHT = { ...PHONE, viewport: { width: 360, height: 640 } };

test("a friend joins a Co-op in mid-round, moves outlast an outage, and the summary says who cost a life", async ({
  visitor,
}) => {
  const host = await visitor();
  const friend = await visitor(UPRIGHT);
  const line = await socketLine(host);
  await host.goto("/");
  await setName(host, "Ada");
  await host.getByRole("link", { name: "Invite friends: Co-op" }).click();
  await host.getByRole("combobox", { name: "Board" }).selectOption("beginner");
  await host.getByRole("combobox", { name: "Lives" }).selectOption("2");
  await named(host, "Start").click();
  await countdown(host);
  await named(host, "Invite").click();
  await friend.goto(await host.getByRole("dialog").getByLabel("Invitation link").inputValue());
  await named(host, "Close").click();
  await expect(friend.getByTitle("Lives left")).toHaveText("Lives left2");

  const mine = await provenMine(host);
  const { ack } = await roomOf(host);
  await line.cut();
  for (const kind of ["flag", "covered", "flag"]) {
    await cell(host, ...mine).click({ button: "right" });
    await expect(cell(host, ...mine)).toHaveAttribute("data-kind", kind);
  }
  await expect(host.getByTitle("Mines left")).toHaveText("Mines left9");
  line.down = false;
  await expect.poll(async () => (await roomOf(host)).ack).toBe(ack + 3);
  await expect(cell(friend, ...mine)).toHaveAccessibleName(/flagged, by Ada$/);
  await expect(friend.locator(".marker.position")).toHaveAttribute("data-cell", String(mine));

  await cell(host, ...mine).click({ button: "right" });
  await expect(cell(friend, ...mine)).toHaveAttribute("data-kind", "covered");
  await cell(friend, ...mine).tap();
  await expect(host.getByTitle("Lives left")).toHaveText("Lives left1");
  await revealUntil(host, ({ phase }) => phase === "finished");
  await expect(heading(friend, "Board cleared!")).toBeVisible();
  const costly = '.standings li:has([aria-label="Cost 1 life"])';
  await expect(friend.locator(costly)).toHaveAttribute("data-seat", "1");
  await named(friend, "Leave").tap();
  await heading(friend, "Minesweeper").waitFor();
  await named(host, "Play again").click();
  await expect(host.locator(`.lobby ${costly}`)).toHaveAttribute("data-seat", "1");

  await friend.goto("/#/profile");
  await expect(friend.locator(".rounds li")).toHaveText(/^Co-op with Ada.*ClearedUnrated$/);
});

test("eight players fit a phone, and can point across a giant board", async ({ visitor, server }) => {
  const page = await visitor(UPRIGHT);
  const link = await gather("coop", page);
  await page.getByRole("combobox", { name: "Board" }).selectOption("giant");
  await named(page, "Start").click();
  await countdown(page);
  const alone = await page.locator(".stage").boundingBox();
  const friends = [];
  for (let seat = 1; seat < 8; seat++)
    friends.push(await seatOverHttp(server, link, `${"W".repeat(31)}${seat}`));
  await expect(page.locator(".roster li")).toHaveCount(8);
  expect(await page.locator(".stage").boundingBox()).toEqual(alone);
  const shapesOf = (dots) => new Set(dots.map((dot) => getComputedStyle(dot).clipPath)).size;
  expect(await page.locator(".roster .dot").evaluateAll(shapesOf)).toBe(8);

  // A double tap points, and reveals nothing.
  const [, [safe]] = await certain(page, await roomOf(page));
  await named(page, "Point").tap();
  await expect(async () => {
    // The page clicks, since a slow test would leave a gap. It ignores such clicks just after a real tap.
    await cell(page, ...safe).evaluate((element) => [element.click(), element.click()]);
    expect(await named(page, "Point").getAttribute("aria-pressed")).toBe("false");
  }).toPass();
  await expect.poll(async () => (await roomOf(page)).players[0].position).toEqual(safe);
  expect(await roomOf(page)).toMatchObject({ ack: 1, players: { 0: { score: 0 } } });

  const far = [safe[0] < 16 ? 31 : 0, safe[1] < 30 ? 59 : 0];
  // A point is brief, so a slow machine may need another.
  await expect(async () => {
    await playOverHttp(friends[6], { do: "point", row: far[0], column: far[1] });
    await expect(page.locator('.edge-arrow[data-seat="7"]')).toBeVisible({ timeout: 4_000 });
    await expect(cell(page, ...far)).not.toBeInViewport();
    await named(page, "Show").tap({ timeout: 4_000 });
  }).toPass();
  await expectInSight(cell(page, ...far));

  await page.setViewportSize({ width: 640, height: 360 });
  await expectInSight(cell(page, ...far));
  for (const part of await page.locator(".roster li, .mode .button").all()) await expectInSight(part);
});

test("a press leaves a friend's flag standing only while that flag is new", () => {
  const flags = new FreshFlags();
  const board = ["abb"];
  flags.follow(["..b"], 0);
  flags.follow(board, 5_000);
  const fresh = () => [0, 1, 2].map((column) => flags.has([0, column], 0));
  expect(fresh()).toEqual([false, true, false]);
  flags.follow(board, 6_000);
  expect(fresh()).toEqual([false, false, false]);
});
